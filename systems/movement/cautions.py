"""The rules that can refuse a unit's move or its digging, told beforehand."""

from collections.abc import Iterator

from components import ActionPoints, Entity, Mobility, Spade, Vehicle, View
from systems.hooks import Caution
from systems.movement.queries import lacks_slot
from systems.movement.words import movement_lines
from systems.queries.board import fits_trench, is_unit
from systems.queries.naming import caution, listed, name_in
from systems.queries.sides import knows_side
from systems.queries.slots import field_slots
from systems.queries.turns import has_used, is_open
from systems.queries.words import joined


def movement_cautions(view: View, unit: Entity) -> Iterator[Caution]:
    if not is_unit(unit):
        return
    if unit.owner == view.turn.player and knows_side(view, unit.player):
        yield from _in_this_turn(view, unit)
    if (legs := unit.get(Mobility)) is None:
        yield caution("move", "immobile", "limit")
    elif lines := list(movement_lines(view.rules.prefabs[unit.prefab], view.rules)):
        brief = name_in(legs.type, view.rules) if legs.type else lines[0]
        yield Caution("movement", brief, joined("lines", lines))
    if legs and (sprint := view.ruleset.sprint):
        yield caution("movement", "sprint", "aside", tiles=sprint.tiles, ap=legs.ap * sprint.ap_factor)
    crushed = [name_in(id, view.rules) for id, kind in view.rules.terrain.items() if kind.crushed_to]
    if Vehicle in unit and view.ruleset.terrain and crushed:
        yield caution("movement", "crushes", "aside", terrain=listed(crushed))
    if view.ruleset.trench and not (Spade in unit and fits_trench(view, unit)):
        yield caution("dig", "no_spade" if fits_trench(view, unit) else "no_trench", "limit")


def _in_this_turn(view: View, unit: Entity) -> Iterator[Caution]:
    if lacks_slot(view, unit):
        yield caution("slots", "no_slot", "alert", slots=field_slots(view, unit.player))
    if (points := unit.get(ActionPoints)) is None:
        yield caution("ap", "inert", "limit")
    elif is_open(view):
        if has_used(points, "move"):
            yield caution("move", "used_move", "limit")
        if has_used(points, "attack"):
            yield caution("attack", "used_attack", "limit")
    elif points.acted_in == view.turn.phase:
        yield caution("ap", "acted", "limit")
