"""What the effects on units and on the ground come to, where that is more than whom they touch."""

from collections.abc import Iterator
from dataclasses import replace

from components import (
    Boost,
    Cleanse,
    Cloud,
    Conditions,
    Convert,
    Disperse,
    Elevate,
    Entrench,
    Harm,
    Health,
    Impact,
    Kill,
    Mend,
    Modifier,
    Occasion,
    Pay,
    Release,
    Reshape,
    Reveal,
    Transform,
)
from systems.combat.queries import blow
from systems.effects.queries import capped, field_of, nearest_first, tiles_of, touched
from systems.effects.questions import times
from systems.queries.board import is_unit, terrain_at
from systems.queries.grid import grid
from systems.queries.growth import promoted
from systems.queries.modifiers import stats
from systems.queries.sides import allies, are_enemies


def harm(effect: Harm, occasion: Occasion) -> Iterator[Impact]:
    view, actor = occasion.view, occasion.actor
    hits = [(hit, hit.target) for hit in touched(effect, occasion) if hit.target]
    if view.rules.version > 1:
        # A kill promotes the user and can end the match, so it must not matter who stands further west.
        hits.sort(key=lambda hit: (hit[1].uid != actor.uid, are_enemies(view, actor.owner, hit[1].owner)))
    for hit, victim in hits:
        health, factor = victim[Health], times(effect.times, occasion._replace(target=victim))
        percent = 0 if effect.share or effect.of_max else effect.percent
        power = _size(effect, percent, health, occasion) * factor
        amount = power if effect.pierces else blow(view, actor, power, hit.tile, victim, effect.cover)
        if effect.spares:
            amount = min(amount, (health.current - 1) // effect.hits)
        if factor:
            yield from [hit._replace(amount=amount)] * effect.hits


def mend(effect: Mend, occasion: Occasion) -> Iterator[Impact]:
    for impact in touched(effect, occasion):
        assert impact.target
        health, factor = impact.target[Health], times(effect.times, occasion._replace(target=impact.target))
        if amount := min(
            health.max - health.current, _size(effect, effect.percent, health, occasion) * factor
        ):
            yield impact._replace(amount=amount)


def _size(effect: Harm | Mend, percent: int, health: Health, occasion: Occasion) -> int:
    strength = stats(occasion.view, occasion.actor).damage
    return (
        effect.amount
        + (strength * percent + occasion.amount * effect.share + health.max * effect.of_max) // 100
    )


def boost(effect: Boost, occasion: Occasion) -> Iterator[Impact]:
    """The `amount` of each is its multiple."""
    for impact in touched(effect, occasion):
        if factor := times(effect.times, occasion._replace(target=impact.target)):
            yield impact._replace(amount=factor)


def multiplied(modifiers: tuple[Modifier, ...], factor: int) -> tuple[Modifier, ...]:
    """No further than a modifier can be written."""
    if factor == 1:
        return modifiers
    return tuple(
        replace(
            one,
            add=max(-10_000, min(10_000, one.add * factor)),
            percent=max(-100, min(1000, one.percent * factor)),
        )
        for one in modifiers
    )


def causers(effect: Cleanse, occasion: Occasion) -> frozenset[int]:
    """The players whose conditions it ends."""
    everybody, side = (
        frozenset(range(len(occasion.view.players))),
        allies(occasion.view, occasion.actor.player),
    )
    return {"all": everybody, "friend": side, "enemy": everybody - side}[effect.from_]


def cleanse(effect: Cleanse, occasion: Occasion) -> Iterator[Impact]:
    for impact in touched(effect, occasion):
        held = impact.target and impact.target.get(Conditions)
        if held and any(one.player in causers(effect, occasion) for one in held.active):
            yield impact


def transform(effect: Transform, occasion: Occasion) -> Iterator[Impact]:
    return (one for one in touched(effect, occasion) if one.target and one.target.prefab != effect.unit)


def convert(effect: Convert, occasion: Occasion) -> list[Impact]:
    view, actor = occasion.view, occasion.actor
    room = view.ruleset.economy.max_units - len(view.army(actor.player))
    others = [one for one in touched(effect, occasion) if one.target and one.target.owner != actor.owner]
    order = nearest_first([one.tile for one in others], occasion.centre, occasion)
    return sorted(others, key=lambda one: order.index(one.tile))[: max(0, room)]


def kill(effect: Kill, occasion: Occasion) -> Iterator[Impact]:
    for impact in touched(effect, occasion, things=True):
        if impact.target and (is_unit(impact.target) or Cloud in impact.target):
            yield impact


def elevate(effect: Elevate, occasion: Occasion) -> Iterator[Impact]:
    for impact in touched(effect, occasion):
        if impact.target and promoted(occasion.view.ruleset, impact.target) is not impact.target:
            yield impact


def pay(effect: Pay, occasion: Occasion) -> Iterator[Impact]:
    party, gold = occasion.party(effect.to), effect.amount * times(effect.times, occasion)
    if party and party.owner is not None and gold:
        yield Impact(effect, party.tile, occasion.view.hqs[party.owner], gold)


def reshape(effect: Reshape, occasion: Occasion) -> list[Impact]:
    def changes(tile: tuple[int, int]) -> bool:
        now = terrain_at(occasion.view.board, tile)
        allowed = effect.replaces is None or now in effect.replaces
        return allowed and now != effect.terrain and tile not in occasion.view.trenches

    # Ground that nobody can be on is off the field, and changes only if it is named.
    named = [t for t in tiles_of(occasion) if terrain_at(occasion.view.board, t) in (effect.replaces or ())]
    closed = [t for t in named if t not in grid(occasion.view).ground and t not in occasion.view.zones]
    tiles = field_of(occasion) + (closed if occasion.view.rules.version > 1 else [])
    return [Impact(effect, tile) for tile in capped(filter(changes, tiles), occasion)]


def release(effect: Release, occasion: Occasion) -> list[Impact]:
    return [Impact(effect, tile) for tile in capped(field_of(occasion), occasion)]


def reveal(effect: Reveal, occasion: Occasion) -> list[Impact]:
    """One for the whole area, whose tiles are its `path`."""
    return [Impact(effect, occasion.centre, path=tiles_of(occasion))]


def entrench(effect: Entrench, occasion: Occasion) -> list[Impact]:
    view, field = occasion.view, field_of(occasion)
    if effect.fills:
        tiles = [tile for tile in field if tile in view.trenches]
    else:
        tiles = [
            t
            for t in field
            if view.ruleset.trench and t not in view.trenches and grid(view).ground[t].diggable
        ]
    return [Impact(effect, tile, view.trenches.get(tile)) for tile in capped(tiles, occasion)]


def disperse(effect: Disperse, occasion: Occasion) -> list[Impact]:
    area = set(tiles_of(occasion))
    clouds = (one for one in occasion.view.clouds if one.tile in area and effect.cloud in (None, one.prefab))
    return [Impact(effect, cloud.tile, cloud) for cloud in clouds]
