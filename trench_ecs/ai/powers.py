"""Skills and powers in a match with abilities. The likeliest aims are judged by their previews."""

from collections.abc import Iterator
from typing import NamedTuple

from components import (
    ActionPoints,
    Entity,
    Harm,
    Headquarters,
    Health,
    Impact,
    Mend,
    Purse,
    Skill,
    Summon,
    Tile,
    UseExtraSkill,
    UsePower,
    UseSkill,
    View,
)
from systems.combat.queries import has_shot_left
from systems.queries.board import is_unit
from systems.queries.refusals import why_not
from systems.queries.sides import allies, are_enemies, winners
from systems.queries.turns import has_used
from systems.rules.preview import preview
from systems.skills.checks import why_not_skill
from systems.skills.effects import skill_impacts
from systems.skills.queries import extra_skills, powers, skill_of, why_not_ready
from trench_ecs.ai.skills import LEAST, aims_of, best_shot, forecast_points, harm_points, touched_by
from trench_ecs.ai.survey import Survey
from trench_ecs.ai.valuation import UNIT, VICTORY

Use = UseSkill | UseExtraSkill | UsePower
PREVIEWS = 3
"""How many aims of one skill are played on a copy."""
LEAST_IF_SCARCE = UNIT // 8
"""A skill with charges, or one that spends a counter, is kept unless it gains more."""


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
    view = survey.view
    yield from ((one, id) for one, id in powers(view, survey.player) if not why_not_ready(view, one, id))
    for unit in survey.army:
        ids = ("", *extra_skills(view, unit))
        yield from (
            (unit, id) for id in ids if skill_of(view, unit, id) and not why_not_skill(view, unit.tile, id)
        )


def _best_chance(survey: Survey, holder: Entity, id: str) -> Chance | None:
    view, skill = survey.view, skill_of(survey.view, holder, id)
    assert skill
    forecasts = {aim: skill_impacts(view, holder, aim, None, id) for aim in aims_of(survey, holder, id)}

    def promise(aim: Tile) -> tuple[int, int]:
        """An effect that only a preview can judge is tried on those who are worth most."""
        stakes = (survey.valuation.standing(one) for one in _units_in(forecasts[aim]))
        return forecast_points(survey, holder, forecasts[aim], id), sum(stakes)

    best = None
    for aim in sorted(forecasts, key=promise, reverse=True)[:PREVIEWS]:
        if why_not(view, use := _use(holder, id, aim)):
            continue
        lasting = [one for one in forecasts[aim] if not isinstance(one.effect, Harm | Mend | Summon)]
        after = preview(view, use).after
        lasting = [one for one in lasting if not one.target or one.target.uid in after.entities]
        gain = _change(survey, after) + forecast_points(survey, holder, lasting, id)
        if gain > (best.gain if best else _least(skill)):
            best = Chance(gain, use, {holder.tile, *touched_by(forecasts[aim])})
    return best


def _use(holder: Entity, id: str, aim: Tile) -> Use:
    if not is_unit(holder):
        return UsePower(holder.tile, id, aim)
    return UseExtraSkill(holder.tile, aim, id) if id else UseSkill(holder.tile, aim)


def _least(skill: Skill) -> int:
    return LEAST_IF_SCARCE if skill.charges or skill.spends else LEAST


def _units_in(forecast: list[Impact]) -> set[Entity]:
    return {one.target for one in forecast if one.target and is_unit(one.target)}


def _change(survey: Survey, after: View) -> int:
    """Points for what differs afterwards: HP, who is there and on whose side, gold, and shots to come."""
    view, player = survey.view, survey.player
    if after.outcome:
        return VICTORY if player in winners(after) else -VICTORY
    before, now = ({one.uid: one for one in then.occupants.values()} for then in (view, after))
    points = survey.valuation.gold(after.players[player][Purse].gold - view.players[player][Purse].gold)
    for uid in before.keys() | now.keys():
        old, new = before.get(uid), now.get(uid)
        if old and new and _kind(old) == _kind(new):
            points += _wound(survey, old, old[Health].current - new[Health].current)
            if old.owner == player and old.get(ActionPoints) != new.get(ActionPoints):
                points += _shot(Survey(after, survey.weights, player), new) - _shot(survey, old)
            continue
        if old:
            points += _wound(survey, old, old[Health].current)
        if new and is_unit(new):
            points += survey.valuation.standing(new) * (1 if new.owner in allies(view, player) else -1)
    return points


def _kind(thing: Entity) -> tuple[object, ...]:
    return thing.owner, thing.prefab, thing[Health].max


def _wound(survey: Survey, thing: Entity, lost: int) -> int:
    """Points for its losing this much HP. Less than none is healing."""
    sign = 1 if are_enemies(survey.view, survey.player, thing.owner) else -1
    if lost > 0 and sign > 0:
        return harm_points(survey, thing, lost)
    if Headquarters in thing:
        return sign * survey.weights.defence * lost // thing[Health].max
    return sign * survey.valuation.loss(thing, lost)


def _shot(survey: Survey, unit: Entity) -> int:
    can_fire = has_shot_left(unit) and not has_used(unit[ActionPoints], "attack")
    return best_shot(survey, unit) if can_fire else 0
