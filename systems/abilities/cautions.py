"""What a unit's abilities do to whoever attacks it, and what it is forbidden just now."""

from collections.abc import Iterator

from components import Entity, Forbid, Harm, View, Weapon
from systems.abilities.words import ability_words, holder_of
from systems.hooks import Caution
from systems.queries.holders import held_by, use_of
from systems.queries.lasting import has_abilities, lasting
from systems.queries.naming import caution
from systems.queries.words import phrase

ANSWERS = {
    "targeted": "strikes_first",
    "attacked": "hits_back",
    "took_damage": "hits_back",
    "destroyed": "dies_hard",
}
"""By trigger, the text for an ability that then deals damage."""


def ability_cautions(view: View, thing: Entity) -> Iterator[Caution]:
    if not has_abilities(view.rules):
        return
    for action in dict.fromkeys(action for ban in lasting(view, thing, Forbid) for action in ban.actions):
        yield caution(action, f"forbidden_{action}", "alert")
    for held in held_by(view, thing):
        ability, use = held.ability, use_of(thing, held.key)
        hurts = any(isinstance(one, Harm) and one.on not in ("self", "friend") for one in ability.effects)
        is_spent = ability.uses and use.times >= ability.uses
        if hurts and ability.when in ANSWERS and ability.whose == "self" and not is_spent:
            words = ability_words(
                ability, view.rules, holder_of(view.rules.prefabs[thing.prefab]), Weapon in thing
            )
            yield Caution("warning", phrase(f"caution.{ANSWERS[ability.when]}"), words)
