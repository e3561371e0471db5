"""What the abilities with no `when` do at one moment: bonuses, auras, and what else lasts.

This is the plain way, for the whole board at once. `bonuses` finds the same for one thing, and much sooner.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from components import (
    Ability,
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
from systems.abilities.summaries import is_fixed
from systems.effects.impacts import multiplied
from systems.effects.queries import name_of_effect, reached, work_of_effect
from systems.effects.questions import all_hold, asks_about_other, times, work_of
from systems.feature import REGISTRY
from systems.hooks import Grant
from systems.queries.board import is_unit
from systems.queries.holders import Held, held_by, held_by_side, holders
from systems.queries.lasting import abilities_in
from systems.queries.memo import per_rules, per_view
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


def is_bare(view: View) -> bool:
    """Whether no such ability holds: the rules have none, or it is a `bare_copy`."""
    return not _has_any(view.rules) or is_bare in view.answers


@per_view
def bare_copy(view: View) -> View:
    """Conditions are asked of a copy on which no such ability holds, so that none can depend on itself."""
    bare = view.having()
    bare.answers[is_bare] = True
    return bare


@per_view
def survey(view: View) -> Survey:
    return NOTHING if is_bare(view) else _surveyed(bare_copy(view))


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
            if for_player and not in_hits and (gains := for_the_player(effect, occasion)):
                players.setdefault(actor.player, []).append(Grant(held.source, gains))
            if for_things:
                for one in _on_things(ability, effect, occasion, in_hits):
                    # Several auras of one ability do not add up: the strongest holds.
                    assert one.occasion.target
                    known = on.setdefault(one.occasion.target.uid, {})
                    key = held.key, index, actor.uid if one.in_hits else 0
                    if key not in known or known[key].factor < one.factor:
                        known[key] = one
    return Survey({uid: not_kept_off(list(known.values())) for uid, known in on.items()}, players)


def _standing(view: View) -> Iterator[tuple[Held, Entity, bool, bool]]:
    """Each with its actor, and whether it counts for the player's numbers, and for those of things."""
    playing = players_left(view)
    for thing in (thing for thing in holders(view) if thing.owner in playing):
        yield from ((held, thing, True, True) for held in held_by(view, thing) if not held.ability.when)
        for held in held_by_side(view, thing.player):
            if not held.ability.when and Headquarters in thing:
                yield held, thing, True, is_fixed(held)
            elif not held.ability.when and is_unit(thing) and not is_fixed(held):
                yield held, thing, False, True


def for_the_player(effect: UnitEffect, occasion: Occasion) -> tuple[Modifier, ...]:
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


def not_kept_off(found: list[Standing]) -> list[Standing]:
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
