"""Components of the screen that show what has happened: the last turn's traces, and the log."""

from components.base import record
from components.orders import Point


@record
class Trail:
    """The way that a unit went, in its team's colour."""

    points: tuple[Point, ...]
    player: int


@record
class Tracer:
    """An arrow from an attacker to what it hit, in the attacker's colour."""

    start: Point
    end: Point
    player: int = 0
    loud: bool = True
    """Whether it concerns the viewer's side."""


@record
class AreaHit:
    """The area of an attack or a power, in its user's colour."""

    tiles: frozenset[tuple[int, int]]
    player: int
    loud: bool = True


@record
class Ghost:
    """A unit that was destroyed."""

    prefab: str
    player: int
    at: Point
    side: float = 1
    fell_at: Point | None = None
    """Where it died, if it had to make way for another."""


@record
class Label:
    """A few words, in the colour of the team that they are about."""

    text: str
    at: Point
    player: int
    loud: bool = True
    """Harm that concerns the viewer's side is dark on pale paper. All else is pale on a dark ground."""
    about: Point | None = None
    """What its corner points at."""


@record
class Traces:
    """What a turn has left on the board."""

    trails: tuple[Trail, ...] = ()
    ghosts: tuple[Ghost, ...] = ()
    tracers: tuple[Tracer, ...] = ()
    labels: tuple[Label, ...] = ()
    blasts: tuple[AreaHit, ...] = ()
    raised: bool = False
    """Whether it shows the labels, which lie over the scenery, or else all that lies below the units."""


@record
class Paged:
    """A list that is too long to lay out whole. The wheel over it asks for this action, with its notches."""

    action: str
