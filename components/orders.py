"""Screen components for orders that take more than one command, and for what is drawn to explain a plan."""

from dataclasses import dataclass, field

from components.base import Tile, record
from components.commands import Command
from components.match import Turn
from components.view import View
from components.widgets import Colour

Point = tuple[float, float]
"""A place on the board, in tiles."""
Contact = tuple[int, str]
"""An enemy's uid, and how it matters: `seen` or `near`."""


@record
class PlannedShot:
    """An attack that waits for its unit to arrive, or for the Attack phase."""

    origin: Tile
    post: Tile
    """The tile that it is fired from."""
    target: int


@dataclass(slots=True)
class March:
    """A walk of several turns."""

    goal: Tile
    origin: Tile
    hp: int
    contacts: frozenset[Contact]
    """The enemies that are no news. Any other halts it."""


@dataclass(slots=True)
class StandingOrders:
    """What the players at this screen have ordered ahead, by the unit's uid. No match or save has it."""

    shots: dict[int, PlannedShot] = field(default_factory=dict)
    marches: dict[int, March] = field(default_factory=dict)
    marched: set[int] = field(default_factory=set)
    """Those whose stretch of this turn has been sent."""
    halfway: dict[int, View] = field(default_factory=dict)
    """The view between a walk and its shot, which undo and redo pass over."""
    held: tuple[Command, Turn] | None = None
    """The end of a phase or turn, put off until the orders have been carried out."""
    sent: tuple[Command, View] | None = None
    """The last command that was sent for them, and the view that it was meant for."""


@record
class Line:
    """A line over the board, in tiles, with an arrowhead."""

    points: tuple[Point, ...]
    colour: Colour
    dashed: bool = False
    width: float = 2
    """In dots."""
    gap: float = 0
    """How far it keeps from both of its ends."""


@record
class Lines:
    lines: tuple[Line, ...]


@record
class Tag:
    """A number on a small plate."""

    at: Point
    """The middle of the plate. A unit's danger goes to the bottom right corner of this tile."""
    number: int
    style: str
    """`danger`, `deadly`, `turns`, or for a tile `ground` or `deadly_ground`."""


@record
class Tags:
    tags: tuple[Tag, ...]
