"""Scrolling the top panel: by the wheel, by its bar, by directions, and after the focus."""

from dataclasses import replace

import esper

from components import Position, Size
from components.history import Paged
from components.inputs import Action, Focus, Outbox, Pointer
from components.screen import BoardView, Viewport, Widget
from components.scrolling import Clipped, Scrolling
from systems.frontend.screen_world import mark_dirty
from systems.world import single

STEP = 48
"""One notch of the wheel, in a widget's units."""
GLIDE = 10
"""Notches a second while a stick is held."""
MARGIN = 28
"""How much is shown beyond the control that has the focus."""


def scrollers() -> list[tuple[int, Scrolling]]:
    """What scrolls in the top panel."""
    layer = single(Focus).layer
    return [
        (one, now) for one, (now, widget) in esper.get_components(Scrolling, Widget) if widget.layer == layer
    ]


def wheel(notches: float) -> bool:
    """Whether something scrolls. Over a board, that is only what is under the pointer."""
    pointer, found = single(Pointer), scrollers()
    for _, (paged, widget, at, size) in esper.get_components(Paged, Widget, Position, Size):
        is_under = 0 <= pointer.x - at.x < size.width and 0 <= pointer.y - at.y < size.height
        if is_under and widget.layer == single(Focus).layer:
            single(Outbox).actions.append(Action(paged.action, notches))
            return True
    under = [one for one in found if _holds(*one, pointer.x, pointer.y)]
    for entity, now in (under or ([] if _is_over_board() else found))[:1]:
        _move(entity, now.offset - round(notches * STEP * single(Viewport).scale))
        return True
    return False


def step(way: float) -> bool:
    """Scroll up or down a little, and say whether anything could."""
    pixels = round(way * STEP * single(Viewport).scale)
    return any(_move(entity, now.offset + pixels) for entity, now in scrollers())


def glide(dt: float) -> None:
    """Where there is no board to pan, what pans it scrolls."""
    held = single(Focus).held
    if (way := ("pan_down" in held) - ("pan_up" in held)) and not _is_over_board():
        step(way * dt * GLIDE)


def drag(entity: int, y: float) -> None:
    """Bring the middle of the bar's handle to the pointer."""
    now = esper.component_for_entity(entity, Scrolling)
    (_, top, _, height), (_, thumb) = now.bar, now.thumb
    _move(entity, round(now.most * (y - top - thumb / 2) / max(1, height - thumb)))


def hidden_by(widget: int) -> int:
    """How many pixels of scrolling would show all of it. Up is negative."""
    if not (clip := esper.try_component(widget, Clipped)):
        return 0
    top = esper.component_for_entity(widget, Position).y
    bottom = top + esper.component_for_entity(widget, Size).height
    return top - clip.top if top < clip.top else max(0, min(bottom - clip.bottom, top - clip.top))


def reveal(widget: int) -> None:
    """Scroll so that this widget is in sight."""
    if not (distance := hidden_by(widget)):
        return
    clip, x = esper.component_for_entity(widget, Clipped), esper.component_for_entity(widget, Position).x
    spare = clip.bottom - clip.top - esper.component_for_entity(widget, Size).height
    margin = max(0, min(round(MARGIN * single(Viewport).scale), spare // 2))
    for entity, now in scrollers():
        if _holds(entity, now, x, (clip.top + clip.bottom) / 2):
            _move(entity, now.offset + distance + (margin if distance > 0 else -margin))


def _is_over_board() -> bool:
    return single(Focus).layer == 0 and bool(esper.get_component(BoardView))


def _move(entity: int, offset: int) -> bool:
    now = esper.component_for_entity(entity, Scrolling)
    if moves := (offset := max(0, min(offset, now.most))) != now.offset:
        esper.add_component(entity, replace(now, offset=offset))
        mark_dirty(entity)
    return moves


def _holds(entity: int, now: Scrolling, x: float, y: float) -> bool:
    left, top, width, height = now.bar
    return esper.component_for_entity(entity, Position).x <= x < left + width and top <= y < top + height
