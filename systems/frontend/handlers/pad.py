"""A gamepad asks for the same actions as the keys. Here is what differs, as it has few buttons."""

import esper

from components.inputs import Action, Focus, Outbox, Selection
from components.screen import Camera, Entry, Viewport
from systems.frontend import camera
from systems.frontend.handlers import actions, controls
from systems.frontend.resources import Resources
from systems.world import single

PANS = {f"pan_{name}": way for name, way in controls.DIRECTIONS.items()}


def press(button: str) -> None:
    focus, action = single(Focus), single(Resources).theme.gamepad.buttons.get(button)
    if action is None:
        return
    if actions.is_on_board():
        # A button that the mouse is resting on does not take the pad from the board.
        focus.control = None
    focus.by_pad = focus.by_keys = True
    focus.control, focus.editing = focus.editing or focus.control, None
    focus.held.add(action)
    if focus.capturing:
        focus.capturing = False
        single(Outbox).actions.append(Action("no_key"))
    elif action not in PANS:
        _act(action)
    # A field is filled through the keyboard on the screen, so passing over one does not start typing.
    focus.editing = None


def release(button: str) -> None:
    single(Focus).held -= {single(Resources).theme.gamepad.buttons.get(button)}


def keep_focus() -> None:
    """In a menu something always has the focus, so that the first press does what it shows."""
    focus = single(Focus)
    if focus.by_pad and not controls.board_is_open() and not controls.control_for(focus.control):
        controls.cycle(1)
        focus.by_keys, focus.editing = True, None


def pan(dt: float) -> None:
    held = [PANS[action] for action in single(Focus).held if action in PANS]
    lens, selection = single(Camera), single(Selection)
    if held and lens.zoom > 1 and controls.board_is_open():
        pixels = single(Resources).theme.gamepad.pan_speed * single(Viewport).scale * dt
        camera.pan(lens, -pixels * sum(x for x, _ in held), -pixels * sum(y for _, y in held))
        # Or the next step of the cursor would take the view back.
        left, top, width, height = lens.area
        selection.cursor = camera.tile_at(lens, left + width / 2, top + height / 2)


def _act(action: str) -> None:
    focus, on_board, in_menu = single(Focus), actions.is_on_board(), not controls.board_is_open()
    here = controls.control_for(focus.control)
    if action == "confirm" and here and esper.has_component(here.entity, Entry):
        single(Outbox).actions.append(Action("spell", here.control.action))
    elif action == "confirm" and on_board and not single(Selection).cursor:
        actions.act("buttons")
    elif action == "cancel":
        actions.act("back" if on_board or in_menu else "buttons")
    elif action in actions.ZOOMS and in_menu:
        single(Outbox).actions.append(Action("page", actions.ZOOMS[action]))
    elif action in actions.UNIT_STEPS and not in_menu:
        focus.control = None
        actions.act(action)
    else:
        actions.act(action)
        if action in ("next_phase", "end_turn") and not in_menu:
            focus.control = None
