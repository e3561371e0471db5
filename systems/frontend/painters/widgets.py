"""Widgets as quads, in pixels."""

import math
from collections.abc import Iterator
from itertools import pairwise

import esper

from components import Owner, Position, Size
from components.inputs import Focus, Pointer
from components.screen import Caption, Control, Fill, Image, Plot, TypedLine, Viewport, Widget
from components.widgets import Bar, Frame, Slider, Text
from systems.frontend.graphics.quads import MIRRORED, PLAIN, Cel, Quad, Tint, ink
from systems.frontend.graphics.typeface import LINE_HEIGHT
from systems.frontend.interface.layout import SHARE
from systems.frontend.resources import Resources
from systems.world import single

NORMAL, HOVER, PRESSED, DISABLED = range(4)
ZOOM = 2
"""Screen units for each pixel of a frame's picture."""
BORDER = 1 / 6
BASELINE = 0.95
DIMMED = 0.5
SELECTED = 0.4


def paint_frame(entity: int, frame: Frame, resources: Resources) -> Iterator[Quad]:
    x, y, width, height = _rect(entity)
    if frame.fill:
        yield Quad(None, x, y, width, height, ink(frame.fill, frame.opacity / 100))
    if frame.image:
        cel = Cel(frame.image, _state(entity) % resources.gallery.frames(frame.image), _team(entity))
        side = resources.gallery.size(frame.image)[1] * max(1, int(ZOOM * single(Viewport).scale + 0.25))
        for left, across, u0, u1 in _slices(x, width, side):
            for top, down, v0, v1 in _slices(y, height, side):
                yield Quad(cel, left, top, across, down, (1, 1, 1, frame.opacity / 100), (u0, v0, u1, v1))


def paint_focus(entity: int, control: Control, resources: Resources) -> Iterator[Quad]:
    """A ring shows where the keys have walked to, and which field takes typing."""
    focus = single(Focus)
    wanted = focus.editing or (focus.control if focus.by_keys else None)
    if control.action == wanted and esper.component_for_entity(entity, Widget).layer == focus.layer:
        x, y, width, height = _rect(entity)
        line = max(1, round(ZOOM * single(Viewport).scale))
        for top in (y - line, y + height):
            yield Quad(None, x, top, width, line, ink(resources.theme.inks.text))
        for left in (x - line, x + width):
            yield Quad(None, left, y, line, height, ink(resources.theme.inks.text))


def paint_caption(entity: int, caption: Caption, resources: Resources) -> Iterator[Quad]:
    x, y, width, height = _rect(entity)
    style, typeface = esper.try_component(entity, Text) or Text(), resources.gallery.typeface
    team = _team(entity)
    tint = ink(caption.colour if team is None else resources.shades(team)[0], _opacity(entity))
    leading = caption.size * LINE_HEIGHT
    top = y + (height - leading * len(caption.lines)) / 2
    for row, line in enumerate(caption.lines):
        pen = x + (width - typeface.width(line, caption.size, style.bold)) * SHARE[style.align] // 1
        baseline = round(top + row * leading + caption.size * BASELINE)
        for glyph, left, rise, across, down, coloured in typeface.line(line, caption.size, style.bold).stamps:
            shade = (1, 1, 1, tint[3]) if coloured else tint
            yield Quad(glyph, pen + round(left), baseline + rise, across, down, shade)


def paint_caret(entity: int, line: TypedLine, resources: Resources) -> Iterator[Quad]:
    """The selection, and the caret at one end of it."""
    if line.caret is None:
        return
    x, y, _, height = _rect(entity)
    caption, style = esper.component_for_entity(entity, Caption), esper.component_for_entity(entity, Text)
    shown, gold = (
        resources.gallery.typeface.line(caption.lines[0], caption.size, style.bold),
        resources.theme.inks.gold,
    )
    at, anchor = line.caret.at - caption.first, line.caret.anchor - caption.first
    for left, right in shown.stretches(min(at, anchor), max(at, anchor)):
        yield Quad(None, x + round(left), y, round(right) - round(left), height, ink(gold, SELECTED))
    yield Quad(
        None, x + round(shown.caret_at(at)), y, max(1, round(single(Viewport).scale)), height, ink(gold)
    )


