"""What a plan asks of the army in one turn."""

from collections.abc import Mapping
from typing import NamedTuple

from components import Tile


class Goal(NamedTuple):
    """Where a unit is to go."""

    tiles: tuple[Tile, ...]
    within: int
    """How near to one of the tiles is near enough."""
    pull: int
    """Points for each step towards there, for a typical unit."""


class Stance(NamedTuple):
    goals: Mapping[int, Goal]
    """By the unit's uid."""
    caution: int = 60
    """How much its own losses count against the enemy's, in percent."""
    siege: int = 7500
    """Points for all the HP of an enemy HQ."""
    flag: int = 500
    """Points for taking a flag."""
