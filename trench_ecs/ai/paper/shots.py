"""What simple abilities add to a shot: a splash, return fire, a second move."""

from collections.abc import Iterable

from components import Entity, Health, Impact, Notice, Occasion, Pay, Refresh, Tile
from systems.abilities.queries import listeners, placed
from systems.combat.queries import damage
from systems.effects.queries import impacts
from systems.effects.questions import all_hold
from systems.queries.holders import use_of
from systems.queries.modifiers import stats
from trench_ecs.ai.paper.simple import is_simple
from trench_ecs.ai.skills import forecast_points
from trench_ecs.ai.survey import Survey


def reckoned(survey: Survey, unit: Entity, aim: Tile, notices: Iterable[Notice]) -> int:
    """Points beyond the plain damage. `unit` stands where it would fire from."""
    view, target, points = survey.view, survey.view.occupants[aim], 0
    harm, hp = damage(view, view.entities[unit.uid], aim), target[Health].current
    for notice in notices:
        if notice.trigger == "attacked" and harm >= hp:
            continue
        actor, other = (unit, target) if notice.subject.uid == unit.uid else (target, unit)
        for held, _, user in listeners(view, notice):
            ability, now = held.ability, Occasion(view, held.source, actor, actor.tile, actor.tile, (), other)
            is_ready = is_simple(view.rules, ability) and not use_of(user, held.key).wait
            if is_ready and all_hold(ability.if_, ability.unless, now) and (there := placed(ability, now)):
                hits = [hit for effect in ability.effects for hit in impacts(effect, there)]
                # The shot itself is all that a target needs which it destroys.
                hits = [hit for hit in hits if harm < hp or hit.tile not in target.tiles]
                worth = forecast_points(survey, actor, hits) + sum(_more(survey, unit, hit) for hit in hits)
                # Several shots may fell it together, so each answers for its share of the fall.
                points += worth * min(harm, hp) // hp if notice.trigger == "destroyed" else worth
    return points


def _more(survey: Survey, unit: Entity, hit: Impact) -> int:
    """What the forecast of a plain skill has no need to know."""
    effect, is_own = hit.effect, hit.target is not None and hit.target.owner == unit.owner
    if isinstance(effect, Pay):
        return survey.valuation.gold(hit.amount) * (1 if is_own else -1)
    if isinstance(effect, Refresh) and effect.again and is_own:
        shot = survey.valuation.wound(stats(survey.view, survey.view.entities[unit.uid]).damage)
        return shot // 4 if effect.again == "move" else shot
    return 0
