"""Overwatch: a unit in a trench fires once in the enemy's turn."""

from collections.abc import Callable
from typing import Literal

from components.base import Percent, State, Tile, add_field, record
from components.combat import WeaponRules
from components.events import Local
from components.steps import Consequence

overwatch_percent: Callable[[WeaponRules], int] = add_field(
    WeaponRules, "overwatch", Percent, 0, "Its damage on overwatch, in percent. At 0 it keeps no watch."
)


@record
class Watching(State):
    """It is on overwatch, and has not fired yet."""


@record
class StandWatch(Consequence):
    """Put those of a player's units on overwatch that qualify."""

    player: int


@record
class StandDown(Consequence):
    """End the overwatch of a player's units."""

    player: int


@record
class TriggerOverwatch(Consequence):
    """A unit has ended a move where overwatch may catch it."""

    unit: int


@record
class WatchFire(Consequence):
    """A unit on overwatch fires."""

    watcher: int
    target: int


@record
class WatchBegan(Local):
    """A unit has gone on overwatch."""

    uid: int
    prefab: str
    player: int
    at: Tile
    event: Literal["watch_began"] = "watch_began"
