"""Components of widgets that scroll. They exist only in a screen world."""

from components.base import record


@record
class Scroll:
    """A column that may be made lower than its content, which then scrolls."""

    name: str
    """Tells it from the others of its panel."""


@record
class Scrolling:
    """How a `Scroll` stands while its content is too high. Lengths are in pixels."""

    name: str
    offset: int
    most: int
    bar: tuple[int, int, int, int]
    """The left, top, width and height of its scroll bar."""

    @property
    def thumb(self) -> tuple[int, int]:
        """The top and height of the bar's handle."""
        _, top, width, height = self.bar
        length = min(height, max(2 * width, height * height // (height + self.most)))
        return top + (height - length) * self.offset // self.most, length


@record
class Clipped:
    """Only what lies between these two rows of pixels is drawn, or can be pointed at."""

    top: int
    bottom: int
