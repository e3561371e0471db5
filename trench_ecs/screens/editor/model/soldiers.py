"""Finding and changing one unit of a draft: one that is there at the start, or a reinforcement."""

from dataclasses import replace

from components import Placement, Tile
from components.goals import Newcomer
from trench_ecs.screens.editor.model.draft import Draft
from trench_ecs.screens.editor.model.placing import newcomers
from trench_ecs.screens.editor.model.plan import changed

Unit = Placement | Newcomer


def unit_at(draft: Draft, tile: Tile, round: int = 0) -> Unit | None:
    """The one that the board shows there, with the reinforcements of this round on top."""
    standing = next((unit for unit in draft.units if unit.at == tile), None)
    for wave, coming in newcomers(draft.plan, round).get(tile, ()):
        return coming if wave.round == round or standing is None else standing
    return standing


def with_unit(draft: Draft, round: int, new: Unit) -> Draft:
    """It takes the place of the `unit_at` its tile."""
    if isinstance(new, Placement):
        return replace(draft, units=tuple(new if unit.at == new.at else unit for unit in draft.units))
    assert draft.plan
    own, old = newcomers(draft.plan, round)[new.at][0]
    grown = replace(own, units=tuple(new if unit is old else unit for unit in own.units))
    waves = tuple(grown if wave is own else wave for wave in draft.plan.mission.waves)
    return replace(draft, plan=changed(draft.plan, waves=waves))
