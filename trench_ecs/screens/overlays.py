"""What lies over every screen and takes no input: messages, and the tooltip."""

from collections.abc import Sequence

import esper

from components import Phrase, Position, Size
from components.hud import NoticeSpot
from components.inputs import Focus, Selection
from components.screen import Camera, Caption, Floating, Viewport, Widget
from components.scrolling import Scroll
from systems.frontend.camera import rect_of
from systems.frontend.handlers.controls import board_is_open, control_for, controls
from systems.frontend.handlers.orders import selected
from systems.frontend.handlers.scrolling import hidden_by
from systems.frontend.interface.floating import Rect, around
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.tips import tip_lines
from systems.frontend.interface.widgets import column, icon, row, text
from systems.frontend.resources import Resources
from systems.world import World, single
from trench_ecs.screens.session import Session

TRAY = 140


def sentence(message: Phrase) -> str:
    """Refusals are worded to follow a colon. Alone, they start with a capital."""
    words = single(Resources).say(message)
    return words[:1].upper() + words[1:] if message.key.startswith("refusal.") else words


def notices(game: Session, under_panel: bool, worlds: Sequence[World] = ()) -> Node:
    """They keep clear of the tray of this screen, and of those in the `worlds` of its parts."""
    messages = [("warning", game.trouble)] if game.trouble else []
    messages += [(notice.icon, notice.message) for notice in game.notices]
    if messages and not under_panel and (spot := notice_spot(worlds)):
        # It hides all of the line that is there.
        width, height = (int(length / single(Viewport).scale) for length in spot[2:])
        slim = {"padding": (8, 1), "gap": 6, "width": width, "justify": "centre"}
        strut = node("hud_gap", width=0, height=max(24, min(36, height)) - 2)
        lines = [
            node("notice", strut, icon(name), text("note", sentence(words)), **slim)
            for name, words in messages
        ]
        cards = (
            spot[0],
            spot[1] + spot[3],
            spot[2],
            single(Viewport).height,
        )
        below = Floating((spot[0] + spot[2] // 2, spot[1], 0, 0), above=False, clear_of=(*_in_use(), cards))
        return node("centred", column(below, lines, align="centre", gap=2))
    shown = [
        node("notice", icon(name, "big_icon"), text("prose", sentence(words))) for name, words in messages
    ]
    if not shown:
        return node("centred")
    trays = [_below_board()]
    for world in worlds:
        with world:
            trays.append(_below_board())
    viewport = single(Viewport)
    bottom = viewport.height - round(viewport.scale * (6 if under_panel else 6 + max(trays)))
    place = Floating((viewport.width // 2, bottom, 0, 0), clear_of=tuple(_in_use()))
    return node("centred", column(place, shown, align="centre"))


def notice_spot(worlds: Sequence[World] = ()) -> Rect | None:
    """Where a battle wants its messages. The halves of a split screen share one place."""
    for _, (_, at, size) in esper.get_components(NoticeSpot, Position, Size):
        return at.x, at.y, size.width, size.height
    for world in worlds[:-1]:
        with world:
            spot = notice_spot()
        return spot and (0, spot[1], single(Viewport).width, spot[3])
    return None


def _in_use() -> list[Rect]:
    """What a message is likely to be about: a menu's content, or what is pointed at and selected."""
    if not board_is_open():
        # The title counts less, as only the second rectangle has it.
        body = [*(found.rect for found in controls() if not hidden_by(found.entity)), *_rects_of(Scroll)]
        return [around(rects) for rects in (body, [*body, *_rects_of(Caption)]) if rects]
    unit, cursor, pointed = selected(), single(Selection).cursor, control_for(single(Focus).control)
    tiles = [*(unit.tiles if unit else ()), *([cursor] if cursor else ())]
    return [*(rect_of(single(Camera), tile) for tile in tiles), *([pointed.rect] if pointed else ())]


def _rects_of(kind: type) -> list[Rect]:
    """The top panel's widgets that have this component, and are in sight."""
    return [
        (at.x, at.y, size.width, size.height)
        for entity, (widget, at, size) in esper.get_components(Widget, Position, Size)
        if widget.layer == single(Focus).layer and esper.has_component(entity, kind) and not hidden_by(entity)
    ]


def _below_board() -> int:
    """The height of the tray, with all that lies on top of it."""
    (_, top, _, height), viewport = single(Camera).area, single(Viewport)
    return max(TRAY, round((viewport.height - top - height) / viewport.scale)) if board_is_open() else TRAY


def tooltip() -> Node:
    found = control_for(single(Focus).control)
    if found is None or not (found.control.refusal or found.control.tooltip):
        return node("centred")
    about, refusal = found.control.tooltip, found.control.refusal
    tip = node(
        "tooltip",
        Floating(found.rect),
        about and tip_lines(about),
        refusal and row(icon("warning"), text("note", sentence(refusal)), gap=6),
    )
    return node("centred", tip)
