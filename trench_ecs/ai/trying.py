"""What abilities add to a plan."""

from collections.abc import Iterable, Mapping, Sequence

from components import Command, Entity, Tile
from systems.queries.lasting import has_abilities
from trench_ecs.ai.powers import previewed_uses
from trench_ecs.ai.skills import skill_uses
from trench_ecs.ai.survey import Survey


def first_uses(survey: Survey) -> Sequence[Command]:
    """What to do before the rest of the phase is planned."""
    if has_abilities(survey.view.rules):
        return previewed_uses(survey)
    return skill_uses(survey) if survey.view.turn.phase == "attack" else ()


def post_bonuses(survey: Survey, unit: Entity, points: Mapping[Tile, int]) -> Iterable[tuple[Tile, int]]:
    """What abilities add to these tiles, which the terms have judged, as places for the unit."""
    return ()


def shot_bonus(survey: Survey, unit: Entity, post: Tile, aim: Tile) -> int:
    """What abilities add to the plain damage of this shot."""
    return 0
