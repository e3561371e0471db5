"""What the boxes on the board speak of, and so must not cover."""

from components import Moved, Tile, View
from components.screen import Camera, Viewport
from systems.frontend.camera import rect_of
from systems.frontend.handlers.orders import selected
from systems.frontend.hooks import AIM_MARKS
from systems.frontend.interface.floating import Rect
from systems.frontend.planning.firing import firing_tiles
from systems.frontend.planning.plans import Plan
from systems.frontend.planning.pointing import side_shown, walk_of
from systems.frontend.threats.prospects import danger_to, victims_of
from systems.queries.board import tiles_under
from systems.world import single

ROOMY = 420
"""A board that is lower than this, in the interface's units, gets short boxes."""


def is_cramped() -> bool:
    return single(Camera).area[3] / single(Viewport).scale < ROOMY


def subjects(view: View, plan: Plan | None, tile: Tile) -> list[Rect]:
    """For the pointer on this tile: who is there, who threatens whom, and all that the plan marks."""
    piece, side, unit = view.occupants.get(tile), side_shown(view), selected()
    tiles = [tile, *(part for one in (piece, unit) if one for part in one.tiles)]
    tiles += (part for _, marked in AIM_MARKS(view, plan and plan.steps[-1].preview) for part in marked)
    if plan is None and piece:
        danger = danger_to(view, piece) if piece.owner == side else None
        others = danger.sources if danger else [one for one, _ in victims_of(view, side, piece)]
        tiles += (part for one in others for part in one.tiles)
    if plan and unit:
        walks = [one.path for one in plan.steps[0].preview.events if isinstance(one, Moved) and walk_of(plan)]
        tiles += (part for way in (*walks, *plan.march) for part in way)
        tiles += tiles_under(unit, firing_tiles(view, unit).get(plan.target.uid, ())) if plan.target else ()
        tiles += (part for uid in plan.harm() if uid in view.entities for part in view.entities[uid].tiles)
    return [rect_of(single(Camera), one) for one in dict.fromkeys(tiles)]
