"""What some counters are for: a power's charge, or a state of the whole battle such as the weather."""

from collections.abc import Iterator
from typing import NamedTuple

from components import Abilities, Boost, Count, Purse, Rules, Skill, View
from components.requirements import CounterValue
from systems.counters.queries import count_of, value_in
from systems.effects.voice import count_in
from systems.queries.holders import Held, listed, side_sources, surprises
from systems.queries.lasting import has_abilities
from systems.queries.memo import per_view


class Charge(NamedTuple):
    """A side's counter that one of its powers spends."""

    counter: str
    power: str
    cost: int
    held: int | None
    """Fog hides an enemy's."""

    @property
    def is_full(self) -> bool:
        return self.held is not None and self.held >= self.cost


@per_view
def charges(view: View, player: int) -> list[Charge]:
    seat, sources = view.players[player], side_sources(view, player) if has_abilities(view.rules) else []
    return [
        Charge(counter, id, cost, value_in(view, seat, counter) if Purse in seat else None)
        for _, abilities in sources
        for id in abilities.skills
        for counter, cost in view.rules.prefabs[id][Skill].spends.items()
        if count_of(view, counter).scope == "side"
    ]


def namesake(counter: str, rules: Rules) -> str:
    """The first counter that has the same labels. So a forecast means what the weather means."""
    labels = count_in(counter, rules).labels
    alike = (
        id for id, one in rules.prefabs.items() if labels and (one.get(Count) or Count()).labels == labels
    )
    return next(alike, counter)


def in_force(counter: str, rules: Rules) -> Iterator[tuple[int, Held]]:
    """The ruleset's bonuses that all units have while a counter of the match shows one label."""
    counter, ruleset = namesake(counter, rules), rules.ruleset
    count = count_in(counter, rules)
    for held in listed(rules, ruleset.id, ruleset.abilities or Abilities()) if count.scope == "match" else ():
        ability = held.ability
        is_for_all = ability.shape == "board" and ability.player is None and ability not in surprises(rules)
        is_a_bonus = all(isinstance(one, Boost) and one.on == "friend" for one in ability.effects)
        match ability.if_:
            case [CounterValue(counter=asked, at_least=low, at_most=high, every=1)] if asked == counter:
                low = int(high is None) if low is None else low
                is_one_label = low == (count.max if high is None else high) and low < len(count.labels)
                if is_for_all and is_a_bonus and is_one_label and not (ability.when or ability.unless):
                    yield low, held
