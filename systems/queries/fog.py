"""What one player may know of the truth, and of what happened."""

from collections.abc import Iterable

from components import (
    MATCH_UID,
    Board,
    Camp,
    Dice,
    Entity,
    Event,
    Flag,
    Fog,
    Headquarters,
    Identity,
    Local,
    Player,
    Public,
    Tile,
    Veil,
    View,
)
from systems.feature import REGISTRY
from systems.hooks import PUBLIC_PARTS
from systems.queries.memo import per_view
from systems.queries.sides import allies
from systems.queries.sight import sight


def is_foggy(view: View) -> bool:
    """The fog lifts when the match is over."""
    return Fog in view.entities[MATCH_UID] and view.outcome is None


def known_to(truth: View, player: int) -> View:
    """What the player's plans go by. With no fog it is the truth itself, with all its answers."""
    return view_for(truth, player) if is_foggy(truth) else truth


def view_for(truth: View, viewer: int) -> View:
    return _fogged(truth, viewer) if is_foggy(truth) else _without_dice(truth)


@per_view
def seen_tiles(truth: View, viewer: int) -> frozenset[Tile]:
    """The side's sight and its own zones. Nobody sees into an enemy's reserve."""
    side = allies(truth, viewer)
    own = {tile for mate in side for tile in truth.players[mate][Camp].zone}
    hqs = {tile for hq in truth.hqs.values() for tile in hq.tiles}
    return (sight(truth, viewer) - (truth.zones - hqs)) | own


def as_witnessed(event: Event, truth: View, viewer: int | None) -> Iterable[Event]:
    """As much of an event as the viewer may know at that moment. A spectator is `None`, and sees no tile."""
    side = () if viewer is None else allies(truth, viewer)
    if isinstance(event, Public) or getattr(event, "player", None) in side:
        return [event]
    seen = frozenset() if viewer is None else seen_tiles(truth, viewer)
    about_hq = any(getattr(event, "uid", None) == hq.uid for hq in truth.hqs.values())
    if witness := REGISTRY.events.get(type(event)):
        return witness(event, seen)
    return [event] if isinstance(event, Local) and (about_hq or event.at in seen) else []


@per_view
def _without_dice(truth: View) -> View:
    return truth.having(truth.entities[MATCH_UID].without(Dice))


@per_view
def _fogged(truth: View, viewer: int) -> View:
    side, seen, match = allies(truth, viewer), seen_tiles(truth, viewer), truth.entities[MATCH_UID]
    known = [match.without(Dice).having(_charted(truth.board, match[Fog].chart, seen), Veil(viewer, seen))]
    known += (seat if seat[Player].index in side else _from_outside(seat) for seat in truth.players)
    known += (
        thing
        for _, thing in sorted(truth.entities.items())
        if thing.owner in side or Headquarters in thing or Flag in thing or not seen.isdisjoint(thing.tiles)
    )
    return View({entity.uid: entity for entity in known})


def _from_outside(seat: Entity) -> Entity:
    return Entity((seat[Identity], seat[Player], seat[Camp], *PUBLIC_PARTS(seat)))


def _charted(board: Board, chart: Board, seen: frozenset[Tile]) -> Board:
    if board == chart:
        return chart
    return Board(
        tuple(
            tuple(now if (x, y) in seen else chart.terrain[y][x] for x, now in enumerate(row))
            for y, row in enumerate(board.terrain)
        )
    )
