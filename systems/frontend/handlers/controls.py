"""Gestures on the top panel's controls: buttons, sliders and text fields."""

from typing import NamedTuple

import esper

from components import Position, Redo, Size, Undo
from components.inputs import Action, Focus, Outbox, Pointer
from components.screen import BoardView, Camera, Control, Drawn, Fill, Widget
from components.scrolling import Clipped, Scrolling
from components.widgets import Frame, Slider, TextField
from systems.frontend.handlers import scrolling
from systems.frontend.screen_world import cue
from systems.world import single

DIRECTIONS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


class Found(NamedTuple):
    entity: int
    control: Control
    rect: tuple[int, int, int, int]


def controls() -> list[Found]:
    """The top panel's controls, in reading order."""
    layer = single(Focus).layer
    found = [
        Found(entity, control, (position.x, position.y, size.width, size.height))
        for entity, (control, widget, position, size) in esper.get_components(Control, Widget, Position, Size)
        if widget.layer == layer
    ]
    return sorted(found, key=lambda one: esper.component_for_entity(one.entity, Drawn).order)


def control_for(action: Action | None) -> Found | None:
    return next((found for found in _targets() if found.control.action == action), None) if action else None


def control_at(x: float, y: float) -> Found | None:
    return next((one for one in reversed(_targets()) if _shows(one.entity, one.rect, x, y)), None)


def board_is_open() -> bool:
    return single(Focus).layer == 0 and bool(esper.get_component(BoardView))


def is_covered(x: float, y: float) -> bool:
    """Whether a panel hides the board here."""
    return any(
        widget.layer >= 0 and _shows(entity, (position.x, position.y, size.width, size.height), x, y)
        for entity, (_, widget, position, size) in esper.get_components(Frame, Widget, Position, Size)
    )


def activate(found: Found) -> None:
    control, outbox = found.control, single(Outbox)
    if control.refusal:
        outbox.refusals.append(control.refusal)
    elif esper.has_component(found.entity, TextField):
        single(Focus).editing = control.action
    elif control.command:
        outbox.commands.append(control.command)
    elif not (esper.has_component(found.entity, Slider) or esper.has_component(found.entity, Scrolling)):
        outbox.actions.append(control.action)
        cue("button")


def drag(found: Found, x: float) -> None:
    """Move a slider's knob, or a scroll bar's handle, to the pointer."""
    if esper.has_component(found.entity, Scrolling):
        scrolling.drag(found.entity, single(Pointer).y)
    elif esper.has_component(found.entity, Slider):
        left, _, width, knob = found.rect
        _slide(found, (x - left - knob / 2) / max(1, width - knob))


def walk(direction: str) -> None:
    """Nudge the slider that has the focus, or move the focus to the nearest control that way.

    Where there is text to read before the next control, it scrolls instead.
    """
    focus, (dx, dy) = single(Focus), DIRECTIONS[direction]
    here = control_for(focus.control)
    if here is None:
        cycle(1)
    elif dx and esper.has_component(here.entity, Slider):
        fill = esper.component_for_entity(here.entity, Fill)
        _slide(here, fill.share + dx * fill.step)
    else:
        target = _nearest(here, dx, dy)
        if not (dy and _is_far(here, target) and scrolling.step(dy)):
            _move_focus(target or here)


def cycle(step: int) -> None:
    """Move the focus through the controls in reading order."""
    if found := controls():
        actions, now = [one.control.action for one in found], single(Focus).control
        _move_focus(found[(actions.index(now) + step) % len(found) if now in actions else 0])


def leave_board() -> None:
    """The focus goes to the shop, or else to the first command below or beside the board."""
    below = [found for found in controls() if found.rect[1] >= sum(single(Camera).area[1::2])]
    commands = [one for one in controls() if not isinstance(one.control.command, Undo | Redo | None)]
    offers = [found for found in commands if found.control.action.name.startswith("offer_")]
    if usable := offers or commands or below or controls():
        _move_focus(usable[0])


def _targets() -> list[Found]:
    """The controls, and the scroll bars, which only the pointer reaches."""
    bars = [Found(one, Control(Action("scroll", now.name)), now.bar) for one, now in scrolling.scrollers()]
    return controls() + bars


def _nearest(here: Found, dx: int, dy: int) -> Found | None:
    """What scrolls is walked to its end before the focus leaves it, and is entered where it is in sight."""
    clip, ways = esper.try_component(here.entity, Clipped), []
    for other in controls():
        leaves = esper.try_component(other.entity, Clipped) != clip
        if (cost := _way(here, other, dx, dy)) >= 0 and not (leaves and scrolling.hidden_by(other.entity)):
            ways.append((leaves and clip is not None, cost, other.entity, other))
    return min(ways)[-1] if ways else None


def _is_far(here: Found, target: Found | None) -> bool:
    """Whether going there would skip something that has not been in sight."""
    if target is None:
        return True
    if not (clip := esper.try_component(target.entity, Clipped)):
        return esper.has_component(here.entity, Clipped)
    return abs(scrolling.hidden_by(target.entity)) > clip.bottom - clip.top


def _move_focus(found: Found) -> None:
    focus = single(Focus)
    focus.control = found.control.action
    focus.editing = focus.control if esper.has_component(found.entity, TextField) else None


def _slide(found: Found, share: float) -> None:
    single(Outbox).actions.append(Action(found.control.action.name, min(1.0, max(0.0, share))))


def _shows(entity: int, rect: tuple[int, int, int, int], x: float, y: float) -> bool:
    if not (rect[0] <= x < rect[0] + rect[2] and rect[1] <= y < rect[1] + rect[3]):
        return False
    clip = esper.try_component(entity, Clipped)
    return clip is None or clip.top <= y < clip.bottom


def _way(here: Found, other: Found, dx: int, dy: int) -> float:
    """How far another control is in a direction, sideways counting double. -1 if it is not that way."""
    along, aside = (0, 1) if dx else (1, 0)
    first, second = (here.rect, other.rect) if dx + dy > 0 else (other.rect, here.rect)
    ahead = second[along] - (first[along] + first[along + 2])
    apart = max(
        0, second[aside] - first[aside] - first[aside + 2], first[aside] - second[aside] - second[aside + 2]
    )
    return -1 if ahead < 0 else ahead + 2 * apart + abs(first[aside] - second[aside]) / 100
