"""Scroll bars, and cutting off what has been scrolled out of sight."""

from collections.abc import Iterable, Iterator

from components.screen import Viewport
from components.scrolling import Clipped, Scrolling
from systems.frontend.graphics.quads import Quad, ink
from systems.frontend.resources import Resources
from systems.world import single


def paint_scroll_bar(entity: int, scrolling: Scrolling, resources: Resources) -> Iterator[Quad]:
    (x, y, width, height), (top, length) = scrolling.bar, scrolling.thumb
    line, inks = max(1, round(single(Viewport).scale)), resources.theme.inks
    yield Quad(None, x, y, width, height, ink(inks.backdrop))
    yield Quad(None, x + line, top + line, width - 2 * line, length - 2 * line, ink(inks.gold, light=0.7))
    yield Quad(None, x + line, top + line, width - 3 * line, length - 3 * line, ink(inks.gold))


def clipped(quads: Iterable[Quad], clip: Clipped) -> Iterator[Quad]:
    """A quad that is turned cannot be cut, so it shows only while all of it does."""
    for quad in quads:
        top, bottom = max(quad.y, clip.top), min(quad.y + quad.height, clip.bottom)
        if (top, bottom) == (quad.y, quad.y + quad.height):
            yield quad
        elif top < bottom and not quad.angle:
            left, upper, right, lower = quad.crop
            start, end = (upper + (lower - upper) * (y - quad.y) / quad.height for y in (top, bottom))
            yield quad._replace(y=top, height=bottom - top, crop=(left, start, right, end))
