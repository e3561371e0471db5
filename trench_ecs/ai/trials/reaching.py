"""Walking to where a skill reaches. The skill is tried from the best such tile."""

from collections.abc import Iterator, Mapping

from components import ActionPoints, Entity, Health, Position, Skill, Tile
from systems.movement.queries import destinations
from systems.queries.board import distance, distance_to, nearest_tile
from systems.queries.modifiers import stats
from systems.queries.turns import during, has_used
from systems.skills.queries import (
    can_target,
    extra_skills,
    skill_ap,
    skill_id,
    skill_of,
    skill_range,
    why_not_ready,
)
from trench_ecs.ai.survey import Survey
from trench_ecs.ai.trials.copies import use_of
from trench_ecs.ai.trials.judging import gain
from trench_ecs.ai.trials.merits import has_plain_skill
from trench_ecs.ai.trials.notebook import notebook
from trench_ecs.ai.valuation import UNIT, weapon_of

TARGETS = 2
"""On how many a skill is tried."""
MOST = 5 * UNIT
"""A post is not worth the whole match, as the skill may yet fail."""


def reaching(survey: Survey, unit: Entity, points: Mapping[Tile, int]) -> Iterator[tuple[Tile, int]]:
    """For each tile, the best that a skill could do from it, beyond a plain shot."""
    view, best = survey.view, dict[Tile, int]()
    own = skill_id(view, unit) and not has_plain_skill(view.rules, view.rules.prefabs[unit.prefab])
    for id in [""] * bool(own) + extra_skills(view, unit):
        skill = skill_of(view, unit, id)
        if not skill or skill.target in ("free", "reserve") or why_not_ready(view, unit, id):
            continue
        if ActionPoints in unit and (skill.free or not has_used(unit[ActionPoints], "attack")):
            for tile, worth in _uses(survey, unit, id, skill, points):
                best[tile] = max(worth, best.get(tile, 0))
    yield from best.items()


def _uses(
    survey: Survey, unit: Entity, id: str, skill: Skill, points: Mapping[Tile, int]
) -> Iterator[tuple[Tile, int]]:
    view, spare = survey.view, unit[ActionPoints].left - skill_ap(unit, skill)
    costs = {unit.tile: 0} | destinations(view, unit)
    tiles = [tile for tile in points if costs.get(tile, 0) <= spare and tile not in view.zones]
    shot = survey.valuation.wound(stats(view, unit).damage) if weapon_of(unit) and not skill.free else 0
    reach, tries = skill.size if skill.target == "self" else skill_range(view, unit, skill), 0
    for target in _targets(survey, unit, skill) if reach else ():
        near = [tile for tile in tiles if distance_to(tile, target) <= reach]
        aims = {tile: tile if skill.target == "self" else nearest_tile(target, tile) for tile in near}
        if not (posts := [tile for tile in near if can_target(view, unit, skill, tile, aims[tile])]):
            continue
        there = unit.having(Position(*max(posts, key=points.__getitem__)))
        before = during(view.having(there), "attack")
        if after := notebook(survey).posts.after(before, use_of(there, id, aims[there.tile])):
            worth = min(MOST, gain(survey, before, after, unit) - shot)
            yield from ((tile, worth) for tile in posts)
        if (tries := tries + 1) == TARGETS:
            return


def _targets(survey: Survey, unit: Entity, skill: Skill) -> list[Entity]:
    """The most hurt friends, or the nearest enemies and then their HQ."""
    view = survey.view
    if skill.target == "friend":
        friends = [one for one in survey.army if one is not unit and one.tile not in view.zones]
        return sorted(friends, key=lambda one: one[Health].current - one[Health].max)
    hqs = [hq for _, hq in sorted(view.hqs.items()) if hq.tile in survey.goals]
    return sorted(survey.foes, key=lambda one: distance(unit.tile, one.tile)) + hqs
