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
    """Give a tile another terrain."""

    at: Tile
    terrain: str


@record
class TerrainChanged(Local):
    """A tile has another terrain."""

    at: Tile
    terrain: str
    event: Literal["terrain_changed"] = "terrain_changed"


@record
class TrenchCollapsed(Local):
    """A trench is gone."""

    uid: int
    at: Tile
    event: Literal["trench_collapsed"] = "trench_collapsed"
