"""Buildings: terrain that a side can own."""

from typing import Literal

from components.base import Stat, Tile, record
from components.bonuses import TraitId
from components.events import Public
from components.steps import Consequence


@record
class Building(Stat):
    """Each tile of this terrain is taken by ending a turn on it. Its `Abilities` then work for the owner."""

    taken_by: tuple[TraitId, ...] | None = None
    """Only units with one of these traits take it."""


@record
class TakeBuildings(Consequence):
    """Give a player the buildings that its units stand on."""

    player: int


@record
class MatchBuilding(Consequence):
    """Put up or pull down the building on a tile whose terrain may have changed."""

    at: Tile


@record
class BuildingTaken(Public):
    """A building has a new owner."""

    uid: int
    prefab: str
    player: int
    at: Tile
    event: Literal["building_taken"] = "building_taken"
