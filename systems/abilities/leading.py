"""A commander's standing rule in words: its strength and its price."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from components import Ability, Boost, Modifier, Phrase, Rules
from systems.queries.naming import modifier_words, name_in
from systems.queries.words import capitalised, joined, phrase

BETTER_IF_LESS = "damage_taken", "price"


def army_modifiers(ability: Ability) -> list[Modifier] | None:
    """What it changes, if it is no more than a bonus that the whole army always has."""
    bonuses = [one for one in ability.effects if isinstance(one, Boost)]
    is_plain = all(one == Boost("bonus", one.modifiers, on="friend") for one in bonuses)
    if not (bonuses and is_plain and ability == Ability(tuple(bonuses), shape="board")):
        return None
    return [modifier for one in bonuses for modifier in one.modifiers]


def strength_and_price(modifiers: Iterable[Modifier], rules: Rules) -> Iterator[Phrase]:
    sides: dict[str, dict[str | None, list[Modifier]]] = {"strength": {}, "price": {}}
    for one in sorted(modifiers, key=lambda one: one.trait is not None):
        is_good = ((one.percent or one.add) < 0) == (one.stat in BETTER_IF_LESS)
        sides["strength" if is_good else "price"].setdefault(one.trait, []).append(replace(one, trait=None))
    for side, by_trait in sides.items():
        if parts := [_for(trait, modifier_words(own, rules), rules) for trait, own in by_trait.items()]:
            yield phrase(f"commander.{side}", words=capitalised(joined("then", parts)))


def _for(trait: str | None, words: Phrase, rules: Rules) -> Phrase:
    return phrase("ability.named", name=name_in(trait, rules), words=words) if trait else words
