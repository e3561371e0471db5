"""The changes that only effects make: to what a unit is, whose it is and where, and to purses and ground."""

from typing import Literal

from components.base import Tile, record
from components.events import Local, Private
from components.steps import Consequence


@record
class ChangeKind(Consequence):
    """Make a unit one of another prefab, if that fits where it stands."""

    unit: int
    prefab: str


@record
class ChangeOwner(Consequence):
    """Give a unit to another player."""

    unit: int
    player: int


@record
class Remove(Consequence):
    """Take a unit, a cloud or a trench off the board. It is nobody's kill."""

    target: int


@record
class Restore(Consequence):
    """Change a unit's action points and morale, and let it act again."""

    unit: int
    ap: int = 0
    morale: int = 0
    again: str | None = None


@record
class Relocate(Consequence):
    """Put a unit or a cloud on a tile, if there is room. With a `partner`, the two change places."""

    target: int
    to: Tile
    partner: int | None = None


@record
class ChangeGold(Consequence):
    """Add to a purse, or take from it."""

    player: int
    gold: int


@record
class EndConditions(Consequence):
    """Take from a unit what these players have caused."""

    unit: int
    players: frozenset[int]


@record
class MakeTrench(Consequence):
    """Dig a trench on a tile, with no spade."""

    at: Tile


@record
class Transformed(Local):
    """A unit has become another kind. `prefab` is the new one."""

    uid: int
    prefab: str
    player: int
    at: Tile
    was: str
    event: Literal["transformed"] = "transformed"


@record
class Converted(Local):
    """A unit has changed sides. `player` is its new owner."""

    uid: int
    prefab: str
    player: int
    at: Tile
    was: int
    event: Literal["converted"] = "converted"


@record
class Removed(Local):
    """A unit, a cloud or a trench has left the board."""

    uid: int
    prefab: str
    player: int | None
    at: Tile
    event: Literal["removed"] = "removed"


@record
class Refreshed(Local):
    """A unit's action points, morale or actions have changed."""

    uid: int
    prefab: str
    player: int
    at: Tile
    event: Literal["refreshed"] = "refreshed"


@record
class Relocated(Local):
    """A unit or a cloud has come to this tile with no path."""

    uid: int
    prefab: str
    player: int
    at: Tile
    event: Literal["relocated"] = "relocated"


@record
class GoldChanged(Private):
    """An effect or a skill's price has changed a purse by this much."""

    player: int
    gold: int
    event: Literal["gold_changed"] = "gold_changed"


@record
class TrenchMade(Local):
    """An effect has dug a trench."""

    uid: int
    at: Tile
    event: Literal["trench_made"] = "trench_made"
