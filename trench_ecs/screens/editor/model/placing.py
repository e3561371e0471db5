"""Putting a mission's areas, reinforcements and veterans' places on the board, and a map's landmarks."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from components import Tile
from components.goals import Newcomer, Wave
from components.scenery import Landmark, MapLook
from trench_ecs.screens.editor.model.draft import Draft
from trench_ecs.screens.editor.model.goals import Slot, goals_of, with_goal
from trench_ecs.screens.editor.model.plan import Plan, changed, most
from trench_ecs.screens.editor.model.stock import Stock
from trench_ecs.screens.editor.model.strokes import corners

MOST_IN_A_WAVE, MOST_LANDMARKS = 20, 64


def with_area(draft: Draft, slot: Slot, tiles: Collection[Tile]) -> Draft:
    """The goal's area becomes the rectangle around these tiles."""
    goal = goals_of(draft.plan).get(slot) if draft.plan else None
    if not (draft.plan and goal and goal.area and tiles):
        return draft
    return replace(draft, plan=with_goal(draft.plan, slot, replace(goal, area=corners(tiles))))


def is_field(draft: Draft, stock: Stock, tile: Tile) -> bool:
    cell = draft.at(tile)
    return cell is not None and cell.zone is None and stock.is_firm(cell)


def with_newcomer(draft: Draft, round: int, player: int, unit: Newcomer) -> Draft:
    """It joins its side's wave of that round, in place of whoever was to come there then."""
    if draft.plan is None:
        return draft
    if any(
        (one.round, one.player) == (round, player) and unit in one.units for one in draft.plan.mission.waves
    ):
        return draft
    waves = list(_without_newcomers(draft.plan.mission.waves, {unit.at}, round))
    for place, wave in enumerate(waves):
        if (wave.round, wave.player) == (round, player) and len(wave.units) < MOST_IN_A_WAVE:
            waves[place] = replace(wave, units=(*wave.units, unit))
            break
    else:
        waves.insert(sum(wave.round <= round for wave in waves), Wave(round, player, (unit,)))
    fits = len(waves) <= most("waves")
    return replace(draft, plan=changed(draft.plan, waves=tuple(waves))) if fits else draft


def newcomers(plan: Plan | None, round: int = 0) -> dict[Tile, list[tuple[Wave, Newcomer]]]:
    """Who comes at each tile: those of this round first, then by their rounds."""
    found: dict[Tile, list[tuple[Wave, Newcomer]]] = {}
    for wave in sorted(plan.mission.waves if plan else (), key=lambda one: (one.round != round, one.round)):
        for unit in wave.units:
            found.setdefault(unit.at, []).append((wave, unit))
    return found


def with_veterans_place(draft: Draft, tile: Tile) -> Draft:
    if (
        draft.plan is None
        or tile in (places := draft.plan.mission.veterans)
        or len(places) >= most("veterans")
    ):
        return draft
    return replace(draft, plan=changed(draft.plan, veterans=(*places, tile)))


def landmarks(draft: Draft) -> dict[Tile, str]:
    return {one.at: one.scenery for one in draft.look.landmarks} if draft.look else {}


def with_landmarks(draft: Draft, changes: dict[Tile, str | None]) -> Draft:
    """`None` takes one away."""
    there, look = landmarks(draft), draft.look or MapLook()
    if not (changes := {tile: id for tile, id in changes.items() if there.get(tile) != id}):
        return draft
    kept = (one for one in look.landmarks if one.at not in changes)
    added = (Landmark(id, tile) for tile, id in changes.items() if id)
    return replace(draft, look=replace(look, landmarks=(*kept, *added)[:MOST_LANDMARKS]))


def bears_landmark(draft: Draft, stock: Stock, tile: Tile) -> bool:
    cell = draft.at(tile)
    return cell is None or cell.zone is not None or all(id in stock.sheltering for id, _ in cell.terrain)


def erased(draft: Draft, tiles: set[Tile], round: int) -> tuple[Draft, set[Tile]]:
    """Takes from each tile a reinforcement, a veteran's place or a landmark. Also gives those with none."""
    if plan := draft.plan:
        coming, waves = newcomers(plan, round), plan.mission.waves
        for tile in tiles & coming.keys():
            waves = tuple(_without_newcomers(waves, {tile}, coming[tile][0][0].round))
        tiles = tiles - coming.keys()
        places = tuple(tile for tile in plan.mission.veterans if tile not in tiles)
        tiles -= set(plan.mission.veterans)
        if (waves, places) != (plan.mission.waves, plan.mission.veterans):
            draft = replace(draft, plan=changed(plan, waves=waves, veterans=places))
    standing = tiles & landmarks(draft).keys()
    return with_landmarks(draft, dict.fromkeys(standing)), tiles - standing


def _without_newcomers(waves: Iterable[Wave], tiles: set[Tile], round: int) -> Iterable[Wave]:
    for wave in waves:
        if units := tuple(unit for unit in wave.units if wave.round != round or unit.at not in tiles):
            yield replace(wave, units=units)
