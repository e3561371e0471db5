"""Drawing by dragging: the one input that the editor has and a battle has not."""

import math
from dataclasses import dataclass

import esper

from components import Tile
from components.inputs import (
    Focus,
    Gesture,
    Gestures,
    KeyPressed,
    Pointer,
    PointerMoved,
    PointerPressed,
    PointerReleased,
    Selection,
)
from components.screen import Camera
from systems.frontend.camera import point_at
from systems.frontend.handlers.controls import control_for, is_covered
from systems.frontend.resources import Resources
from systems.world import single


@dataclass(slots=True)
class Pen:
    by_mouse: bool = False
    """Whether the left button went down on the board, and is still down."""
    by_key: bool = False
    """The same for the key that confirms."""
    rising: bool = False
    """Whether the button came up in this frame. The stroke still goes to where it did."""


class PenSystem(esper.Processor):
    """Runs before the InputSystem and keeps the left button from it, or a stroke would pan the board."""

    def process(self, dt: float) -> None:
        queue, pen = single(Gestures).queue, single(Pen)
        queue[:] = [_filtered(gesture, pen) for gesture in queue]


def pen_tile() -> Tile | None:
    """Where the pen is down. It may be off the board, but never under a panel."""
    pen, pointer, camera = single(Pen), single(Pointer), single(Camera)
    pen.by_key &= "confirm" in single(Focus).held
    if not pen.by_mouse:
        return single(Selection).cursor if pen.by_key else None
    left, top, width, height = camera.area
    x, y = point_at(
        camera, min(max(pointer.x, left), left + width - 1), min(max(pointer.y, top), top + height - 1)
    )
    return math.floor(x), math.floor(y)


def _filtered(gesture: Gesture, pen: Pen) -> Gesture:
    focus, resources = single(Focus), single(Resources)
    match gesture:
        case PointerPressed(x, y, "left") if focus.layer == 0 and not is_covered(x, y):
            pen.by_mouse, focus.editing = True, None
            return PointerMoved(x, y)
        case PointerPressed(_, _, "left"):
            pen.by_mouse = False
        case PointerReleased(x, y, "left") if pen.by_mouse:
            pen.rising = True
            return PointerMoved(x, y)
        case KeyPressed(key) if (
            "next" in resources.actions_of(key) and focus.layer == 0 and not focus.editing
        ):
            # There is no unit to step to, so this key leaves the board for the buttons.
            on_button = focus.by_keys and control_for(focus.control)
            return gesture if on_button else KeyPressed(resources.keys["buttons"])
    return gesture
