"""What one player may know of the truth, and of what happened."""

from collections.abc import Iterable
from operator import attrgetter

from components import (
    MATCH_UID,
    Area,
    Board,
    Building,
    Camp,
    Dice,
    Entity,
    Event,
    Fog,
    Headquarters,
    Identity,
    Local,
    Player,
    Position,
    Public,
    Rules,
    Tile,
    Veil,
    View,
)
from components.view import depends_on
from systems.feature import REGISTRY
from systems.hooks import HIDDEN, PUBLIC_PARTS, SECRET
from systems.queries.bits import Bits, bits_of, frame_of
from systems.queries.board import terrain_at
from systems.queries.grid import grid
from systems.queries.lasting import can_hide, has_abilities
from systems.queries.memo import per_view, reading
from systems.queries.sides import allies
from systems.queries.sight import in_view_from, lit_bits, sight_bits


def is_foggy(view: View) -> bool:
    """The fog lifts when the match is over."""
    return Fog in view.entities[MATCH_UID] and view.outcome is None


def is_clear(view: View) -> bool:
    """Whether the match has no fog, but only things that hide."""
    fog = view.entities[MATCH_UID].get(Fog)
    return fog is not None and fog.clear


def is_hidden(truth: View, thing: Entity, viewer: int | None) -> bool:
    """Whether it is an enemy's, and hides from this player even on a tile in sight."""
    if thing.owner is None or not thing.tiles or not has_abilities(truth.rules):
        return False
    is_enemy = viewer is None or thing.owner not in allies(truth, viewer)
    return is_enemy and Headquarters not in thing and Area not in thing and any(HIDDEN(truth, thing, viewer))


def is_charted(truth: View, thing: Entity) -> bool:
    """Whether all know of it from the map: a flag, or a building that was not put up during the match."""
    if Building not in thing.parts:
        return Area in thing.parts
    fog = truth.entities[MATCH_UID].get(Fog)
    return fog is None or fog.clear or terrain_at(fog.chart, thing.tile) == thing.prefab


def known_to(truth: View, player: int) -> View:
    """What the player's plans go by. With no fog it is the truth itself, with all its answers."""
    return view_for(truth, player) if is_foggy(truth) else truth


def view_for(truth: View, viewer: int) -> View:
    return _fogged(truth, viewer) if is_foggy(truth) else _without_dice(truth)


@per_view
def seen_tiles(truth: View, viewer: int) -> frozenset[Tile]:
    """The side's sight and its own zones. Nobody sees into an enemy's reserve."""
    if is_clear(truth):
        return in_view_from(truth, (0, 0), None)
    side, frame, latest = allies(truth, viewer), frame_of(truth), _latest_seen(truth)
    own, barred = _zone_bits(truth, side)
    bits = sight_bits(truth, viewer) & ~(barred | _concealed(truth, side)) | own
    # Most steps leave a side's sight as it was, and the very same set is quick to compare.
    if viewer not in latest or latest[viewer][0] != bits:
        latest[viewer] = bits, frozenset(frame.tiles(bits))
    return latest[viewer][1]


@reading(Board)
def _latest_seen(truth: View) -> dict[int, tuple[Bits, frozenset[Tile]]]:
    return {}


def _zone_bits(truth: View, side: frozenset[int]) -> tuple[Bits, Bits]:
    """The side's own zones, and all the zones without their HQs."""
    own, every = _zones(truth, side)
    return own, every & ~bits_of(frame_of(truth), _hq_tiles(truth))


@reading(Board, Camp, Player)
def _zones(truth: View, side: frozenset[int]) -> tuple[Bits, Bits]:
    bits = frame_of(truth).bits
    return bits(tile for mate in side for tile in truth.players[mate][Camp].zone), bits(truth.zones)


@depends_on(Headquarters)
def _hq_tiles(truth: View) -> frozenset[Tile]:
    return frozenset(tile for hq in truth.hqs.values() for tile in hq.tiles)


def _concealed(truth: View, side: frozenset[int]) -> Bits:
    """The tiles that conceal, and that the side is not next to and has not lit up."""
    if not (cover := _concealing(truth)):
        return cover
    units = {one for one in truth.occupants.values() if one.owner in side and Headquarters not in one.parts}
    frame = frame_of(truth)
    own = frame.bits([tile for unit in units for tile in unit.tiles])
    return cover & ~(own | frame.beside(own) | lit_bits(truth, side))


@reading(Board, Rules)
def _concealing(truth: View) -> Bits:
    ground = grid(truth).ground if truth.ruleset.terrain else {}
    return frame_of(truth).bits(tile for tile, terrain in ground.items() if terrain.conceals)


