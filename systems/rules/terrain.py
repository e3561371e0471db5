"""Changes to the ground: new terrain, and trenches that shells cave in."""

import esper

from components import Board, ChangeTerrain, Pound, TerrainChanged, Trench, TrenchCollapsed
from systems.queries.grid import PLAIN
from systems.rules.agenda import Consequences, RuleSystem, resolves
from systems.rules.truth import look, number_of, the_match
from systems.world import change


class TerrainSystem(RuleSystem):
    """Replaces the board, which is never changed in place."""

    @resolves(ChangeTerrain)
    def change_terrain(self, step: ChangeTerrain) -> Consequences:
        view, (x, y) = look(), step.at
        if step.at in view.occupants and not view.rules.terrain.get(step.terrain, PLAIN).passable:
            return
        rows = list(view.board.terrain)
        rows[y] = (*rows[y][:x], step.terrain, *rows[y][x + 1 :])
        esper.add_component(the_match(), Board(tuple(rows)))
        yield TerrainChanged(step.at, step.terrain)

    @resolves(Pound)
    def pound(self, step: Pound) -> Consequences:
        entity = look().trenches.get(step.at)
        if entity is None or (trench := entity[Trench]).collapses_at is None:
            return
        if trench.hits + 1 < trench.collapses_at:
            change(number_of(entity), Trench, hits=trench.hits + 1)
            return
        esper.delete_entity(number_of(entity), immediate=True)
        yield TrenchCollapsed(entity.uid, step.at)
        if trench.rubble:
            yield ChangeTerrain(step.at, trench.rubble)
