"""What simple abilities make of a tile: auras given and received, an HQ's guards, a hill, a ford."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from components import (
    Abilities,
    Ability,
    Afflict,
    Boost,
    Building,
    Effect,
    Entity,
    Harm,
    Health,
    Mend,
    Occasion,
    Requirement,
    Rules,
    Tile,
    View,
)
from components.requirements import Inside, OnTerrain, StandsIn, UnitCount
from systems.combat.queries import can_reach
from systems.effects.questions import asks_about_other, holds
from systems.queries.board import distance, distance_to, is_flying, is_inside, is_unit, terrain_at
from systems.queries.holders import held_by, held_by_side, holders, listed, surprises
from systems.queries.memo import per_rules, per_view
from systems.queries.modifiers import stats, traits_of
from systems.queries.sides import are_enemies
from trench_ecs.ai.bonuses import for_unit
from trench_ecs.ai.paper.simple import is_simple
from trench_ecs.ai.skills import LIFE, harm_points, is_fighting
from trench_ecs.ai.survey import Survey
from trench_ecs.ai.trials.notebook import notebook
from trench_ecs.ai.trials.surroundings import within

STEADY = None, "turn_began", "turn_ended"
"""What happens at these times happens wherever a unit ends its turn."""
ABOUT_THE_TILE = OnTerrain, StandsIn, Inside, UnitCount


class Aura(NamedTuple):
    key: str
    holder: Entity
    ability: Ability


def auras(survey: Survey, unit: Entity, tiles: Mapping[Tile, int]) -> Iterator[tuple[Tile, int]]:
    """What others' auras do to the unit, and what its own do to others."""
    view, expected = survey.view, notebook(survey).expected
    received: dict[tuple[Tile, str], int] = {}
    stride = max((distance(unit.tile, tile) for tile in tiles), default=0) if _auras(view) else 0

    def around(thing: Entity, reach: int) -> list[Tile]:
        there = expected.get(thing.uid, thing)
        return within(there, reach, tiles) if distance_to(unit.tile, there) <= stride + reach else []

    for key, holder, ability in _auras(view):
        if holder.uid == unit.uid:
            for other in view.units:
                if other is not unit and other.tile not in view.zones:
                    near = around(other, ability.size)
                    if near and (points := _points(survey, unit, ability, other)):
                        yield from ((tile, points) for tile in near)
        elif near := around(holder, ability.size):
            # Several auras of one ability do not add up.
            received |= dict.fromkeys(((tile, key) for tile in near), _points(survey, holder, ability, unit))
    yield from ((tile, points) for (tile, _), points in received.items())


def footing(survey: Survey, unit: Entity, tiles: Mapping[Tile, int]) -> Iterator[tuple[Tile, int]]:
    """What the unit's own abilities, and those that the ground lends, do to it on some tiles only."""
    for effect, where in _on_itself(survey, unit, tiles):
        points = _effect_points(survey, unit, effect, unit)
        yield from ((tile, points) for tile in where)