def as_witnessed(event: Event, truth: View, viewer: int | None) -> Iterable[Event]:
    """As much of an event as the viewer may know at that moment. A spectator is `None`, and sees no tile."""
    side = () if viewer is None else allies(truth, viewer)
    if getattr(event, "player", None) in side:
        return [event]
    if isinstance(event, Public):
        return [] if _betrays_a_building(event, truth, viewer) else [event]
    seen = frozenset() if viewer is None else seen_tiles(truth, viewer)
    if viewer is not None and has_abilities(truth.rules):
        if any(SECRET(truth, event)):
            return []
        if veiled := _hiding_places(event, truth, viewer):
            seen -= veiled
        elif is_clear(truth) and (
            getattr(event, "uid", None) in truth.entities or not hasattr(event, "prefab")
        ):
            return [event]
    about_hq = any(getattr(event, "uid", None) == hq.uid for hq in truth.hqs.values())
    if witness := REGISTRY.events.get(type(event)):
        return witness(event, seen)
    return [event] if isinstance(event, Local) and (about_hq or event.at in seen) else []


def _betrays_a_building(event: Event, truth: View, viewer: int | None) -> bool:
    thing = truth.entities.get(getattr(event, "uid", MATCH_UID))
    if thing is None or Building not in thing or is_charted(truth, thing):
        return False
    return viewer is None or thing.tile not in seen_tiles(truth, viewer)


def _hiding_places(event: Event, truth: View, viewer: int) -> set[Tile]:
    """The tiles on which the thing that an event is about was hidden."""
    thing = truth.entities.get(getattr(event, "uid", MATCH_UID))
    if thing is None or not thing.tiles or not can_hide(truth.rules):
        return set()
    places = [thing.having(Position(*tile)) for tile in getattr(event, "path", ())[:-1]]
    on_the_way = {one.tile for one in places if is_hidden(truth.having(one), one, viewer)}
    here = {*thing.tiles, getattr(event, "at", thing.tile)}
    return on_the_way | here if is_hidden(truth, thing, viewer) else on_the_way


@per_view
def _without_dice(truth: View) -> View:
    return truth.having(truth.entities[MATCH_UID].without(Dice))


@per_view
def _fogged(truth: View, viewer: int) -> View:
    """It is made from the viewer's latest view, so that it keeps the answers that still hold."""
    latest = _latest_views(truth)
    earlier, known = latest.get(viewer), known_entities(truth, viewer)
    latest[viewer] = view = earlier.becoming(known) if earlier else View(known)
    return view


@reading()
def _latest_views(truth: View) -> dict[int, View]:
    return {}


def known_entities(truth: View, viewer: int) -> dict[int, Entity]:
    """All that is in the player's view of a foggy truth, by uid."""
    side, seen, match = allies(truth, viewer), seen_tiles(truth, viewer), truth.entities[MATCH_UID]
    fog = match[Fog]
    board = _charted(fog.chart, _redrawn(truth), seen)
    known = [match.without(Dice).having(board, Veil(viewer, seen))]
    known += [
        seat if seat[Player].index in side or fog.clear else _from_outside(seat) for seat in truth.players
    ]
    things = [
        thing
        for thing in truth.entities.values()
        if thing.owner in side
        or not seen.isdisjoint(thing.tiles)
        or Headquarters in (parts := thing.parts)
        or ((Area in parts or Building in parts) and is_charted(truth, thing))
    ]
    # In the truth's own order they would tell which came first.
    known += sorted(things, key=attrgetter("uid"))
    if can_hide(truth.rules):
        known = [thing for thing in known if not is_hidden(truth, thing, viewer)]
    return {entity.uid: entity for entity in known}


def _from_outside(seat: Entity) -> Entity:
    return Entity((seat[Identity], seat[Player], seat[Camp], *PUBLIC_PARTS(seat)))


@reading(Board, Fog)
def _redrawn(truth: View) -> dict[Tile, str | None]:
    """The terrain that is no longer as the chart has it."""
    rows = zip(truth.board.terrain, truth.entities[MATCH_UID][Fog].chart.terrain, strict=True)
    return {
        (x, y): now
        for y, (row, known) in enumerate(rows)
        if row != known
        for x, now in enumerate(row)
        if now != known[x]
    }


def _charted(chart: Board, redrawn: dict[Tile, str | None], seen: frozenset[Tile]) -> Board:
    if seen.isdisjoint(redrawn):
        return chart
    rows = list(chart.terrain)
    for x, y in seen.intersection(redrawn):
        rows[y] = (*rows[y][:x], redrawn[x, y], *rows[y][x + 1 :])
    return Board(tuple(rows))
