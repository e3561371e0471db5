"""What some counters are for: a power's charge, or a state of the whole battle such as the weather."""

from typing import NamedTuple

from components import Abilities, Count, Purse, Rules, Skill, View
from components.requirements import CounterValue
from systems.counters.queries import count_of, value_in
from systems.effects.voice import count_in
from systems.queries.holders import Held, listed, side_sources, surprises
from systems.queries.lasting import army_boosts, has_abilities
from systems.queries.memo import per_rules, per_view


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
    return _by_labels(rules).get(count_in(counter, rules).labels, counter)


@per_rules
def _by_labels(rules: Rules) -> dict[tuple[str, ...], str]:
    counts = [(id, one.get(Count)) for id, one in rules.prefabs.items()]
    return {count.labels: id for id, count in reversed(counts) if count and count.labels}


def in_force(counter: str, rules: Rules) -> list[tuple[int, Held]]:
    """The ruleset's bonuses that all units have while a counter of the match shows one label, by value."""
    return _states(rules).get(namesake(counter, rules), [])


@per_rules
def _states(rules: Rules) -> dict[str, list[tuple[int, Held]]]:
    found: dict[str, list[tuple[int, Held]]] = {}
    for held in listed(rules, rules.ruleset.id, rules.ruleset.abilities or Abilities()):
        if army_boosts(held.ability) and held.ability not in surprises(rules):
            match held.ability.if_:
                case [CounterValue() as asked] if (value := _only_label(asked, rules)) is not None:
                    found.setdefault(asked.counter, []).append((value, held))
    return found


def _only_label(asked: CounterValue, rules: Rules) -> int | None:
    """The value of a counter of the match that meets the condition, if only one does and it has a label."""
    count = count_in(asked.counter, rules)
    low = int(asked.at_most is None) if asked.at_least is None else asked.at_least
    high = count.max if asked.at_most is None else asked.at_most
    return low if count.scope == "match" and asked.every == 1 and low == high < len(count.labels) else None
