"""What the abilities with no `when` give one thing or one player, without a survey of the whole board.

The answers are those of `standing.survey`. Only where the limit on its work may be reached is it asked.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from components import (
    Abilities,
    Ability,
    Boost,
    Counters,
    Effect,
    Entity,
    Headquarters,
    Identity,
    Occasion,
    Owner,
    Rules,
    Tile,
    UnitEffect,
    View,
)
from components.effects import NAMED
from components.veterans import Carries
from systems.abilities.census import STEADY, Census, census
from systems.abilities.queries import placed
from systems.abilities.standing import (
    MOST_LOOKS,
    Standing,
    bare_copy,
    for_the_player,
    is_bare,
    not_kept_off,
    survey,
)
from systems.abilities.summaries import Boon
from systems.effects.impacts import multiplied
from systems.effects.queries import can_touch, is_among
from systems.effects.questions import all_hold, gap, times
from systems.hooks import Grant
from systems.queries.holders import rank_of
from systems.queries.memo import per_view, reading


class InHits(NamedTuple):
    """An effect that only a hit can tell about, with the uid of its actor and that one's area."""

    source: str
    ability: Ability
    effect: UnitEffect
    actor: int
    centre: Tile
    area: tuple[Tile, ...] | None


class Gains(NamedTuple):
    """All that is on one thing."""

    grants: list[Grant]
    effects: list[Effect]
    in_hits: list[InHits]


NO_GAINS = Gains([], [], [])


def unit_bonuses(view: View, thing: Entity) -> list[Grant]:
    return gains_of(view, thing.uid).grants


def standing_effects(view: View, thing: Entity) -> list[Effect]:
    return gains_of(view, thing.uid).effects


def hit_bonuses(view: View, thing: Entity, other: Entity) -> Iterator[Grant]:
    """An HQ has no other bonuses, so it gets all of its own here."""
    gains = gains_of(view, thing.uid)
    if Headquarters in thing:
        yield from gains.grants
    strongest: dict[int, tuple[int, InHits]] = {}
    for one in gains.in_hits:
        there, effect = view.entities[one.actor], one.effect
        actor = thing if one.actor == thing.uid else there
        now = Occasion(view, one.source, actor, there.tile, one.centre, one.area, other, None, thing)
        if all_hold(one.ability.if_ + effect.if_, one.ability.unless + effect.unless, now):
            factor = times(getattr(effect, "times", None), now)
            if factor > strongest.get(id(effect), (0,))[0]:
                strongest[id(effect)] = factor, one
    yield from (_grant(one.source, one.effect, factor) for factor, one in strongest.values())


def player_bonuses(view: View, player: int) -> list[Grant]:
    if is_bare(view):
        return []
    if (counted := census(view)).most_looks > MOST_LOOKS:
        return survey(view).players.get(player, [])
    return (_steady_grants if counted.is_steady else _passing_grants)(view, player)


def gains_of(view: View, uid: int) -> Gains:
    if is_bare(view):
        return NO_GAINS
    if (counted := census(view)).most_looks > MOST_LOOKS:
        return summed_up(survey(view).things.get(uid, ()))
    return (_steady_gains if counted.is_steady else _passing_gains)(view, uid)


def summed_up(found: Iterable[Standing]) -> Gains:
    gains = Gains([], [], [])
    for ability, effect, now, in_hits, factor in found:
        if in_hits:
            gains.in_hits.append(InHits(now.source, ability, effect, now.actor.uid, now.centre, now.area))
        else:
            gains.grants.append(_grant(now.source, effect, factor))
            gains.effects.append(effect)
    return gains


def _grant(source: str, effect: UnitEffect, factor: int) -> Grant:
    return Grant(source, multiplied(getattr(effect, "modifiers", ()), factor))


def _grants(view: View, player: int) -> list[Grant]:
    summaries, grants = census(view).summaries, []
    givers = [view.entities[uid] for uid, summary in summaries.items() if summary.for_player]
    for actor in sorted((one for one in givers if one.owner == player), key=lambda one: rank_of(view, one)):
        for boon in summaries[actor.uid].for_player:
            if (now := _occasion(view, actor, boon)) and (gains := for_the_player(boon.effect, now)):
                grants.append(Grant(boon.held.source, gains))
    return grants


