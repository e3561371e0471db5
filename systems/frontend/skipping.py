"""Any press shortens what is playing, and then does what it would have done anyway."""

from collections.abc import Iterable, Iterator

import esper

from components.inputs import Gesture, KeyPressed, Outbox, PadPressed, PointerPressed, Selection
from components.screen import Inbox, Situation, Viewport
from components.spectacle import Haste
from systems.frontend.handlers.controls import DIRECTIONS, board_is_open
from systems.frontend.resources import Resources
from systems.world import single

WATCHING = ("zoom_", "pan_", "commander_", "fullscreen", "meter")
"""Actions that begin like this are ways to watch, so they skip nothing."""
REPEAT = 0.4
"""Within this many seconds of the player's last order, a press is taken for a double click."""
HAMMERING = 0.8
"""Presses that follow a skipping one this closely are taken for more of the same."""
CLICK_GRID = 24
"""Clicks in one square of this many pixels count as the same press."""
LULL = 2
"""After this many seconds with nothing to play, others' orders are acted out again."""


def sift(gestures: Iterable[Gesture]) -> Iterator[Gesture]:
    """The gestures to handle. A press is left out only where it would do what the player did not mean."""
    haste, refusals = single(Haste), single(Outbox).refusals
    for gesture in gestures:
        press = _press_of(gesture)
        if press is None:
            yield gesture
        elif _is_waiting():
            _hurry(haste, may_skip=haste.watched >= REPEAT)
            haste.press, haste.press_age = press if haste.skips else None, 0
            earlier = len(refusals)
            # A key has no other use once the match is over, and Escape would put a menu before the results.
            if isinstance(gesture, PointerPressed) or not _is_over() or single(Selection).free:
                yield gesture
            if haste.skips:
                # "It is not your turn" is no answer to "get on with it".
                del refusals[earlier:]
        elif press == haste.press and haste.press_age < HAMMERING and _could_do_harm(gesture):
            haste.press_age = 0
        else:
            haste.press = None
            if board_is_open():
                _hurry(haste, may_skip=False)
            yield gesture


def keep_time(dt: float) -> None:
    """Count the seconds, and stop skipping others' orders once the player has something to see or do."""
    haste, situation = single(Haste), single(Situation)
    # One slow frame is no pause in the hammering.
    haste.press_age += min(dt, REPEAT * 0.6)
    haste.watched = 0 if situation.commanding else haste.watched + dt
    haste.idle = 0 if single(Inbox).queue else haste.idle + dt
    if haste.since and (view := situation.view):
        has_come_round = view.turn.player == haste.since.player and view.turn.round != haste.since.round
        if situation.commanding or view.outcome or has_come_round or haste.idle > LULL:
            haste.since = None


def skips_others() -> bool:
    """Whether the player has asked to get past the turns of others."""
    return any(haste.since for _, haste in esper.get_component(Haste))


def _is_waiting() -> bool:
    """Whether the player has a board in front, and can only watch it."""
    situation = single(Situation)
    if situation.view is None or situation.commanding or not board_is_open():
        return False
    return bool(single(Inbox).queue) or not situation.view.outcome


def _could_do_harm(gesture: Gesture) -> bool:
    """Whether a press that comes too late could end the player's turn, or work a button of the results."""
    return (board_is_open() or _is_over()) and not _actions(gesture) & {*DIRECTIONS}


def _is_over() -> bool:
    view = single(Situation).view
    return bool(view and view.outcome)


def _hurry(haste: Haste, may_skip: bool) -> None:
    situation, queue = single(Situation), single(Inbox).queue
    is_over = _is_over()
    # In a split screen, the one who waits must not cut short the sounds of the one who plays.
    haste.skips = may_skip and (is_over or single(Viewport).share == 1)
    haste.until, haste.cuts = queue[-1] if queue else None, True
    # A replay has controls of its own for getting on.
    if haste.skips and situation.view and not (is_over or single(Selection).free):
        haste.since, haste.idle = situation.view.turn, 0


def _press_of(gesture: Gesture) -> object:
    """What tells this press from others, or `None` if it is no press that skips."""
    if isinstance(gesture, PointerPressed):
        return gesture.button, gesture.x // CLICK_GRID, gesture.y // CLICK_GRID
    if not isinstance(gesture, KeyPressed | PadPressed):
        return None
    return None if any(action.startswith(WATCHING) for action in _actions(gesture)) else gesture


def _actions(gesture: Gesture) -> set[str]:
    resources = single(Resources)
    if isinstance(gesture, PadPressed):
        return {resources.theme.gamepad.buttons.get(gesture.button, "")}
    return {*resources.actions_of(gesture.key)} if isinstance(gesture, KeyPressed) else set()
