"""Components of the ground and of what lies on it: terrain, flags and clouds."""

from typing import Annotated

from annotated_types import Interval

from components.base import Amount, Percent, Ref, Stat, State, Tile, record

TerrainId = Annotated[str, Ref("terrain")]


@record
class Terrain(Stat):
    """What the ground does. A ruleset with `terrain` off heeds only `passable`."""

    move_cost: Annotated[int, Interval(ge=1, le=100)] = 1
    """Movement that it takes to step onto it."""
    cover: Percent = 0
    """The share of damage that it stops, in percent."""
    passable: bool = True
    """Whether a unit can be on it. If not, it is a hole in the board."""
    diggable: bool = True
    """Whether a trench can be dug in it."""
    blocks_sight: bool = False
    """Whether it stops sight and direct fire across it."""
    crushed_to: TerrainId | None = None
    """What a vehicle leaves of it."""
    conceals: bool = False
    """Whether, under fog, it is seen only from the next tile, or by a `reveal`."""


@record
class Flag(Stat):
    """It is taken by standing on it, and wears down enemy HQs."""


@record
class Area(State):
    """The tiles of something that has no regular shape, sorted."""

    tiles: tuple[Tile, ...]


@record
class Cloud(Stat):
    """It hangs over a tile for a time."""

    blocks_sight: bool = False
    """Whether it stops sight and direct fire across it."""
    damage: Amount = 0
    """HP that a unit of any side loses by ending its turn in it."""


@record
class Timer(State):
    """The entity is gone when its owner has begun this many more turns."""

    turns: int


@record
class Revealed(State):
    """Tiles that the owner sees with nobody near."""

    tiles: tuple[Tile, ...]
