"""Changes to the ground."""

from typing import Literal

from components.base import Tile, record
from components.events import Local
from components.steps import Consequence


@record
class ShellHit(Consequence):
    """A shell hits a tile, which wears down its trench."""

    at: Tile


@record
class ChangeTerrain(Consequence):
    at: Tile
    terrain: str


@record
class TerrainChanged(Local):
    at: Tile
    terrain: str
    event: Literal["terrain_changed"] = "terrain_changed"


@record
class TrenchCollapsed(Local):
    uid: int
    at: Tile
    event: Literal["trench_collapsed"] = "trench_collapsed"
