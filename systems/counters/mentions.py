"""Which counters an ability, a skill or a side has to do with."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from functools import lru_cache

from components import Abilities, Ability, Adjust, Lend, Morale, Release, Rules, Skill, View
from components.requirements import CounterValue
from systems.queries.holders import held_by, held_by_side, holders, side_sources, sources_of
from systems.queries.memo import per_definition, per_view


def parts_of(record: object) -> Iterator[object]:
    """A record, and all that is written inside it."""
    yield record
    if is_dataclass(record):
        record = tuple(getattr(record, one.name) for one in fields(record))
    for inner in record if isinstance(record, tuple) else ():
        yield from parts_of(inner)


@lru_cache(maxsize=512)
def asked_about(record: Ability) -> list[str]:
    """The counters in its conditions and multiples."""
    return list(dict.fromkeys(one.counter for one in parts_of(record) if isinstance(one, CounterValue)))


@lru_cache(maxsize=512)
def changed_by(record: Ability) -> list[str]:
    return [one.counter for one in parts_of(record) if isinstance(one, Adjust)]


@per_view
def mentioned_by_side(view: View, player: int) -> set[str]:
    """The counters that its rules, commander, doctrines or things on the board ask about, change or spend."""
    things = [thing for thing in holders(view) if thing.owner == player]
    held = [*held_by_side(view, player), *(one for thing in things for one in held_by(view, thing))]
    sources = [*side_sources(view, player), *(one for thing in things for one in sources_of(view, thing))]
    skills = {id for _, abilities in sources for id in abilities.skills}
    skills |= {thing[Morale].skill for thing in things if Morale in thing and view.ruleset.morale}
    return _mentioned([*{one.key: one.ability for one in held}.values(), *skills], view.rules)


@per_definition
def _leads(record: object) -> list[object]:
    """Its parts that may name a counter, or lead to one."""
    kinds = CounterValue, Adjust, Skill, Lend, Release, Abilities
    return [part for part in parts_of(record) if isinstance(part, kinds)]


def _mentioned(waiting: list[object], rules: Rules) -> set[str]:
    """It takes records and the ids of prefabs, and follows granted abilities and clouds."""
    found, seen = set[str](), set[str]()
    for record in waiting:
        if isinstance(record, str):
            if record not in seen and (prefab := rules.prefabs.get(record)):
                seen.add(record)
                waiting.append(prefab.components)
            continue
        for part in _leads(record):
            match part:
                case CounterValue() | Adjust():
                    found.add(part.counter)
                case Skill():
                    found.update(part.spends)
                case Lend():
                    waiting.append(part.ability)
                case Release():
                    waiting.append(part.cloud)
                case Abilities():
                    waiting += (one for one in part.list if isinstance(one, str))
    return found
