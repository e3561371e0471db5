"""Skills and powers in a match with abilities. The likeliest aims are played on a copy, and judged."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from components import Boost, Entity, Entrench, Impact, Release, Reshape, Reveal, Skill, Tile, View
from systems.combat.queries import cover
from systems.queries.board import distance, field_army, is_unit
from systems.queries.sides import are_enemies
from systems.queries.turns import has_left
from systems.skills.checks import why_not_skill
from systems.skills.effects import skill_impacts
from systems.skills.queries import (
    can_target,
    extra_skills,
    has_morale,
    powers,
    skill_id,
    skill_of,
    skill_range,
    why_not_ready,
)
from trench_ecs.ai.skills import LEAST, LIFE, aims_of, best_shot, forecast_points, is_fighting, touched_by
from trench_ecs.ai.survey import Survey
from trench_ecs.ai.trials.copies import Use, use_of
from trench_ecs.ai.trials.judging import gain
from trench_ecs.ai.trials.merits import plain_skills
from trench_ecs.ai.trials.notebook import notebook
from trench_ecs.ai.trials.shots import answers_to, needs_trial
from trench_ecs.ai.trials.traps import trap_points, visits
from trench_ecs.ai.valuation import UNIT

AIMS = 3
"""How many aims of one skill are played on a copy."""
HOLDERS = 2
"""How many of the buildings that have the same power try it."""

Forecast = list[Impact]


class Chance(NamedTuple):
    gain: int
    use: Use
    tiles: set[Tile]
    """Its user's, and those that it touches."""


def previewed_uses(survey: Survey) -> list[Use]:
    """The uses that show a plain gain, as many as do not get in each other's way."""
    chances = [chance for holder, id in _ready(survey) if (chance := _best_chance(survey, holder, id))]
    uses, touched = [], set[Tile]()
    for chance in sorted(chances, key=lambda chance: -chance.gain):
        if touched.isdisjoint(chance.tiles):
            uses.append(chance.use)
            touched |= chance.tiles
    return uses


def _ready(survey: Survey) -> Iterator[tuple[Entity, str]]:
    view, tried = survey.view, Counter[str]()

    def from_the_goal(power: tuple[Entity, str]) -> int:
        return distance(power[0].tile, survey.goals[0]) if survey.goals else 0

    for holder, id in sorted(powers(view, survey.player), key=from_the_goal):
        if (
            tried[id] < HOLDERS
            and not why_not_ready(view, holder, id)
            and not _comes_late(survey, holder, id)
        ):
            tried[id] += 1
            yield holder, id
    for unit in survey.army:
        ids = [""] * (view.turn.phase == "attack" or skill_id(view, unit) not in plain_skills(view.rules))
        for id in ids * has_morale(view, unit) + extra_skills(view, unit):
            if not why_not_skill(view, unit.tile, id):
                yield unit, id


def _comes_late(survey: Survey, holder: Entity, id: str) -> bool:
    """Whether it would speed up an army that has made its moves in this open turn."""
    view, skill = survey.view, skill_of(survey.view, holder, id)
    if not (skill and skill.spends and "open" in view.ruleset.phases and view.turn.phase == "attack"):
        return False
    boosts = (one for one in skill.effects if isinstance(one, Boost) and one.on == "friend")
    return any(one.stat == "movement" for boost in boosts for one in boost.modifiers)


def _best_chance(survey: Survey, holder: Entity, id: str) -> Chance | None:
    view, skill = survey.view, skill_of(survey.view, holder, id)
    assert skill
    is_plain = is_unit(holder) and skill_id(view, holder, id) in plain_skills(view.rules)
    aims = aims_of(survey, holder, id) + ([] if is_plain else _on_their_way(survey, holder, skill))
    forecasts = {aim: found for aim in aims if (found := skill_impacts(view, holder, aim, None, id))}
    points = {aim: forecast_points(survey, holder, forecast, id) for aim, forecast in forecasts.items()}

    def promise(aim: Tile) -> tuple[int, int, int, int]:
        """What only a trial can judge is tried on those who are worth most, or where the enemy will come."""
        visit = None if is_plain else visits(view, survey.player).get(aim)
        stakes = sum(survey.valuation.standing(one) for one in _touched(forecasts[aim]) if is_unit(one))
        ahead = -min((distance(aim, goal) for goal in survey.goals), default=0)
        return points[aim], stakes, visit.chance if visit else 0, ahead

    best = None
    for aim in sorted(forecasts, key=promise, reverse=True)[:AIMS]:
        use, forecast, least = (
            use_of(holder, id, aim),
            forecasts[aim],
            best.gain if best else _least(survey, skill),
        )
        if is_plain and not _is_answered(survey, holder, forecast):
            worth = points[aim] - best_shot(survey, holder) if points[aim] > least else 0
        elif after := notebook(survey).uses.after(view, use):
            # What is done to the ground pays later, so no position shows it yet.
            ground = [one for one in forecast if isinstance(one.effect, Release | Reshape | Reveal)]
            worth = gain(survey, view, after) + forecast_points(survey, holder, ground, id)
            worth += trap_points(survey, after) if ground else 0
            worth += _readied(survey, holder, skill, after) if skill.free and is_unit(holder) else 0
        else:
            continue
        if worth > least:
            best = Chance(worth, use, {holder.tile, *touched_by(forecast)})
    return best


def _readied(survey: Survey, unit: Entity, skill: Skill, after: View) -> int:
    """Points for what a free action adds to its user's coming shot, and to the cover of those who fight."""
    view, now, points = survey.view, after.entities.get(unit.uid), 0
    if any(isinstance(one, Boost) for one in skill.effects) and now and has_left(after, now, "attack"):
        points += best_shot(survey, now, after) - best_shot(survey, unit)
    if any(isinstance(one, Entrench) for one in skill.effects):
        fighters = (one for one in survey.army if is_fighting(survey, one))
        gained = sum(cover(after, one.tile, one) - cover(view, one.tile, one) for one in fighters)
        points += survey.weights.stats.cover * gained // LIFE
    return points


def _on_their_way(survey: Survey, holder: Entity, skill: Skill) -> list[Tile]:
    """The likeliest tiles in reach on which an enemy may step, for a skill that leaves something there."""
    view, here = survey.view, holder.tile
    if not any(isinstance(effect, Release) for effect in skill.effects):
        return []
    likely, reach = visits(view, survey.player), skill_range(view, holder, skill)
    near = sorted((tile for tile in likely if distance(here, tile) <= reach), key=lambda t: -likely[t].chance)
    return [tile for tile in near[: 2 * AIMS] if can_target(view, holder, skill, here, tile)]


def _is_answered(survey: Survey, user: Entity, forecast: Forecast) -> bool:
    view = survey.view
    victims = (one for one in _touched(forecast) if are_enemies(view, user.owner, one.owner))
    answers = [one for victim in victims for one in answers_to(view, user, victim)]
    return needs_trial(view, answers) or any(one.when in ("attacked", "destroyed") for one in answers)


def _touched(forecast: Forecast) -> list[Entity]:
    return list(dict.fromkeys(one.target for one in forecast if one.target and one.target.tiles))


def _least(survey: Survey, skill: Skill) -> int:
    """What can be used only so often is kept for a better moment."""
    if skill.spends and skill.shape == "board":
        # It is for the whole army, so it waits until a good part of that is in the fight.
        return UNIT * max(3, len(field_army(survey.view, survey.player))) // 24
    return UNIT // 8 if skill.spends else UNIT // 16 if skill.charges else LEAST
