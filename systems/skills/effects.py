"""What each of a skill's effects does, and to whom. The rule carries out this list."""

from collections.abc import Iterator
from typing import NamedTuple

from components import (
    Advance,
    Afflict,
    Entity,
    Harm,
    Headquarters,
    Health,
    Mend,
    Push,
    Release,
    Reshape,
    Reveal,
    SkillEffect,
    Summon,
    Tile,
    UnitEffect,
    View,
)
from systems.combat.queries import blow, is_sheltered
from systems.queries.board import distance, distance_to, on_field, terrain_at
from systems.queries.modifiers import stats, traits_of
from systems.queries.sides import are_enemies
from systems.reserve.queries import free_slots
from systems.skills.queries import advance_path, heading, skill_area, skill_of, standing_at


class Impact(NamedTuple):
    """What one effect does on one tile."""

    effect: SkillEffect
    tile: Tile
    target: Entity | None = None
    """Who is hit, healed, affected or moved."""
    amount: int = 0
    """HP healed, or the damage of one hit, which may be more than the target has left."""
    path: tuple[Tile, ...] = ()
    """For a push or a move, every tile from the old one to the new one."""


def skill_impacts(view: View, unit: Entity, target: Tile, origin: Tile | None = None) -> list[Impact]:
    """All that the skill would do, in order, from the unit's tile or after a move to `origin`."""
    skill = skill_of(view, unit)
    effects = skill.effects if skill else ()
    return [impact for effect in effects for impact in impacts(view, unit, effect, target, origin)]


def impacts(
    view: View, unit: Entity, effect: SkillEffect, target: Tile, origin: Tile | None = None
) -> Iterator[Impact]:
    origin = origin or unit.tile
    area = skill_area(view, unit, target, origin)
    field = [tile for tile in area if on_field(view, tile)]
    match effect:
        case Advance():
            if path := advance_path(view, unit, origin, target, effect):
                yield Impact(effect, origin, unit, path=path)
        case Reshape():
            yield from (Impact(effect, tile) for tile in field if _can_reshape(view, tile, effect))
        case Release():
            yield from (Impact(effect, tile) for tile in field)
        case Reveal():
            yield from (Impact(effect, tile) for tile in area)
        case Summon():
            free = [tile for tile in field if standing_at(view, unit, origin, tile) is None]
            if view.rules.version > 1:
                free.sort(key=lambda tile: (distance(tile, target), distance_to(tile, view.hqs[unit.owner])))
            room = view.ruleset.economy.max_units - len(view.army(unit.player))
            yield from (Impact(effect, t) for t in free[: max(0, min(room, free_slots(view, unit.player)))])
        case UnitEffect():
            for there, tile in _touched(view, unit, origin, area, effect).items():
                yield from _on_unit(view, unit, origin, Impact(effect, tile, there), there)


def _touched(
    view: View, unit: Entity, origin: Tile, area: list[Tile], effect: UnitEffect
) -> dict[Entity, Tile]:
    """Each one once, though an HQ covers several tiles. Harm reaches the user first, and enemies last."""
    touched: dict[Entity, Tile] = {}
    for tile in [origin] if effect.on == "self" else area:
        there = standing_at(view, unit, origin, tile)
        if there is None or not there[Health].current or (there is not unit and is_sheltered(view, there)):
            continue
        side = "enemy" if are_enemies(view, unit.owner, there.owner) else "friend"
        takes_it = Headquarters not in there or (isinstance(effect, Harm) and side == "enemy")
        if takes_it and effect.on in (side, "self", "all") and effect.trait in (None, *traits_of(there)):
            touched.setdefault(there, tile)
    if view.rules.version == 1 or not isinstance(effect, Harm):
        return touched
    # A kill promotes the user and can end the match, so it must not matter who stands further west.
    order = sorted(touched, key=lambda one: (one is not unit, are_enemies(view, unit.owner, one.owner)))
    return {one: touched[one] for one in order}


def _on_unit(view: View, unit: Entity, origin: Tile, impact: Impact, there: Entity) -> Iterator[Impact]:
    effect, strength = impact.effect, stats(view, unit).damage
    match effect:
        case Harm():
            power = effect.amount + strength * effect.percent // 100
            hit = impact._replace(amount=blow(view, unit, power, impact.tile, there, effect.cover))
            yield from [hit] * effect.hits
        case Mend():
            lost = there[Health].max - there[Health].current
            if amount := min(lost, effect.amount + strength * effect.percent // 100):
                yield impact._replace(amount=amount)
        case Afflict():
            yield impact
        case Push():
            (dx, dy), path = heading(origin, impact.tile), [impact.tile]
            for _ in range(effect.tiles):
                tile = path[-1][0] + dx, path[-1][1] + dy
                if not on_field(view, tile) or standing_at(view, unit, origin, tile):
                    break
                path.append(tile)
            if len(path) > 1:
                yield impact._replace(path=tuple(path))


def _can_reshape(view: View, tile: Tile, effect: Reshape) -> bool:
    now = terrain_at(view.board, tile)
    allowed = effect.replaces is None or now in effect.replaces
    return allowed and now != effect.terrain and tile not in view.trenches
