"""From gestures to commands and actions."""

import esper

from components.inputs import (
    Action,
    Focus,
    Gesture,
    Gestures,
    KeyPressed,
    KeyReleased,
    Outbox,
    PadPressed,
    PadReleased,
    Pointer,
    PointerMoved,
    PointerPressed,
    PointerReleased,
    Scrolled,
    Selection,
    Typed,
)
from components.screen import Camera, Control, Viewport
from systems.frontend import camera, skipping
from systems.frontend.handlers import actions, controls, fields, orders, pad, posts, scrolling
from systems.frontend.resources import Resources
from systems.frontend.screen_world import mark_dirty
from systems.world import single

CLICK_SLACK = 8
"""A press that wanders further than this, in a widget's units, is a drag."""


class InputSystem(esper.Processor):
    """Fills the `Outbox`. It changes what the player points at, and never the match."""

    def process(self, dt: float) -> None:
        queue, focus, pointer = single(Gestures).queue, single(Focus), single(Pointer)
        before = focus.control, focus.editing, pointer.pressed, focus.by_keys
        orders.step_selection(0)
        for gesture in skipping.sift(queue):
            _handle(gesture)
        queue.clear()
        if focus.caret and focus.caret.field != focus.editing:
            focus.caret = None
        posts.note_rest(dt)
        pad.keep_focus()
        pad.pan(dt)
        after = focus.control, focus.editing, pointer.pressed, focus.by_keys
        if before != after:
            for entity, control in esper.get_component(Control):
                if control.action in (*before, *after):
                    mark_dirty(entity)


def _handle(gesture: Gesture) -> None:
    match gesture:
        case PointerMoved(x, y):
            _point(x, y)
        case PointerPressed(x, y):
            _point(x, y)
            _press(gesture)
        case PointerReleased(x, y):
            _point(x, y)
            _release(gesture)
        case Scrolled(notches) if scrolling.wheel(notches):
            pass
        case Scrolled(notches) if controls.board_is_open() and posts.has_choice():
            if step := _whole_step(notches):
                posts.step_post(step)
        case Scrolled(notches) if controls.board_is_open():
            pointer = single(Pointer)
            camera.zoom(single(Camera), actions.ZOOM_STEP ** max(-9, min(9, notches)), pointer.x, pointer.y)
            _point(pointer.x, pointer.y)
        case Scrolled(notches) if step := _whole_step(notches):
            single(Outbox).actions.append(Action("page", step))
        case KeyPressed(key):
            _key(key)
        case KeyReleased(key):
            resources = single(Resources)
            bare = key.rpartition("+")[2]
            single(Focus).held -= {
                name for name, bound in resources.keys.items() if bound.split("+")[-1] == bare
            }
        case Typed(text):
            fields.type_text(text)
        case PadPressed(button):
            pad.press(button)
        case PadReleased(button):
            pad.release(button)


def _point(x: float, y: float) -> None:
    pointer, focus, lens, selection = single(Pointer), single(Focus), single(Camera), single(Selection)
    if pointer.dragged is not None:
        pointer.dragged += abs(x - pointer.x) + abs(y - pointer.y)
        if _is_drag(pointer) and pointer.grabbed is not None:
            selection.unit, selection.carrying = pointer.grabbed, orders.is_arranging()
        elif _is_drag(pointer):
            camera.pan(lens, x - pointer.x, y - pointer.y)
    moved = (x, y) != (pointer.x, pointer.y)
    pointer.x, pointer.y = x, y
    under = controls.control_at(x, y)
    focus.control = under.control.action if under else None
    focus.by_keys = focus.by_pad = False
    if held := controls.control_for(pointer.pressed):
        controls.drag(held, x)
        if pointer.selecting and moved:
            fields.drag_pointer(x)
    on_board = controls.board_is_open() and not controls.is_covered(x, y)
    selection.cursor = camera.tile_at(lens, x, y) if on_board else None


def _is_drag(pointer: Pointer) -> bool:
    """Only a unit or a zoomed board can be dragged, so a hasty click on anything else still counts."""
    movable = pointer.grabbed is not None or single(Camera).zoom > 1
    return movable and (pointer.dragged or 0) > CLICK_SLACK * single(Viewport).scale


def _press(press: PointerPressed) -> None:
    pointer, focus = single(Pointer), single(Focus)
    focus.editing = None
    if (under := controls.control_at(press.x, press.y)) and press.button == "left":
        pointer.pressed = under.control.action
        controls.drag(under, press.x)
        fields.press_pointer(under, press)
        pointer.selecting = press.clicks == 1
    elif tile := single(Selection).cursor:
        unit = orders.own_unit(tile) if press.button == "left" else None
        pointer.dragged, pointer.grabbed = 0, unit.uid if unit and orders.can_grab(unit) else None


def _release(release: PointerReleased) -> None:
    pointer, tile = single(Pointer), single(Selection).cursor
    under = controls.control_at(release.x, release.y)
    if single(Selection).carrying:
        orders.drop(tile)
    elif under and under.control.action == pointer.pressed:
        controls.activate(under)
    elif tile and pointer.dragged is not None and (pointer.grabbed is not None or not _is_drag(pointer)):
        if release.button == "left":
            orders.click(tile)
        elif release.button == "right":
            single(Outbox).actions.append(
                Action("walk", camera.point_at(single(Camera), release.x, release.y))
            )
    pointer.pressed = pointer.dragged = pointer.grabbed = None


def _key(key: str) -> None:
    focus = single(Focus)
    focus.by_pad = False
    if focus.capturing:
        focus.capturing = False
        single(Outbox).actions.append(Action("key", key))
    elif not fields.press_key(key):
        for action in single(Resources).actions_of(key):
            focus.held.add(action)
            actions.act(action)


def _whole_step(notches: float) -> int:
    """1 for down, -1 for up. Fractions add up to a step, and start afresh when the direction changes."""
    pointer = single(Pointer)
    if not notches:
        return 0
    pointer.scrolled = notches + (pointer.scrolled if pointer.scrolled * notches > 0 else 0)
    # Ten tenths make a little less than one.
    if round(abs(pointer.scrolled), 6) < 1:
        return 0
    pointer.scrolled -= int(round(pointer.scrolled, 6))
    return -1 if notches > 0 else 1
