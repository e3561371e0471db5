"""When a skill does more than a shot. Each is judged by its forecast, one kind of effect at a time."""

from collections.abc import Iterable, Iterator

from components import (
    Advance,
    Afflict,
    Boost,
    Cloud,
    Conditions,
    Entity,
    Forbid,
    Harm,
    Headquarters,
    Health,
    Mend,
    Push,
    Release,
    Reshape,
    Reveal,
    Skill,
    Summon,
    Tile,
    UseSkill,
    View,
    Weapon,
)
from systems.combat.queries import cover, damage, targets
from systems.movement.threats import striking_distance
from systems.queries.board import distance, is_unit
from systems.queries.grid import PLAIN, grid, neighbours
from systems.queries.making import make
from systems.queries.memo import per_view
from systems.queries.modifiers import stats
from systems.queries.sides import allies, are_enemies, enemies_of
from systems.queries.sight import sight
from systems.queries.walking import path, walks_of
from systems.skills.checks import why_not_skill
from systems.skills.effects import Impact, skill_impacts
from systems.skills.queries import can_target, has_morale, skill_id, skill_of, skill_range, skill_targets
from trench_ecs.ai.bonuses import for_unit
from trench_ecs.ai.smoke import by_their_lines, is_only_smoke, screen_points
from trench_ecs.ai.survey import Survey
from trench_ecs.ai.terms import judge_tiles
from trench_ecs.ai.valuation import UNIT, VICTORY

LIFE = 3
"""Turns that a unit in a fight is expected to last. A condition is worth its share of them."""
LEAST = UNIT // 50
"""A skill that gains no more than this is kept for later."""


def skill_uses(survey: Survey) -> list[UseSkill]:
    """The skills that are better than their users' shots, as many as do not get in each other's way."""
    view, found = survey.view, []
    for unit in survey.army:
        aims = aims_of(survey, unit) if has_morale(view, unit) and unit.tile not in view.zones else []
        if aims and why_not_skill(view, unit.tile) is None:
            forecasts = {aim: skill_impacts(view, unit, aim) for aim in aims}
            points = {aim: forecast_points(survey, unit, forecast) for aim, forecast in forecasts.items()}
            aim = max(points, key=points.__getitem__)
            if points[aim] > LEAST and (gain := points[aim] - best_shot(survey, unit)) > LEAST:
                found.append((gain, UseSkill(unit.tile, aim), touched_by(forecasts[aim])))
    uses, touched = [], set[Tile]()
    for _, use, tiles in sorted(found, key=lambda one: -one[0]):
        if touched.isdisjoint(tiles):
            uses.append(use)
            touched |= tiles
    return uses


def touched_by(forecast: list[Impact]) -> set[Tile]:
    return {
        tile for hit in forecast for tile in (hit.path if isinstance(hit.effect, Reveal) else (hit.tile,))
    }


def aims_of(survey: Survey, unit: Entity, id: str = "") -> list[Tile]:
    """The targets that are worth a forecast. A skill for any tile has too many to try them all."""
    view, here, skill = survey.view, unit.tile, skill_of(survey.view, unit, id)
    assert skill
    if skill.target in ("self", "reserve"):
        return skill_targets(view, unit, None, id)
    (x, y), reach = here, skill_range(view, unit, skill) + distance(here, unit.tiles[-1])
    aims: Iterable[Tile]
    if skill.target in ("enemy", "friend"):
        side, friendly = allies(view, survey.player), skill.target == "friend"
        aims = (tile for tile, there in view.occupants.items() if (there.owner in side) == friendly)
    elif is_only_smoke(view, skill) and len(unit.tiles) == 1:
        aims = by_their_lines(survey, _spots(survey, unit, skill, id), skill.size)
    else:
        aims = _spots(survey, unit, skill, id)
    near = sorted(aim for aim in aims if abs(aim[0] - x) + abs(aim[1] - y) <= reach)
    return [aim for aim in near if can_target(view, unit, skill, here, aim)]


def _spots(survey: Survey, unit: Entity, skill: Skill, id: str) -> set[Tile]:
    """The goals, the way to the nearest enemies, and the like."""
    here, reach = unit.tile, skill_range(survey.view, unit, skill)
    spots = {here, *survey.goals, *_best_landing(survey, unit, skill)}
    if skill.target == "free":
        spots.update(near for tile in unit.tiles for near in neighbours(tile))
    for enemy in sorted(survey.enemies, key=lambda enemy: distance(here, enemy.tile))[:4]:
        spots.update(path(here, enemy.tile)[: reach + 1][-2:])
    if id and survey.army:
        spots.add(max(survey.army, key=lambda friend: friend[Health].max - friend[Health].current).tile)
    return spots


def _best_landing(survey: Survey, unit: Entity, skill: Skill) -> Iterator[Tile]:
    for effect in skill.effects:
        if isinstance(effect, Advance) and is_unit(unit):
            tiles = walks_of(survey.view, unit, unit.tile, effect.movement).costs
            if points := judge_tiles(survey, unit, tiles):
                yield max(points, key=points.__getitem__)