def range_changes(survey: Survey, unit: Entity, tiles: Collection[Tile]) -> dict[Tile, int]:
    """How much further it would shoot from each tile than from its own, where that differs."""
    more, reach = Counter[Tile](), stats(survey.view, unit).range
    for effect, where in _on_itself(survey, unit, tiles):
        for one in getattr(effect, "modifiers", ()):
            if one.stat == "range" and one.trait in (None, *traits_of(unit)):
                more.update(dict.fromkeys(where, one.add + reach * one.percent // 100))
    return {tile: by for tile in tiles if (by := more[tile] - more[unit.tile])} if more else {}


@per_view
def _auras(view: View) -> list[Aura]:
    found = []
    for holder in holders(view):
        held = held_by(view, holder)
        if Health in holder:
            # A side's standing ability is each unit's, and what it does in each turn is the HQ's.
            of_side = held_by_side(view, holder.player)
            held = held + [
                one for one in of_side if is_unit(holder) == (one.ability.each or not one.ability.when)
            ]
        for one in held:
            ability = one.ability
            if ability.size and ability.shape == "around" and _is_steady(view.rules, ability):
                is_there = holder.tile not in view.zones or not is_unit(holder)
                now = Occasion(view, one.source, holder, holder.tile, holder.tile)
                if (is_there or holder.owner == view.turn.player) and _is_on(ability, now):
                    found.append(Aura(one.key, holder, ability))
    return found


def _is_steady(rules: Rules, ability: Ability) -> bool:
    return ability.when in STEADY and is_simple(rules, ability) and ability not in surprises(rules)


def _is_on(ability: Ability, now: Occasion) -> bool:
    return all(holds(one, now) for one in ability.if_) and not any(holds(one, now) for one in ability.unless)


def _points(survey: Survey, holder: Entity, ability: Ability, unit: Entity) -> int:
    """For one turn in the holder's aura."""
    hostile = are_enemies(survey.view, holder.owner, unit.owner)
    if hostile and not can_reach(survey.view, holder, unit):
        return 0
    return sum(
        _effect_points(survey, holder, effect, unit)
        for effect in ability.effects
        if getattr(effect, "on", "") in (("enemy",) if hostile else ("friend", "other_friends"))
    )


def _effect_points(survey: Survey, holder: Entity, effect: Effect, unit: Entity) -> int:
    view, health = survey.view, unit[Health]
    sign = -1 if are_enemies(view, survey.player, unit.owner) else 1
    if getattr(effect, "trait", None) not in (None, *traits_of(unit)):
        return 0
    if isinstance(effect, Boost | Afflict):
        fights = is_fighting(survey, unit)
        return sign * for_unit(view, survey.valuation, unit, effect.modifiers) // LIFE if fights else 0
    if not isinstance(effect, Harm | Mend):
        return 0
    amount = (
        effect.amount + (health.max * effect.of_max or stats(view, holder).damage * effect.percent) // 100
    )
    if isinstance(effect, Harm):
        return harm_points(survey, unit, amount * effect.hits)
    return -sign * survey.valuation.loss(unit, -min(amount, health.max - health.current))


def _on_itself(survey: Survey, unit: Entity, tiles: Collection[Tile]) -> Iterator[tuple[Effect, set[Tile]]]:
    """Each effect on the unit itself that depends on its tile, with the tiles on which it holds."""
    view, lenders = survey.view, _lenders(survey.view.rules)
    lent = {} if is_flying(view, unit) else _ground_of(view, tiles, lenders)
    held = held_by(view, unit) + held_by_side(view, unit.player)
    own = [(one.ability, tiles) for one in held if one.key in _of_the_footing(view.rules)]
    for ability, some in own + [(one, some) for id, some in lent.items() for one in lenders[id]]:
        for effect in ability.effects:
            if getattr(effect, "on", "") == "self":
                where = set(some)
                for asked in (*ability.if_, *effect.if_):
                    where = where and _where(survey, unit, asked, where)
                for asked in (*ability.unless, *effect.unless):
                    where = where and where - _where(survey, unit, asked, where)
                yield effect, where


@per_rules
def _of_the_footing(rules: Rules) -> frozenset[str]:
    """The keys of the abilities that ask about their holder's tile, but not those that the ground lends."""
    lists = {id: one.get(Abilities) for id, one in rules.prefabs.items() if id not in _lenders(rules)}
    lists[rules.ruleset.id] = rules.ruleset.abilities
    held = (one for id, some in lists.items() if some for one in listed(rules, id, some))
    return frozenset(
        one.key for one in held if _is_steady(rules, one.ability) and _asks_about_the_tile(one.ability)
    )


def _asks_about_the_tile(ability: Ability) -> bool:
    parts: tuple[Ability | Effect, ...] = ability, *ability.effects
    asked = (one for part in parts for one in (*part.if_, *part.unless))
    return any(isinstance(one, ABOUT_THE_TILE) and one.of != "other" for one in asked)


def _where(survey: Survey, unit: Entity, asked: Requirement, tiles: set[Tile]) -> set[Tile]:
    """Those of the tiles on which a condition would hold for the unit."""
    view = survey.view
    match asked:
        case _ if asks_about_other(asked):
            return set()
        case OnTerrain():
            return {tile for tile in tiles if terrain_at(view.board, tile) == asked.terrain}
        case Inside():
            return {tile for tile in tiles if is_inside(asked.inside, tile)}
        case StandsIn(stands_in="trench"):
            return tiles & view.trenches.keys()
        case StandsIn(stands_in="flag" | "cloud" | "building" as kind):
            places = {"flag": view.flags, "cloud": view.clouds, "building": view.holding(Building)}[kind]
            return tiles & {tile for place in places for tile in place.tiles}
        case UnitCount(within=int(reach), area=None):
            expected, crowd = notebook(survey).expected, Counter[Tile]()
            for one in view.units:
                side = "enemy" if are_enemies(view, unit.owner, one.owner) else "friend"
                is_meant = asked.prefab in (None, one.prefab) and asked.with_trait in (None, *traits_of(one))
                if is_meant and asked.units in (side, "all") and one is not unit:
                    there = expected.get(one.uid, one)
                    crowd.update(() if there.tile in view.zones else within(there, reach, tiles))
            least = asked.at_least or int(asked.at_most is None)
            most = len(view.units) if asked.at_most is None else asked.at_most
            return {tile for tile in tiles if least <= crowd[tile] <= most}
    now = Occasion(view, "", unit, unit.tile, unit.tile, target=unit)
    return tiles if holds(asked, now) else set()


def _ground_of(view: View, tiles: Collection[Tile], ids: Collection[str]) -> dict[str, list[Tile]]:
    """The tiles that have each of these terrains or trenches."""
    found: dict[str, list[Tile]] = {}
    terrain, trenches = view.board.terrain, view.trenches
    for tile in tiles if ids else ():
        if (id := terrain[tile[1]][tile[0]]) and id in ids:
            found.setdefault(id, []).append(tile)
        if tile in trenches and trenches[tile].prefab in ids:
            found.setdefault(trenches[tile].prefab, []).append(tile)
    return found


@per_rules
def _lenders(rules: Rules) -> dict[str, list[Ability]]:
    ground = (one for one in rules.prefabs.values() if one.kind in ("terrain", "trench"))
    return {
        one.id: [held.ability for held in listed(rules, one.id, abilities) if _is_steady(rules, held.ability)]
        for one in ground
        if (abilities := one.get(Abilities)) and not one.get(Building)
    }
