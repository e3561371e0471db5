"""A ruleset's abilities for the field manual, and the abilities that have to do with a counter."""

from collections.abc import Iterator

from components import Abilities, Ability, Count, Entity, Phrase, Rules, View, Weapon
from systems.abilities.words import ability_lines, ability_words, common_words, holder_of, resolved
from systems.counters.meanings import in_force, namesake
from systems.counters.mentions import asked_about, changed_by
from systems.effects.voice import counter_value
from systems.frontend.hooks import Chapter
from systems.queries.holders import Held, held_by, held_by_side, holders, surprises
from systems.queries.naming import name_in
from systems.queries.words import phrase


def counter_uses(view: View, player: int, counter: str) -> Iterator[Phrase]:
    """The player's abilities that ask about it, and then those that only change it."""
    rules = view.rules
    yield from _states(counter, rules)
    known: dict[str, tuple[Held, Entity | None]] = {
        one.key: (one, None)
        for one in held_by_side(view, player)
        if not _is_implied(one.ability, counter, rules)
    }
    for thing in (thing for thing in holders(view) if thing.owner == player):
        known |= {one.key: (one, thing) for one in held_by(view, thing)}
    for held, holder in sorted(known.values(), key=lambda one: counter not in asked_about(one[0].ability)):
        ability = held.ability
        if counter not in (*asked_about(ability), *changed_by(ability)) or ability in surprises(rules):
            continue
        if holder is None:
            yield ability_words(ability, rules, "side")
        else:
            words = ability_words(ability, rules, holder_of(rules.prefabs[holder.prefab]), Weapon in holder)
            yield words if ability.name else _named(name_in(held.source, rules), words)


def ruleset_chapters(rules: Rules) -> Iterator[Chapter]:
    """A counter with a description has a chapter, which takes the abilities that are about it."""
    described = [id for id, prefab in rules.prefabs.items() if prefab.get(Count) and prefab.description]
    for id in described:
        yield id, "star", [*_states(id, rules)] if namesake(id, rules) == id else []
    rest = []
    for entry in (rules.ruleset.abilities or Abilities()).list:
        if (ability := resolved(entry, rules)) is None or ability in surprises(rules):
            continue
        about = next((id for id in (*changed_by(ability), *asked_about(ability)) if id in described), None)
        if about is None:
            rest.append(entry)
        elif not _is_implied(ability, about, rules):
            yield namesake(about, rules), "star", [*ability_lines(Abilities((ability,)), rules, "side")]
    holds = (rules.ruleset.abilities or Abilities()).holds
    yield "special", "star", [*ability_lines(Abilities(tuple(rest), holds=holds), rules, "side")]


def _states(counter: str, rules: Rules) -> Iterator[Phrase]:
    for value, held in in_force(counter, rules):
        yield _named(counter_value(counter, value, rules), common_words(held.ability, rules))


def _is_implied(ability: Ability, counter: str, rules: Rules) -> bool:
    """Whether it is told as one of the counter's states, or only hands a forecast on to the counter."""
    involved = {*asked_about(ability), *changed_by(ability)}
    hands_on = len(involved) > 1 and len(changed_by(ability)) == len(ability.effects)
    is_a_forecast = hands_on and {namesake(id, rules) for id in involved} == {namesake(counter, rules)}
    return is_a_forecast or any(held.ability == ability for _, held in in_force(counter, rules))


def _named(name: Phrase, words: Phrase) -> Phrase:
    return phrase("ability.named", name=name, words=words)
