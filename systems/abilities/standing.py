"""What the abilities with no `when` do at one moment: bonuses, auras, and what else lasts."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from components import (
    Ability,
    Effect,
    Entity,
    Headquarters,
    Immunity,
    Modifier,
    Occasion,
    Rules,
    UnitEffect,
    View,
)
from components.bonuses import OF_THE_PLAYER, OF_THE_SHOP
from systems.abilities.queries import placed
from systems.effects.impacts import multiplied
from systems.effects.queries import name_of_effect, reached, work_of_effect
from systems.effects.questions import all_hold, asks_about_other, times, work_of
from systems.feature import REGISTRY
from systems.hooks import Grant
from systems.queries.board import is_unit
from systems.queries.holders import Held, held_by, held_by_side, holders
from systems.queries.lasting import abilities_in
from systems.queries.memo import per_rules
from systems.queries.sides import players_left

MOST_LOOKS = 10_000
"""Tiles and units that all such abilities may look at. Those that come later in `holders` then do nothing."""


class Standing(NamedTuple):
    """An effect that is on the `target` of its occasion."""

    ability: Ability
    effect: UnitEffect
    occasion: Occasion
    in_hits: bool
    """Whether it asks about `other`, so that only a hit can tell if it holds."""
    factor: int = 1


class Survey(NamedTuple):
    things: dict[int, list[Standing]]
    players: dict[int, list[Grant]]


NOTHING = Survey({}, {})


@per_rules
def _has_any(rules: Rules) -> bool:
    return any(not ability.when for ability in abilities_in(rules))


def survey(view: View) -> Survey:
    if not _has_any(view.rules):
        return NOTHING
    if Survey not in view.answers:
        # Conditions are asked of a copy on which no such ability holds, so that none can depend on itself.
        bare = view.having()
        bare.answers[Survey] = NOTHING
        view.answers[Survey] = _surveyed(bare)
    found: Survey = view.answers[Survey]
    return found


def _surveyed(view: View) -> Survey:
    on: dict[int, dict[tuple[str, int, int], Standing]] = {}
    players: dict[int, list[Grant]] = {}
    looks = 0
    for held, actor, for_player, for_things in _standing(view):
        ability, here = held.ability, Occasion(view, held.source, actor, actor.tile, actor.tile)
        in_hits = any(map(asks_about_other, (*ability.if_, *ability.unless)))
        looks += 1 + work_of(view, *ability.if_, *ability.unless)
        if looks > MOST_LOOKS:
            break
        occasion = placed(ability, here) if in_hits or all_hold(ability.if_, ability.unless, here) else None
        looks += len(occasion.area or ()) // 8 if occasion else 0
        for index, effect in enumerate(ability.effects if occasion else ()):
            if not (occasion and isinstance(effect, UnitEffect) and REGISTRY.effects[type(effect)].lasts):
                continue
            looks += work_of_effect(effect, occasion)
            if looks > MOST_LOOKS:
                break
            if for_player and not in_hits and (gains := _for_the_player(effect, occasion)):
                players.setdefault(actor.player, []).append(Grant(held.source, gains))
            if for_things:
                for one in _on_things(ability, effect, occasion, in_hits):
                    # Several auras of one ability do not add up: the strongest holds.
                    assert one.occasion.target
                    known = on.setdefault(one.occasion.target.uid, {})
                    key = held.key, index, actor.uid if one.in_hits else 0
                    if key not in known or known[key].factor < one.factor:
                        known[key] = one
    return Survey({uid: _not_kept_off(list(known.values())) for uid, known in on.items()}, players)


def _standing(view: View) -> Iterator[tuple[Held, Entity, bool, bool]]:
    """Each with its actor, and whether it counts for the player's numbers, and for those of things."""
    playing = players_left(view)
    for thing in (thing for thing in holders(view) if thing.owner in playing):
        yield from ((held, thing, True, True) for held in held_by(view, thing) if not held.ability.when)
        for held in held_by_side(view, thing.player):
            # One that has the same area for every unit is worked out once, from the HQ.
            is_fixed = held.ability.shape == "board" or held.ability.area is not None
            if not held.ability.when and Headquarters in thing:
                yield held, thing, True, is_fixed
            elif not held.ability.when and is_unit(thing) and not is_fixed:
                yield held, thing, False, True


def _for_the_player(effect: UnitEffect, occasion: Occasion) -> tuple[Modifier, ...]:
    modifiers = (one for one in getattr(effect, "modifiers", ()) if one.stat in OF_THE_PLAYER)
    own = tuple(
        replace(one, trait=one.trait or effect.trait) if one.stat in OF_THE_SHOP else one for one in modifiers
    )
    if not own or not all_hold(effect.if_, effect.unless, occasion):
        return ()
    return multiplied(own, times(getattr(effect, "times", None), occasion))


def _on_things(ability: Ability, effect: UnitEffect, occasion: Occasion, in_hits: bool) -> Iterator[Standing]:
    measure = getattr(effect, "times", None)
    in_hits = in_hits or any(map(asks_about_other, (*effect.if_, *effect.unless, measure)))
    for thing, _ in reached(effect, occasion, things=True):
        now = occasion._replace(target=thing)
        if in_hits:
            yield Standing(ability, effect, now, True)
        elif all_hold(effect.if_, effect.unless, now) and (factor := times(measure, now)):
            yield Standing(ability, effect, now, False, factor)


def _not_kept_off(found: list[Standing]) -> list[Standing]:
    names = {
        name
        for one in found
        if isinstance(one.effect, Immunity) and not one.in_hits
        for name in one.effect.to
    }

    def holds(one: Standing) -> bool:
        now = one.occasion
        is_own = now.target is not None and now.target.uid == now.actor.uid
        return is_own or names.isdisjoint((name_of_effect(one.effect), now.source, now.actor.prefab))

    return list(filter(holds, found)) if names else found


def _grant(one: Standing, factor: int) -> Grant:
    return Grant(one.occasion.source, multiplied(getattr(one.effect, "modifiers", ()), factor))


def unit_bonuses(view: View, thing: Entity) -> list[Grant]:
    found = survey(view).things.get(thing.uid)
    return [_grant(one, one.factor) for one in found if not one.in_hits] if found else []


def player_bonuses(view: View, player: int) -> list[Grant]:
    return survey(view).players.get(player, [])


def hit_bonuses(view: View, thing: Entity, other: Entity) -> Iterator[Grant]:
    """An HQ has no other bonuses, so it gets all of its own here."""
    if Headquarters in thing:
        yield from unit_bonuses(view, thing)
    strongest: dict[int, tuple[int, Standing]] = {}
    for one in (one for one in survey(view).things.get(thing.uid, ()) if one.in_hits):
        actor = thing if one.occasion.actor.uid == thing.uid else one.occasion.actor
        now, effect = one.occasion._replace(view=view, actor=actor, target=thing, other=other), one.effect
        if all_hold(one.ability.if_ + effect.if_, one.ability.unless + effect.unless, now):
            factor = times(getattr(effect, "times", None), now)
            if factor > strongest.get(id(effect), (0,))[0]:
                strongest[id(effect)] = factor, one
    yield from (_grant(one, factor) for factor, one in strongest.values())


def standing_effects(view: View, thing: Entity) -> list[Effect]:
    return [one.effect for one in survey(view).things.get(thing.uid, ()) if not one.in_hits]
