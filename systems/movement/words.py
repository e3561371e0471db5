"""A unit's size and movement type in words."""

from collections.abc import Iterator

from components import Mobility, MovementType, Phrase, Prefab, Rules, Size
from systems.queries.grid import PLAIN, movement_type
from systems.queries.naming import all_of, name_in
from systems.queries.words import joined, phrase


def movement_lines(unit: Prefab, rules: Rules) -> Iterator[Phrase]:
    if (size := unit.get(Size)) and size != Size():
        yield phrase("unit.size", width=size.width, height=size.height)
    legs = unit.get(Mobility)
    if legs and legs.type and (facts := list(_facts(movement_type(rules, unit), rules))):
        has_lists = any(fact.key == "movement.costs" for fact in facts)
        told = joined("then" if has_lists else "list", facts)
        yield phrase("movement.line", name=name_in(legs.type, rules), facts=told)


def _facts(way: MovementType, rules: Rules) -> Iterator[Phrase]:
    """Where nobody walks a path, costs mean nothing."""
    paths = rules.ruleset.terrain
    if way.flies:
        yield phrase("movement.flies")
    elif way.passes_enemies and paths:
        yield phrase("movement.passes_enemies")
    for id, cost in way.costs.items():
        if cost == "closed":
            yield phrase("movement.closed", terrain=name_in(id, rules))
        elif paths:
            alike = [other for other, its in way.costs.items() if its == cost]
            if id == alike[0]:
                names = all_of([name_in(other, rules) for other in alike])
                yield phrase("movement.costs" if alike[1:] else "movement.cost", terrain=names, cost=cost)
        elif way.default == "closed" or not rules.terrain.get(id, PLAIN).passable:
            yield phrase("movement.open", terrain=name_in(id, rules))
    if way.default == "closed":
        yield phrase("movement.default_closed")
    elif way.default != "usual" and paths:
        yield phrase("movement.default_cost" if way.costs else "movement.every_cost", cost=way.default)
