"""The rules of changes to the ground."""

from collections.abc import Iterator

import esper

from components import (
    Attack,
    Board,
    ChangeTerrain,
    Crossed,
    ShellHit,
    Step,
    TerrainChanged,
    Trench,
    TrenchCollapsed,
    Vehicle,
    Weapon,
)
from systems.combat.queries import weapon_rules
from systems.queries.board import is_flying, terrain_at, tiles_under
from systems.queries.grid import PLAIN, as_met, movement_type
from systems.rules.agenda import Consequences, RuleSystem, resolves
from systems.rules.snapshots import entity_of, is_on_board, number_of, snapshot, the_match
from systems.world import change, delete, put


class TerrainSystem(RuleSystem):
    """Changes terrain, and caves in trenches under shells."""

    @resolves(ChangeTerrain)
    def change_terrain(self, step: ChangeTerrain) -> Consequences:
        view, (x, y) = snapshot(), step.at
        new, there = view.rules.terrain.get(step.terrain, PLAIN), view.occupants.get(step.at)
        if there and not as_met(movement_type(view.rules, there), step.terrain, new).passable:
            return
        rows = list(view.board.terrain)
        rows[y] = (*rows[y][:x], step.terrain, *rows[y][x + 1 :])
        put(the_match(), Board(tuple(rows)))
        yield TerrainChanged(step.at, step.terrain)

    @resolves(ShellHit)
    def shell_hit(self, step: ShellHit) -> Consequences:
        entity = snapshot().trenches.get(step.at)
        if entity is None or (trench := entity[Trench]).collapses_at is None:
            return
        if trench.hits + 1 < trench.collapses_at:
            change(number_of(entity), Trench, hits=trench.hits + 1)
            return
        delete(number_of(entity))
        yield TrenchCollapsed(entity.uid, step.at)
        if trench.rubble:
            yield ChangeTerrain(step.at, trench.rubble)


def shell_the_target(attack: Attack) -> list[Step]:
    view = snapshot()
    return [ShellHit(attack.target)] if weapon_rules(view, view.occupants[attack.unit][Weapon]).pounds else []


def crush(step: Crossed) -> Iterator[Step]:
    if not (is_on_board(step.unit) and esper.has_component(step.unit, Vehicle)):
        return
    view, unit = snapshot(), entity_of(step.unit)
    for tile in tiles_under(unit, step.tiles) if view.ruleset.terrain and not is_flying(view, unit) else ():
        if crushed := view.rules.terrain.get(terrain_at(view.board, tile) or "", PLAIN).crushed_to:
            yield ChangeTerrain(tile, crushed)
