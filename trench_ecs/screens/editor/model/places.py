"""Keeping the tiles that a mission names in step with its ground, in the parts written by hand too."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from components import Tile
from trench_ecs.content.definitions import Body
from trench_ecs.screens.editor.model.plan import Plan, changed, plan_of, without

TILE_KEYS = frozenset(
    (
        *("at", "to", "onto", "unit", "target", "path", "tiles", "parts", "results"),
        *("area", "inside", "veterans", "trenches", "remains"),
    )
)
"""The keys under which two numbers are a tile: in missions, scenarios, scripts, commands and events."""
ON_THE_BOARD = ("map", "units", "trenches")
"""The keys of a scenario that the draft has taken over."""


def moved_plan(plan: Plan, columns: dict[int, int], rows: dict[int, int]) -> Plan:
    """Reinforcements and veterans' places go with their tiles. All else moves to the nearest that is left."""

    def is_kept(tile: Tile) -> bool:
        return tile[0] in columns and tile[1] in rows

    def nearest(places: dict[int, int], old: int) -> int:
        return places[min(places, key=lambda kept: abs(kept - old))]

    waves = (replace(one, units=tuple(u for u in one.units if is_kept(u.at))) for one in plan.mission.waves)
    veterans = tuple(filter(is_kept, plan.mission.veterans))
    plan = changed(plan, waves=tuple(wave for wave in waves if wave.units), veterans=veterans)
    return plan_of(_moved_body(plan.body, lambda tile: (nearest(columns, tile[0]), nearest(rows, tile[1]))))


def named_tiles(plan: Plan) -> list[Tile]:
    found: list[Tile] = []

    def note(tile: Tile) -> Tile:
        found.append(tile)
        return tile

    _moved_body(plan.body, note)
    return found


def _moved_body(body: Body, move: Callable[[Tile], Tile]) -> Body:
    scenario = body["scenario"] | _moved(without(body["scenario"], *ON_THE_BOARD), "", move)
    return {**body, **_moved(without(body, "scenario"), "", move), "scenario": scenario}


def _moved(value: Any, key: str, move: Callable[[Tile], Tile]) -> Any:
    if isinstance(value, dict):
        return {inner: _moved(item, inner, move) for inner, item in value.items()}
    if not isinstance(value, list):
        return value
    if key in TILE_KEYS and [type(item) for item in value] == [int, int]:
        return list(move((value[0], value[1])))
    return [_moved(item, key, move) for item in value]
