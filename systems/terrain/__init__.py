"""Ground that shells and vehicles change."""

from components import Attack, Crossed
from components import terrain as records
from systems.feature import Feature, Reaction
from systems.terrain.system import TerrainSystem, crush, shell_the_target

FEATURE = Feature(
    "terrain",
    records,
    TerrainSystem,
    reactions=[Reaction("after", Attack, shell_the_target, order=10), Reaction("after", Crossed, crush)],
    display=f"{__name__}.display",
)
