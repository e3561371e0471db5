"""What a shot sets off: return fire, a blast, a push, a promotion. It is fired on a copy to find out."""

from collections.abc import Iterator
from dataclasses import replace

from components import (
    Ability,
    Attack,
    Carried,
    Entity,
    Health,
    Notice,
    Position,
    Revealed,
    Tile,
    View,
    Weapon,
)
from systems.abilities.queries import listeners
from systems.combat.queries import damage, weapon_rules
from systems.effects.queries import name_of_effect
from systems.effects.questions import gap
from systems.hiding.queries import is_hiding
from systems.queries.board import distance_to
from systems.queries.holders import surprises
from systems.queries.memo import per_view
from systems.queries.modifiers import stats
from systems.queries.turns import during
from trench_ecs.ai.paper.shots import reckoned
from trench_ecs.ai.paper.simple import is_simple
from trench_ecs.ai.survey import Survey
from trench_ecs.ai.trials.copies import scene
from trench_ecs.ai.trials.judging import gain, wound
from trench_ecs.ai.trials.notebook import notebook

MARGIN = 3
"""How far beyond the areas of the answers units are kept on the copy, for pushes, auras and chains."""


def shot_gain(survey: Survey, unit: Entity, post: Tile, aim: Tile) -> int:
    """Points beyond the plain damage. Of the posts that the same answers reach, only the first is tried."""
    view, target = survey.view, survey.view.occupants[aim]
    answers = answers_to(view, unit, target)
    if not (answers or is_hiding(view, unit)):
        return 0
    tiles, known = distance_to(post, target), notebook(survey).shot_bonuses
    reaches = (stats(view, target).range, *(one.size for one in answers))
    key = unit.uid, target.uid, tuple(tiles <= reach for reach in reaches)
    if key not in known:
        there = unit.having(Position(*post))
        if is_hiding(view, unit) or needs_trial(view, answers):
            known[key] = _tried(survey, there, aim, answers)
        else:
            known[key] = reckoned(survey, there, aim, _notices(view, unit, target))
    return known[key]


def needs_trial(view: View, answers: list[Ability]) -> bool:
    return not all(is_simple(view.rules, one) for one in answers)


@per_view
def answers_to(view: View, unit: Entity, target: Entity) -> list[Ability]:
    """The abilities that a hit might set off. Those that only count, and a mission's script, are left out."""
    waiting = (one.held.ability for notice in _notices(view, unit, target) for one in listeners(view, notice))
    return [
        ability
        for ability in waiting
        if any(name_of_effect(effect) != "counter" for effect in ability.effects)
        and ability not in surprises(view.rules)
    ]


def _notices(view: View, unit: Entity, target: Entity) -> Iterator[Notice]:
    yield from (Notice(one, target, unit) for one in ("targeted", "attacked", "took_damage", "destroyed"))
    yield from (Notice(one, unit, target) for one in ("fired", "used_skill", "dealt_damage"))
    if damage(view, unit, target.tile) >= target[Health].current:
        yield from (Notice(one, unit, target) for one in ("killed", "promoted"))


def _tried(survey: Survey, unit: Entity, aim: Tile, answers: list[Ability]) -> int:
    view, target = survey.view, survey.view.occupants[aim]
    harm, hp = damage(view, view.entities[unit.uid], aim), target[Health].current
    if not harm:
        return 0
    share = 100
    if harm < hp and any(one.when == "destroyed" for one in answers):
        # Several shots may fell it together, so each answers for its share of what the fall sets off.
        target, share = target.having(replace(target[Health], current=harm)), 100 * harm // hp
    before = during(_around(view, unit, target, answers).having(unit, target), "attack")
    if (after := notebook(survey).shots.after(before, Attack(unit.tile, aim))) is None:
        return 0
    if after.outcome and share < 100:
        return 0
    plain = wound(survey, target, min(damage(before, unit, aim), target[Health].current))
    return (gain(survey, before, after, unit) - plain) * share // 100


def _around(view: View, unit: Entity, target: Entity, answers: list[Ability]) -> View:
    """The position without the buildings, and without the units that the answers could not touch."""
    if any(one.shape == "board" or one.area or one.whose != "self" for one in answers):
        return view
    reach = MARGIN + max((one.size for one in answers), default=0)
    near = (one for one in view.units if min(gap(one, unit), gap(one, target)) <= reach)
    ground = *view.trenches.values(), *view.clouds, *view.flags
    # A gun needs somebody to see for it.
    spotters = view.army(unit.player) if weapon_rules(view, unit[Weapon]).needs_spotter else ()
    return scene(view, (*near, *ground, *spotters, *view.holding(Revealed), *view.holding(Carried)))
