"""What one player may know of the truth, and of what happened."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from components import (
    MATCH_UID,
    Board,
    Camp,
    Dice,
    Doctrines,
    Entity,
    Event,
    Flag,
    Fog,
    Headquarters,
    Identity,
    Moved,
    Player,
    Private,
    Public,
    SkillUsed,
    Tile,
    Veil,
    View,
)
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


def as_witnessed(event: Event, truth: View, viewer: int) -> Iterator[Event]:
    """As much of an event as the viewer may know, given the truth at that moment."""
    if isinstance(event, Public) or getattr(event, "player", None) in allies(truth, viewer):
        yield event
    elif not isinstance(event, Private):
        seen = seen_tiles(truth, viewer)
        if isinstance(event, Moved):
            for visible, tiles in groupby(event.path, seen.__contains__):
                if visible:
                    yield replace(event, path=tuple(tiles), halted=False)
        elif any(getattr(event, "uid", None) == hq.uid for hq in truth.hqs.values()):
            yield event
        elif all(getattr(event, key) in seen for key in ("at", "target") if hasattr(event, key)):
            if isinstance(event, SkillUsed):
                event = replace(event, tiles=tuple(tile for tile in event.tiles if tile in seen))
            yield event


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
    """Only what is named here is public, so a new component of a player is secret until it is added."""
    adopted = (seat.get(Doctrines) or Doctrines()).adopted
    return Entity((seat[Identity], seat[Player], seat[Camp], *([Doctrines(adopted)] if adopted else [])))


def _charted(board: Board, chart: Board, seen: frozenset[Tile]) -> Board:
    if board == chart:
        return chart
    return Board(
        tuple(
            tuple(now if (x, y) in seen else chart.terrain[y][x] for x, now in enumerate(row))
            for y, row in enumerate(board.terrain)
        )
    )
