"""What an action does, whichever key or gamepad button asked for it."""

from components.inputs import Action, Focus, Outbox, Selection
from components.screen import Camera
from systems.frontend import camera
from systems.frontend.handlers import controls, orders, posts
from systems.frontend.resources import Resources
from systems.world import single

ZOOM_STEP = 1.2
ZOOMS = {"zoom_in": 1, "zoom_out": -1}
UNIT_STEPS = {"next": 1, "previous": -1}


def is_on_board() -> bool:
    """Whether directions move the board's cursor, and not the focus."""
    focus = single(Focus)
    return controls.board_is_open() and not (focus.by_keys and controls.control_for(focus.control))


def act(action: str) -> None:
    focus, selection, on_board = single(Focus), single(Selection), is_on_board()
    if action == "buttons" and controls.board_is_open():
        focus.control, focus.by_keys = None, True
        if on_board:
            controls.leave_board()
    elif action in controls.DIRECTIONS:
        focus.by_keys = True
        if on_board:
            focus.control = None
            orders.step_cursor(*controls.DIRECTIONS[action])
        else:
            controls.walk(action)
    elif action == "confirm" and on_board:
        if selection.cursor:
            orders.click(selection.cursor)
    elif action in ZOOMS and on_board and _lacks_other_tile() and posts.has_choice():
        posts.step_post(ZOOMS[action])
    elif action in ZOOMS and controls.board_is_open():
        _zoom(ZOOM_STEP ** ZOOMS[action])
    elif action == "walk_to_cursor":
        if tile := selection.cursor:
            single(Outbox).actions.append(Action("walk", (tile[0] + 0.5, tile[1] + 0.5)))
    elif action in UNIT_STEPS and on_board:
        orders.step_selection(UNIT_STEPS[action])
        selection.cursor = None
    elif action in UNIT_STEPS:
        focus.by_keys = True
        controls.cycle(UNIT_STEPS[action])
    elif found := controls.control_for(focus.control if action == "confirm" else Action(action)):
        controls.activate(found)
    else:
        single(Outbox).actions.append(Action(action))


def _lacks_other_tile() -> bool:
    """A pad and half a keyboard have no button to spare, so on a target their zoom does as the wheel does."""
    resources = single(Resources)
    if single(Focus).by_pad:
        return "other_tile" not in resources.theme.gamepad.buttons.values()
    return not resources.keys.get("other_tile")


def _zoom(factor: float) -> None:
    """About the middle, but without losing the cursor."""
    lens = single(Camera)
    left, top, width, height = lens.area
    camera.zoom(lens, factor, left + width / 2, top + height / 2)
    if cursor := single(Selection).cursor:
        camera.keep_in_sight(lens, cursor)
