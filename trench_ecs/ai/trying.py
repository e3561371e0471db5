"""What abilities add to a plan. The package `trials` finds that out by playing them on copies."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from components import Command, Entity, Position, Tile
from systems.queries.lasting import has_abilities
from trench_ecs.ai.paper.places import auras, footing
from trench_ecs.ai.powers import previewed_uses
from trench_ecs.ai.skills import skill_uses
from trench_ecs.ai.survey import Survey
from trench_ecs.ai.trials.merits import on_trial
from trench_ecs.ai.trials.notebook import notebook
from trench_ecs.ai.trials.posts import drift, surroundings
from trench_ecs.ai.trials.reaching import reaching
from trench_ecs.ai.trials.rides import best_ride, fetching
from trench_ecs.ai.trials.shots import shot_gain

REASONS = auras, footing, surroundings, drift, reaching, fetching
"""What abilities can make of a tile."""


def first_uses(survey: Survey) -> Sequence[Command]:
    """What to do before the rest of the phase is planned."""
    is_moving = survey.view.turn.phase == "move"
    if has_abilities(survey.view.rules):
        return previewed_uses(survey) or (best_ride(survey) if is_moving else ())
    return () if is_moving else skill_uses(survey)


def post_bonuses(survey: Survey, unit: Entity, points: Mapping[Tile, int]) -> Iterable[tuple[Tile, int]]:
    """What abilities add to these tiles, which the terms have judged, as places for the unit."""
    if not has_abilities(survey.view.rules):
        return reaching(survey, unit, points) if unit.prefab in on_trial(survey.view.rules) else ()
    bonuses, expected = Counter[Tile](), notebook(survey).expected
    for reason in REASONS:
        for tile, more in reason(survey, unit, points):
            bonuses[tile] += more
    # All move at once, so the next units must reckon with where this one is going, and not where it is.
    taken = {one.tile for one in expected.values()}
    free = (tile for tile in points if tile not in taken)
    best = max(free, key=lambda tile: points[tile] + bonuses[tile], default=unit.tile)
    expected[unit.uid] = unit.having(Position(*best))
    return bonuses.items()


def shot_bonus(survey: Survey, unit: Entity, post: Tile, aim: Tile) -> int:
    """What abilities add to the plain damage of this shot."""
    return shot_gain(survey, unit, post, aim)
