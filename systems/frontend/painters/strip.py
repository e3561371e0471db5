"""The strip of numbers along the bottom of a tile. Its lengths are in tiles, and whole pixels."""

from collections.abc import Iterator
from typing import NamedTuple

from components.screen import Camera
from components.widgets import Colour
from systems.frontend.camera import lens_of
from systems.frontend.graphics.quads import Quad, ink
from systems.frontend.painters.board import letters
from systems.frontend.resources import Resources
from systems.world import single

HEIGHT, TYPE_SIZE = 9 / 32, 0.29
SMALLEST_TYPE = 8
"""In pixels."""
PADDING = 5
"""The fewest pixels that two plates need besides their digits."""
Box = tuple[float, float, float]
"""A plate's left, top and width."""


class Strip(NamedTuple):
    """Its measures at the present zoom."""

    pixel: float
    size: int
    """Of the type, in pixels."""
    height: float
    digit: float
    badge_size: int
    badge_digit: float
    """The danger's type may be a little smaller than that of the HP."""

    @property
    def holds_two(self) -> bool:
        """Whether two numbers of three digits fit side by side."""
        return 3 * (self.digit + self.badge_digit) + PADDING * self.pixel < 1 + self.pixel / 2

    def snap(self, length: float) -> float:
        return round(length / self.pixel) * self.pixel

    def badge_width(self, digits: int) -> float:
        return digits * self.badge_digit + 2 * self.pixel * max(1, self.badge_size // 8)

    def number(
        self, number: int, box: Box, colour: Colour, resources: Resources, is_badge: bool = False
    ) -> Iterator[Quad]:
        """In the middle of a plate."""
        size, digit = (self.badge_size, self.badge_digit) if is_badge else (self.size, self.digit)
        left, top, width = box
        pen = self.snap(left + (width - len(str(number)) * digit) / 2)
        baseline = self.snap(top + self.height / 2 + size * self.pixel * 0.32)
        return letters(str(number), size, (pen, baseline), self.pixel, ink(colour), resources)


def strip_now(resources: Resources) -> Strip:
    """With the largest type in which HP and danger share a tile."""
    tile, width = lens_of(single(Camera)).tile, resources.gallery.typeface.width
    largest = max(1, round(max(TYPE_SIZE * tile, min(SMALLEST_TYPE, tile / 3))))
    # On a large tile the plates' ends grow too.
    room = tile + 0.5 - max(PADDING, 0.45 * tile - 11)
    pairs = (
        (size, small)
        for size in range(largest, SMALLEST_TYPE, -1)
        for small in range(size, max(size - 3, SMALLEST_TYPE - 1), -1)
        if width("000", size, True) + width("000", small, True) < room
    )
    size, small = next(pairs, (min(largest, SMALLEST_TYPE),) * 2)
    height, digit, badge_digit = (
        max(size, round(HEIGHT * tile)),
        width("0", size, True),
        width("0", small, True),
    )
    return Strip(1 / tile, size, height / tile, digit / tile, small, badge_digit / tile)
