"""Maps: rows of characters, a legend, and where the players start."""

from typing import Annotated, ClassVar

from annotated_types import Interval, Len

from components.base import Amount, Definition, Few, Positive, Reach, Ref, Tile, record
from components.ground import TerrainId

Seat = Annotated[int, Interval(ge=0, le=3)]


@record
class Ground:
    """What a character in a map's rows stands for."""

    terrain: Annotated[dict[TerrainId, Positive], Len(1)]
    """Terrain ids with weights. The match's seed draws one for each tile."""
    zone: Seat | None = None
    """The player whose spawn zone this is."""
    flag: Few | None = None
    """Tiles with the same number make up one flag, in a ruleset that has flags."""
    trench: bool = False
    """Whether it starts with a trench, in a ruleset that has trenches."""


@record
class Side:
    """Where one player starts."""

    hq: Tile
    """The top left tile of the HQ."""
    spawn: Annotated[tuple[Tile, ...], Len(1)] | None = None
    """The tiles on which bought units appear, in order. Without it: the whole zone, from the front."""
    home_column: Reach | None = None
    """The column from which the depth of a trench is counted. Without it: the HQ's outer column."""
    team: Seat | None = None
    """Players with the same number are allies. Without it, the player is alone."""
    gold: Amount | None = None
    """Starting gold, in place of the ruleset's."""


@record
class Placement:
    """A unit on the board."""

    prefab: Annotated[str, Ref("unit")]
    """What it is."""
    player: Seat
    """Whose it is."""
    at: Tile
    """Where it stands."""
    hp: Positive | None = None
    """Its HP, if not full."""
    ap: Few | None = None
    """Its action points, if not full."""
    level: Positive = 1
    """Its level."""
    stars: Positive = 1
    """Its stars."""
    morale: Amount = 0
    """Its morale."""


@record
class Map(Definition):
    """A board."""

    KINDS: ClassVar = ("map",)

    id: str
    rows: Annotated[tuple[Annotated[str, Len(1, 128)], ...], Len(1, 128)]
    """The tiles, a character each, from the top. A space is a hole."""
    legend: dict[Annotated[str, Len(1, 1)], Ground]
    """What each character stands for."""
    sides: Annotated[tuple[Side, ...], Len(2, 4)]
    """One entry for each player."""
    name: str = ""
    """What players see."""
    units: tuple[Placement, ...] = ()
    """The units that the players start with."""
