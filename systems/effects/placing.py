"""Where the effects that move and bring units put them."""

from collections.abc import Iterable, Iterator, Sequence

from components import Advance, Cloud, Entity, Impact, Occasion, Push, Size, Summon, Teleport, Tile, View
from systems.effects.queries import capped, heading, nearest_first, standing_at, tiles_of, touched
from systems.queries.board import can_stand, distance, is_unit, tiles_at, tiles_within
from systems.queries.fog import known_to
from systems.queries.grid import neighbours
from systems.queries.holders import from_home
from systems.queries.making import make
from systems.queries.walking import walks_of, way_of
from systems.reserve.queries import free_slots

COMPASS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
TELEPORT_SLACK = 2


def fits(unit: Entity, corner: Tile, occasion: Occasion) -> bool:
    """Whether the unit can stand there, and nobody else does."""
    view = occasion.view
    others = (standing_at(view, occasion.actor, occasion.origin, t) for t in tiles_at(unit, corner))
    return can_stand(view, unit, corner) and all(one is None or one.uid == unit.uid for one in others)


def push(effect: Push, occasion: Occasion) -> Iterator[Impact]:
    """The `amount` of each is the harm of a crash."""
    for impact in touched(effect, occasion, things=True):
        thing, (dx, dy) = impact.target, _direction(effect, impact.tile, occasion)
        if thing is None or (dx, dy) == (0, 0):
            continue
        x, y = occasion.origin if thing.uid == occasion.actor.uid else thing.tile
        path = [(x + dx * step, y + dy * step) for step in range(effect.tiles + 1)]
        if Cloud in thing:
            yield impact._replace(path=tuple(path))
        elif is_unit(thing) and thing.tile not in occasion.view.zones:
            free = next((n for n, t in enumerate(path) if n and not fits(thing, t, occasion)), len(path))
            crash = effect.crash if free < len(path) else 0
            if free > 1 or crash:
                yield impact._replace(path=tuple(path[:free]), amount=crash)


def _direction(effect: Push, tile: Tile, occasion: Occasion) -> Tile:
    match effect.direction:
        case "away":
            return heading(occasion.origin, tile)
        case "closer":
            return heading(tile, occasion.origin)
        case "outward":
            return heading(occasion.centre, tile)
        case "forward":
            board, home = occasion.view.board, occasion.view.hqs[occasion.actor.owner].tiles
            # Twice the middle of each.
            (left, top), (right, bottom) = home[0], home[-1]
            return heading((left + right, top + bottom), (board.width - 1, board.height - 1))
    return COMPASS[effect.direction]


def landing(view: View, unit: Entity, origin: Tile, target: Tile, advance: Advance) -> Tile | None:
    """Where an advance ends: on the target if that is free, else on the nearest tile next to it."""
    costs = {**walks_of(view, unit, origin, advance.movement).costs, origin: 0}
    ends = neighbours(target) if target in view.occupants else (target,)
    return min((tile for tile in ends if tile in costs), key=costs.__getitem__, default=None)


def advance(effect: Advance, occasion: Occasion) -> Iterator[Impact]:
    """A path is planned by what the player knows; all else touches whoever is truly there."""
    unit, origin = occasion.actor, occasion.origin
    if not is_unit(unit) or unit.uid not in occasion.view.entities or origin in occasion.view.zones:
        return
    view = known_to(occasion.view, unit.player) if occasion.view.seen is None else occasion.view
    end = landing(view, unit, origin, occasion.centre, effect)
    if end and (path := way_of(view, unit, origin, end, effect.movement)):
        yield Impact(effect, origin, unit, path=path)


def teleport(effect: Teleport, occasion: Occasion) -> Iterator[Impact]:
    """The `path` of each is the old tile and the new one."""
    view, actor = occasion.view, occasion.actor
    goal = occasion.centre if effect.to == "centre" else occasion.origin
    near = _around((goal,) if effect.to == "centre" else tiles_at(actor, goal), occasion)
    movers = {one.tile: one.target for one in touched(effect, occasion) if one.target}
    for tile in nearest_first(movers, goal, occasion):
        unit = movers[tile]
        if effect.to == "swap":
            if can_swap(view, actor, unit):
                yield Impact(effect, tile, unit, path=(unit.tile, actor.tile))
                return
        elif unit.tile not in view.zones or free_slots(view, unit.player) > 0:
            to = next((one for one in near if fits(unit, one, occasion)), unit.tile)
            if to != unit.tile:
                near.remove(to)
                yield Impact(effect, tile, unit, path=(unit.tile, to))


def _around(goals: Sequence[Tile], occasion: Occasion) -> list[Tile]:
    """Where a teleport to these tiles may end, the best first."""
    view, player = occasion.view, occasion.actor.player
    near = {tile for goal in goals for tile in tiles_within(view.board, goal, TELEPORT_SLACK)}
    return sorted(
        near, key=lambda tile: (min(distance(tile, goal) for goal in goals), from_home(view, player, tile))
    )


def can_swap(view: View, one: Entity, other: Entity) -> bool:
    alike = is_unit(one) and one.uid != other.uid and one.get(Size) == other.get(Size)
    present = one.uid in view.entities
    return alike and present and can_stand(view, one, other.tile) and can_stand(view, other, one.tile)


def free_tiles(unit: Entity, tiles: Iterable[Tile], occasion: Occasion) -> list[Tile]:
    return [tile for tile in tiles if fits(unit, tile, occasion)]


def summon(effect: Summon, occasion: Occasion) -> list[Impact]:
    view, player = occasion.view, occasion.actor.player
    free = free_tiles(
        make(view.rules, effect.unit, -1, occasion.centre, player), tiles_of(occasion), occasion
    )
    if view.rules.version > 1:
        free = nearest_first(free, occasion.centre, occasion)
    room = view.ruleset.economy.max_units - len(view.army(player))
    room = min(room, effect.most or room, free_slots(view, player) if effect.needs_slot else room)
    return [Impact(effect, tile) for tile in capped(free[: max(0, room)], occasion)]
