"""The rules of buildings."""

from components import Area, BuildingTaken, Notice, Owner
from components.buildings import MatchBuilding, TakeBuildings
from systems.buildings.queries import MOST_BUILDINGS, building_for, buildings, buildings_to_take
from systems.rules.agenda import Consequences, RuleSystem, resolves
from systems.rules.mutations import spawn
from systems.rules.snapshots import number_of, snapshot
from systems.world import delete, put


class BuildingSystem(RuleSystem):
    """Keeps an entity on each tile whose terrain is a `Building`, and hands it to whoever stands there."""

    @resolves(TakeBuildings)
    def take_buildings(self, step: TakeBuildings) -> Consequences:
        for building, unit in buildings_to_take(snapshot(), step.player):
            put(number_of(building), Owner(step.player))
            yield BuildingTaken(building.uid, building.prefab, step.player, building.tile)
            yield from (Notice("captured", building, unit), Notice("captured", unit, building))

    @resolves(MatchBuilding)
    def match_building(self, step: MatchBuilding) -> None:
        view = snapshot()
        old, wanted = buildings(view).get(step.at), building_for(view, step.at)
        if old and old.prefab == wanted:
            return
        if old:
            delete(number_of(old))
        if wanted and len(buildings(view)) < MOST_BUILDINGS:
            spawn(wanted, step.at, None, Area((step.at,)))