def paint_image(entity: int, image: Image, resources: Resources) -> Iterator[Quad]:
    x, y, width, height = _rect(entity)
    across, down = resources.gallery.size(image.picture) if image.frame is None else (1, 1)
    scale = min(width / across, height / down)
    across, down = round(across * scale), round(down * scale)
    cel = Cel(image.picture, image.frame, _team(entity), image.bust)
    quad = Quad(
        cel, x + (width - across) // 2, y + (height - down) // 2, across, down, (1, 1, 1, _opacity(entity))
    )
    yield quad._replace(crop=MIRRORED) if image.left else quad


def paint_bar(entity: int, bar: Bar, resources: Resources) -> Iterator[Quad]:
    x, y, width, height = _rect(entity)
    share, team = (esper.try_component(entity, Fill) or Fill(0)).share, _team(entity)
    slider = esper.try_component(entity, Slider)
    knob = height
    if slider:
        y, height = y + height // 4, height // 2
    line = max(1, round(single(Viewport).scale * ZOOM))
    colour = bar.colour if team is None else resources.shades(team)[1]
    filled = round((width - 2 * line) * min(1, max(0, share)))
    yield Quad(None, x, y, width, height, ink(bar.trough))
    yield Quad(None, x + line, y + line, filled, height - 2 * line, ink(colour))
    yield Quad(None, x + line, y + line, filled, line, ink((255, 255, 255), 0.3))
    if slider:
        yield Quad(Cel(slider.knob), x + round((width - knob) * share), y - knob // 4, knob, knob, PLAIN)


def paint_plot(entity: int, plot: Plot, resources: Resources) -> Iterator[Quad]:
    x, y, width, height = _rect(entity)
    thick = 3 * single(Viewport).scale
    for share in (0, 0.25, 0.5, 0.75, 1):
        yield Quad(None, x, y + round((height - 1) * share), width, 1, ink(resources.theme.inks.text, 0.15))
    for team, line in enumerate(plot.lines):
        light, mid, _ = resources.shades(team)
        points = [(x + across * width, y + (1 - up) * height) for across, up in line]
        yield from (_stroke(start, end, thick, ink(mid)) for start, end in pairwise(points))
        # Squares and diamonds, so that the lines differ in more than colour.
        for px, py in points:
            yield Quad(
                None, px - thick, py - thick, 2 * thick, 2 * thick, ink(light), angle=team * math.pi / 4
            )


def _stroke(start: tuple[float, float], end: tuple[float, float], thick: float, tint: Tint) -> Quad:
    length, angle = math.dist(start, end), math.atan2(end[1] - start[1], end[0] - start[0])
    x, y = (start[0] + end[0] - length) / 2, (start[1] + end[1] - thick) / 2
    return Quad(None, x, y, length, thick, tint, angle=angle)


def _slices(start: int, length: int, side: int) -> Iterator[tuple[float, float, float, float]]:
    """One axis of a nine-slice: start, length and crop of the border, the repeats, and the other border."""
    border, repeat = min(round(side * BORDER), length // 2), side - 2 * round(side * BORDER)
    yield start, border, 0, border / side
    for offset in range(border, length - border, max(1, repeat)):
        part = min(repeat, length - border - offset)
        yield start + offset, part, BORDER, BORDER + part / side
    yield start + length - border, border, 1 - border / side, 1


def _state(entity: int) -> int:
    control, widget = esper.try_component(entity, Control), esper.component_for_entity(entity, Widget)
    if widget.dim:
        return DISABLED
    focus = single(Focus)
    if control is None or control.action != focus.control or widget.layer != focus.layer:
        return NORMAL
    return PRESSED if single(Pointer).pressed == control.action else HOVER


def _rect(entity: int) -> tuple[int, int, int, int]:
    position, size = esper.component_for_entity(entity, Position), esper.component_for_entity(entity, Size)
    return position.x, position.y, size.width, size.height


def _team(entity: int) -> int | None:
    owner = esper.try_component(entity, Owner)
    return owner.player if owner else None


def _opacity(entity: int) -> float:
    return DIMMED if esper.component_for_entity(entity, Widget).dim else 1
