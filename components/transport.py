"""Transport: units that ride in others."""

from typing import Literal

from components.base import State, Tile, record
from components.bonuses import TraitId
from components.effects import Effect, Several, UnitEffect, Whom
from components.events import Local
from components.steps import Consequence


@record
class Load(UnitEffect):
    """Takes units off the board and into the user. If that falls and does not unload, they are lost."""

    effect: Literal["load"]
    """Names the effect."""
    capacity: Several = 1
    """How many the user holds. A unit that carries others cannot be loaded."""
    on: Whom = "other_friends"
    """Whom it touches."""
    trait: TraitId | None = None
    """Only units with this trait."""


@record
class Unload(Effect):
    """Puts the user's passengers, who have kept their field slots, on the area's nearest free tiles."""

    effect: Literal["unload"]
    """Names the effect."""


@record
class Carried(State):
    """It rides in the unit with this uid, and has no `Position`."""

    by: int
    seat: int = 0
    """Lower ones get off first."""


@record
class Embark(Consequence):
    """Put a unit into another."""

    unit: int
    carrier: int
    capacity: int


@record
class Disembark(Consequence):
    """Put a passenger on a tile, if there is room."""

    unit: int
    at: Tile


@record
class LosePassengers(Consequence):
    """Remove those whose carrier is gone."""


@record
class Embarked(Local):
    """A unit has left this tile, to ride in another."""

    uid: int
    prefab: str
    player: int
    at: Tile
    event: Literal["embarked"] = "embarked"


@record
class Disembarked(Local):
    """A passenger is back on the board."""

    uid: int
    prefab: str
    player: int
    at: Tile
    event: Literal["disembarked"] = "disembarked"
