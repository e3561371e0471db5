"""Screen components for what a unit wears on the board, and for showing that in the field manual."""

from components.base import record


@record
class Sign:
    """A small icon that takes the next free place on a unit's edge."""

    picture: str
    """One of the theme's pictures."""
    frame: int = 0
    backing: tuple[str, int] | None = None
    """A picture and frame that lie under it."""


@record
class Signs:
    """The signs of a unit or HQ, the most important first."""

    signs: tuple[Sign, ...]


@record
class Sample:
    """A widget that shows a scrap of a board, drawn by the board's own painters."""

    things: tuple[tuple[object, ...], ...]
    """The components of each entity, from back to front."""
    tiles: int = 1
    """How many tiles wide it is. It is one tile high."""
