"""Moving and digging."""

from typing import Literal

from components.base import Few, Reach, Tile, record
from components.commands import Command
from components.events import Event, Local
from components.steps import Consequence, Signal


@record
class SprintRules:
    """Moving further than a unit's range."""

    tiles: Reach
    """How much further."""
    ap_factor: Few
    """How many times a move's action points it costs."""


@record
class Move(Command):
    """Walk the unit to a tile."""

    unit: Tile
    to: Tile
    do: Literal["move"] = "move"


@record
class Dig(Command):
    """Dig a trench under the unit."""

    unit: Tile
    do: Literal["dig"] = "dig"


@record
class Walk(Consequence):
    """A unit follows a path, as far as it is free."""

    unit: int
    path: tuple[Tile, ...]


@record
class Shove(Consequence):
    """Like `Walk`, but against its will: it collects nothing and draws no fire. `path` begins at its tile."""

    unit: int
    path: tuple[Tile, ...]


@record
class Arrive(Signal):
    """A unit has ended a move."""

    unit: int


@record
class Crossed(Signal):
    """A unit has entered these tiles, on foot or pushed. For a big unit, they are its corner's."""

    unit: int
    tiles: tuple[Tile, ...]


@record
class Moved(Event):
    """A unit has gone along a path."""

    uid: int
    prefab: str
    player: int
    path: tuple[Tile, ...]
    """Every tile from the old one to the new one."""
    halted: bool = False
    """Whether it ran into something hidden, and stopped short."""
    pushed: bool = False
    event: Literal["moved"] = "moved"


@record
class Dug(Local):
    """A unit has dug a trench."""

    uid: int
    prefab: str
    player: int
    at: Tile
    event: Literal["dug"] = "dug"
