"""Buildings: terrain that a side can own."""

from components import ChangeTerrain
from components import buildings as records
from components.buildings import MatchBuilding, TakeBuildings
from systems.buildings.queries import building_state
from systems.buildings.system import BuildingSystem
from systems.feature import Feature, Reaction
from systems.hooks import MATCH_STATE
from systems.queries.lasting import has_abilities

FEATURE = Feature(
    "buildings",
    records,
    BuildingSystem,
    needed=has_abilities,
    reactions=[Reaction("after", ChangeTerrain, lambda step: [MatchBuilding(step.at)])],
    turn_end={41: TakeBuildings},
    answers=[MATCH_STATE.by(building_state)],
    display=f"{__name__}.display",
)
