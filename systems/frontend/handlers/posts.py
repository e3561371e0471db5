"""Choosing the tile to fire from: by stepping through the candidates, or by resting the pointer on one."""

from components import Entity, View
from components.inputs import Focus, Outbox, Pointer, Selection
from components.screen import Camera, Situation
from systems.frontend.camera import keep_in_sight
from systems.frontend.handlers.orders import is_hostile, selected
from systems.frontend.planning.firing import firing_tiles, ranked
from systems.frontend.planning.plans import chosen_post
from systems.frontend.screen_world import cue
from systems.queries.board import distance_to
from systems.queries.turns import has_left
from systems.queries.words import phrase
from systems.world import single

REST, LONGEST_WAY = 0.4, 1.0
"""Seconds: a tile counts if the pointer stays on it so long, and then gets to the enemy so soon."""


def _walker() -> tuple[View, Entity] | None:
    """The selected unit, if a click on an enemy could make it walk."""
    selection, view, unit = single(Selection), single(Situation).view, selected()
    is_free = view and unit and not (selection.aiming or selection.guided) and has_left(view, unit, "move")
    return (view, unit) if view and unit and is_free else None


def has_choice() -> bool:
    """Whether the cursor is on an enemy that can be hit from more than one tile."""
    cursor, walker = single(Selection).cursor, _walker()
    target = walker[0].occupants.get(cursor) if walker and cursor else None
    return bool(walker and target and len(firing_tiles(*walker).get(target.uid, ())) > 1)


def step_post(step: int) -> None:
    """Go to the next best firing tile, or back. Off a target, the cursor goes to the nearest one."""
    selection, view, unit = single(Selection), single(Situation).view, selected()
    prey = [view.entities[uid] for uid in firing_tiles(view, unit)] if view and unit else []
    if not (view and unit and prey) or selection.aiming:
        single(Outbox).refusals.append(phrase("refusal.no_one_to_hit"))
    elif (target := next((one for one in prey if selection.cursor in one.tiles), None)) is None:
        selection.cursor = min(prey, key=lambda one: (distance_to(unit.tile, one), one.tile)).tile
        single(Focus).control, single(Focus).by_keys = None, True
        keep_in_sight(single(Camera), selection.cursor)
    elif has_choice() and (now := chosen_post(view, unit, target)):
        posts = list(ranked(view, unit, target))
        selection.post = unit.uid, target.uid, posts[(posts.index(now) + step) % len(posts)]
        cue("select")


def note_rest(dt: float) -> None:
    """A tile that the pointer only sweeps over is not chosen, and neither is one that it left long ago."""
    pointer, selection, walker = single(Pointer), single(Selection), _walker()
    tile, seconds = pointer.lingered
    pointer.lingered = selection.cursor, seconds + dt if tile == selection.cursor else 0
    if single(Focus).by_keys or not (walker and selection.cursor):
        selection.rested = None
    elif not is_hostile(*walker, selection.cursor):
        pointer.travelled += dt
        if pointer.lingered[1] >= REST:
            selection.rested, pointer.travelled = selection.cursor, 0
        elif pointer.travelled > LONGEST_WAY:
            selection.rested = None
