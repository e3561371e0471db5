"""The scenario format: a position, and commands to play from it."""

from typing import Annotated, Any

from annotated_types import Interval

from components import Phase, Tile, record
from components.base import Amount, Few, Positive, Ref

VERSION = 1
"""The newest format that this game reads."""

Seat = Annotated[int, Interval(ge=0, le=3)]
Seed = Annotated[int, Interval(ge=-(2**63), le=2**63 - 1)]
UnitId = Annotated[str, Ref("unit")]


@record
class Placement:
    """A unit on the board."""

    prefab: UnitId
    player: Seat
    at: Tile
    hp: Positive | None = None
    ap: Few | None = None
    level: Positive = 1


@record
class Scenario:
    """What is left out is as at the start of a match."""

    ruleset: Annotated[str, Ref("ruleset")]
    version: Positive = 1
    map: Annotated[str, Ref("map")] | None = None
    seed: Seed = 0
    round: Positive = 1
    player: Seat = 0
    phase: Phase | None = None
    gold: tuple[Amount, ...] | None = None
    hq: tuple[Positive, ...] | None = None
    offers: tuple[UnitId | None, ...] | None = None
    units: tuple[Placement, ...] = ()
    trenches: tuple[Tile, ...] = ()
    remains: tuple[Tile, ...] = ()
    commands: tuple[Any, ...] = ()