def _gains(view: View, uid: int) -> Gains:
    if not ((thing := view.entities.get(uid)) and thing.tiles):
        return NO_GAINS
    near = _boons_near(view, census(view), thing)
    if any(type(boon.effect) is not Boost for _, boon in near):
        # Bonuses are only added up. For all else, the order may matter.
        near.sort(key=lambda one: rank_of(view, one[0]))
    known: dict[tuple[str, int, int, int], Standing] = {}
    for actor, boon in near:
        if one := _on(view, actor, boon, thing):
            # Several auras of one ability do not add up: the strongest holds.
            key = boon.held.source, boon.held.place, boon.number, actor.uid if boon.in_hits else 0
            if key not in known or known[key].factor < one.factor:
                known[key] = one
    return summed_up(not_kept_off(list(known.values()))) if known else NO_GAINS


_steady_grants, _passing_grants = reading(*STEADY)(_grants), per_view(_grants)
_steady_gains, _passing_gains = reading(*STEADY)(_gains), per_view(_gains)


def _boons_near(view: View, counted: Census, thing: Entity) -> list[tuple[Entity, Boon]]:
    """Its own, and the auras that are meant for it and near enough, each with its actor."""
    own = counted.summaries[thing.uid].boons if thing.uid in counted.summaries else ()
    near = [(thing, boon) for boon in own]
    for uid in counted.radiant:
        actor = view.entities[uid]
        for boon in counted.summaries[uid].auras if actor is not thing else ():
            is_near = boon.reach is None or len(thing.tiles) > 1 or gap(thing, actor) <= boon.reach
            if is_near and is_among(view, boon.effect.on, actor, thing):
                near.append((actor, boon))
    return near


def _on(view: View, actor: Entity, boon: Boon, thing: Entity) -> Standing | None:
    effect = boon.effect
    if not ((now := _occasion(view, actor, boon)) and (tile := _tile_hit(effect, now, thing))):
        return None
    if not can_touch(effect, now, thing, tile, things=True):
        return None
    now = Occasion(now.view, now.source, actor, now.origin, now.centre, now.area, target=thing)
    if boon.in_hits:
        return Standing(boon.held.ability, effect, now, True)
    factor = all_hold(effect.if_, effect.unless, now) and times(getattr(effect, "times", None), now)
    return Standing(boon.held.ability, effect, now, False, factor) if factor else None


def _tile_hit(effect: UnitEffect, now: Occasion, thing: Entity) -> Tile | None:
    """A tile on which the effect meets the thing."""
    if effect.on in NAMED:
        return None if effect.on == "other" else now.origin
    for tile in thing.tiles if is_among(now.view, effect.on, now.actor, thing) else ():
        if now.view.occupants.get(tile) is thing and (now.area is None or tile in now.area):
            return tile
    return None


def _occasion(view: View, actor: Entity, boon: Boon) -> Occasion | None:
    """The ability with its area, or `None` if its conditions fail."""
    if boon.by_counters and not _counters_allow(view, actor.uid, boon):
        return None
    held, key = boon.held, (_occasion, actor, id(boon.held.ability), boon.held.source)
    if key not in view.answers:
        here = Occasion(bare_copy(view), held.source, actor, actor.tile, actor.tile)
        holds = not boon.asks_first or all_hold(held.ability.if_, held.ability.unless, here)
        view.answers[key] = placed(held.ability, here) if holds else None
    found: Occasion | None = view.answers[key]
    return found


@reading(Rules, Counters, Abilities, Carries, Identity, Owner)
def _counters_allow(view: View, uid: int, boon: Boon) -> bool:
    """It outlasts moves, so weather that is not there costs next to nothing."""
    actor, (source, _, ability) = view.entities[uid], boon.held
    return all_hold(ability.if_, ability.unless, Occasion(view, source, actor, actor.tile, actor.tile))
