"""For modders: the components of the entity under the pointer, as the screen world has them."""

from dataclasses import fields, is_dataclass
from pathlib import PurePosixPath
from typing import Any

import esper

from components import Position
from components.inputs import Focus, Selection
from components.screen import Camera, Drawn, Floating, Layer, Pose, Situation, Viewport
from systems.frontend.camera import rect_of
from systems.frontend.handlers.controls import control_for
from systems.frontend.interface.fitting import is_small, leaves, room
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import row, text
from systems.frontend.resources import Resources
from systems.frontend.screen_world import parts_of
from systems.queries.words import phrase
from systems.world import single

LONGEST = 110
WIDTH, TOP = 460, 78


def inspector() -> Node:
    """It keeps to the side of the screen that the pointer is not on."""
    entity, cursor = _pointed_at(), single(Selection).cursor
    lines = (
        [text("faded", phrase("inspector.nothing"))]
        if entity is None
        else [
            row(text("gold", kind.__name__, width=104), text("note", _described(part), grow=1), align="start")
            for kind, part in parts_of(entity).items()
            if kind not in (Drawn, Pose)
        ]
    )
    on_left = cursor is not None and cursor[0] >= single(Camera).board[0] / 2
    viewport, found = single(Viewport), control_for(single(Focus).control)
    width, top = min(WIDTH, room()[0] // 2 - 16), 0 if is_small() else TOP
    shown, *rest = leaves(lines, width - 24, room()[1] - top - 70, 2, single(Resources))
    subject = found.rect if found else cursor and rect_of(single(Camera), cursor)
    corner = 0 if on_left else viewport.width, round(top * viewport.scale), 0, 0
    sheet = node(
        "tooltip",
        Floating(corner, above=False, clear_of=(subject,) if subject else ()),
        text("heading", phrase("inspector.title")),
        shown,
        bool(rest) and text("aside", phrase("forecast.more", count=sum(map(len, rest)))),
        width=width,
        align="stretch",
    )
    return node("centred", sheet)


def _pointed_at() -> int | None:
    """The topmost of a button, a unit, remains, a trench and a tile."""
    if found := control_for(single(Focus).control):
        return found.entity
    situation, tile = single(Situation), single(Selection).cursor
    if situation.shown and tile in situation.shown.occupants:
        return situation.entities[situation.shown.occupants[tile].uid]
    lying = [
        (drawn.layer, entity)
        for entity, (position, drawn) in esper.get_components(Position, Drawn)
        if position.tile == tile and drawn.layer != Layer.INTERFACE
    ]
    return max(lying)[1] if lying else None


def _described(part: Any) -> str:
    values = {field.name: getattr(part, field.name) for field in fields(part)}
    words = ", ".join(f"{name} {_short(value)}" for name, value in values.items() if value is not None)
    return words if len(words) <= LONGEST else words[: LONGEST - 1] + "…"


def _short(value: object) -> str:
    if isinstance(value, tuple):
        return (
            _short(value[0])
            if value and isinstance(value[0], str) and "/" in value[0]
            else str(list(map(_short, value))).replace("'", "")
        )
    if is_dataclass(value):
        return f"({_described(value)})"
    return PurePosixPath(value).name if isinstance(value, str) else str(value)