def best_shot(survey: Survey, unit: Entity, view: View | None = None) -> int:
    """Points for its best plain shot, here or in another position."""
    view = view or survey.view
    shots = targets(view, unit) if Weapon in unit else []
    return max(
        (harm_points(survey, view.occupants[tile], damage(view, unit, tile)) for tile in shots), default=0
    )


def harm_points(survey: Survey, victim: Entity, amount: int) -> int:
    """Points for taking HP from anyone. For a friend they are below 0."""
    hp = victim[Health].current
    if not are_enemies(survey.view, survey.player, victim.owner):
        return -survey.valuation.loss(victim, amount)
    worth = survey.prize(victim, hp)
    if Headquarters in victim:
        return VICTORY if amount >= hp and worth else worth * amount // hp
    return worth if amount >= hp else worth * (100 - survey.weights.kill) * amount // (100 * hp)


def forecast_points(survey: Survey, unit: Entity, forecast: list[Impact], id: str = "") -> int:
    view, skill = survey.view, skill_id(survey.view, unit, id)
    harm: dict[Entity, int] = {}
    smoke, others = set(), []
    for impact in forecast:
        effect = impact.effect
        if isinstance(effect, Harm) and impact.target:
            harm[impact.target] = harm.get(impact.target, 0) + impact.amount
            continue
        if isinstance(effect, Release):
            cloud = view.rules.prefabs[effect.cloud][Cloud]
            if cloud.blocks_sight:
                smoke.add(impact.tile)
            if not cloud.damage:
                continue
        others.append(impact)
    dead = {victim for victim, amount in harm.items() if amount >= victim[Health].current}
    points = sum(_impact(survey, unit, impact, skill) for impact in others if impact.target not in dead)
    points += sum(harm_points(survey, *hit) for hit in harm.items())
    return points + screen_points(survey, smoke) if smoke else points


def _impact(survey: Survey, unit: Entity, impact: Impact, skill: str) -> int:
    """An effect of an unknown kind is worth nothing."""
    view, valuation, effect, target = survey.view, survey.valuation, impact.effect, impact.target or unit
    sign = -1 if are_enemies(view, survey.player, target.owner) else 1
    match effect:
        case Mend():
            return -sign * valuation.loss(target, -impact.amount)
        case Afflict() | Boost() | Forbid() if _has_condition(target, skill) or not is_fighting(
            survey, target
        ):
            return 0
        case Forbid() if "attack" in effect.actions:
            return -sign * valuation.wound(stats(view, target).damage * min(effect.turns, LIFE))
        case Boost():
            return (
                sign * for_unit(view, valuation, target, effect.modifiers) * min(effect.turns, LIFE) // LIFE
            )
        case Afflict():
            changed = (
                sign * for_unit(view, valuation, target, effect.modifiers) * min(effect.turns, LIFE) // LIFE
            )
            return changed + harm_points(survey, target, effect.damage * effect.turns)
        case Push() if impact.path and is_unit(target):
            lost = cover(view, impact.tile, target) - cover(view, impact.path[-1], target)
            off_flag = any(impact.tile in f.tiles and impact.path[-1] not in f.tiles for f in view.flags)
            return -sign * (survey.weights.stats.cover * lost // LIFE + survey.flag_worth * off_flag)
        case Advance():
            points = judge_tiles(survey, unit, (unit.tile, impact.path[-1]))
            return points[impact.path[-1]] - points[unit.tile]
        case Summon():
            return valuation.fresh(make(view.rules, effect.unit, 0, impact.tile))
        case Reveal():
            return survey.weights.stats.sight // 2 * len(set(impact.path) - sight(view, survey.player))
        case Release() if there := view.occupants.get(impact.tile):
            burn = view.rules.prefabs[effect.cloud][Cloud].damage
            return 0 if Headquarters in there or not burn else harm_points(survey, there, burn) // 2
        case Reshape() if impact.tile not in view.occupants and _is_their_way(survey, unit, impact.tile):
            new = view.rules.terrain.get(effect.terrain, PLAIN)
            slower = new.move_cost - grid(view).ground[impact.tile].move_cost
            return survey.weights.stats.movement * slower // LIFE
    return 0


def is_fighting(survey: Survey, unit: Entity) -> bool:
    """Whether it could hit an enemy in its next turn, or be hit by one."""
    return _is_fighting(survey.view, survey.player, unit)


@per_view
def _is_fighting(view: View, player: int, unit: Entity) -> bool:
    sides = [player] if are_enemies(view, player, unit.owner) else enemies_of(view, player)
    reach, foes = striking_distance(view, unit), (foe for foe in view.units if foe.owner in sides)
    return any(distance(unit.tile, foe.tile) <= max(reach, striking_distance(view, foe)) for foe in foes)


def _has_condition(unit: Entity, skill: str) -> bool:
    return Conditions in unit and any(condition.skill == skill for condition in unit[Conditions].active)


def _is_their_way(survey: Survey, unit: Entity, tile: Tile) -> bool:
    """Whether the tile is between the unit and an enemy who is about to come."""
    return any(
        distance(tile, e.tile) < distance(unit.tile, e.tile) <= striking_distance(survey.view, e)
        for e in survey.enemies
    )
