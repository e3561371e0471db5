"""The scenario format: a position, and commands to play from it."""

from typing import Annotated, Any

from annotated_types import Interval

from components import Map, Phase, Placement, Tile, record
from components.base import Amount, Positive, Ref
from components.maps import Seat

VERSION = 5
"""The newest that this game reads.

2 added `commanders`, 3 `handicaps` and `bans`, 4 a map's `look`, and 5 a unit's name, kit and perks.
"""

Seed = Annotated[int, Interval(ge=-(2**63), le=2**63 - 1)]
Handicap = Annotated[int, Interval(ge=50, le=200)]
UnitId = Annotated[str, Ref("unit")]
DoctrineIds = tuple[Annotated[str, Ref("doctrine")], ...]


@record
class Scenario:
    """What is left out is as at the start of a match."""

    ruleset: Annotated[str, Ref("ruleset")]
    version: Positive = 1
    map: Annotated[str, Ref("map")] | Map | None = None
    seed: Seed = 0
    round: Positive = 1
    player: Seat = 0
    phase: Phase | None = None
    gold: tuple[Amount, ...] | None = None
    hq: tuple[Positive, ...] | None = None
    offers: tuple[UnitId | None, ...] | None = None
    units: tuple[Placement, ...] | None = None
    trenches: tuple[Tile, ...] | None = None
    remains: tuple[Tile, ...] = ()
    fog: bool = False
    teams: tuple[Seat | None, ...] | None = None
    flags: tuple[Seat | None, ...] | None = None
    """The owner of each flag, in the order of the state's list."""
    doctrines: tuple[DoctrineIds, ...] | None = None
    """What each player has adopted."""
    doctrine_offers: DoctrineIds | None = None
    commands: tuple[Any, ...] = ()
    commanders: tuple[Annotated[str, Ref("commander")] | None, ...] | None = None
    """Each player's. They take part only in a ruleset with `commanders`."""
    handicaps: tuple[Handicap, ...] | None = None
    """For each player, the percentage of the usual starting gold and income."""
    bans: tuple[str, ...] = ()
    """The units and doctrines that nobody is offered."""


def carried_in(unit: Placement) -> tuple[str, ...]:
    """The ids of its perks and its kit, each once."""
    return tuple(dict.fromkeys((*unit.perks, *unit.carries)))
