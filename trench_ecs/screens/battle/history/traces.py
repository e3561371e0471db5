"""Lays out entries on the board: trails, tracers, ghosts, and labels."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from components import Healed, Health, Moved, Phrase, Relocated, Rules, SkillUsed, Tile, View
from components.history import AreaHit, Ghost, Label, Tracer, Traces, Trail
from components.orders import Point
from systems.frontend.legend import LEGEND, Key, piece, plain_unit, sample
from systems.frontend.resources import Resources
from systems.queries.naming import listed, name_in, signed, unit_name
from systems.queries.words import joined, phrase, team_name
from systems.world import single
from trench_ecs.screens.battle.history.blame import Party
from trench_ecs.screens.battle.history.entries import KILL, Entry
from trench_ecs.screens.battle.history.labels import Labels, Wish
from trench_ecs.screens.battle.history.lines import concern
from trench_ecs.screens.battle.history.volleys import Volley, volleys_of

MOST = 60
"""The most labels, and the most tracers. The weightiest are kept."""
CROWD = 6
"""Among more labels than this, the quiet ones name no attacker."""
LANE = 0.09
"""How far to its own right a line runs, so that there and back do not cover each other."""
NEARBY = sorted(product(range(-3, 4), repeat=2), key=lambda step: math.hypot(*step))
GREAT_HEALING = 0.2
"""Less than this share of a unit's health is left to the log."""


def traces_of(
    entries: Sequence[Entry], view: View, resources: Resources, wordy: bool = False, side: Sequence[int] = ()
) -> Traces:
    """`view` is the position that the entries led to. Labels tell of harm and powers, and more if `wordy`.

    Among more than two players, harm that the `side` did not take is quiet.
    """

    def is_loud(some: Sequence[Entry]) -> bool:
        return not side or len(view.players) <= 2 or any(concern(one, side) > 1 for one in some)

    volleys = list(volleys_of(entries, view))[-MOST:]
    in_volley = {id(entry) for one in volleys for entry in one.entries}
    hits: dict[int, list[Entry]] = {}
    for entry in entries:
        if (hit := entry.hit) and (hit.amount or hit.killed):
            hits.setdefault(hit.victim.uid, []).append(entry)
    ghosts = _ghosts(entries, view)
    shots: Counter[Tracer] = Counter()
    for entry in (one for some in hits.values() for one in some if id(one) not in in_volley):
        if (hit := entry.hit) and hit.attacker and hit.amount:
            start, end = (_shown_at(one, ghosts, view) for one in (hit.attacker, hit.victim))
            if start != end:
                shots[_tracer(start, end, hit.attacker.player, is_loud([entry]))] += hit.amount
    for volley in volleys:
        if volley.user and volley.user.at not in volley.area:
            start, (x, y) = _shown_at(volley.user, ghosts, view), _by_nearness(volley.area)[0]
            if start != (end := (x + 0.5, y + 0.5)):
                shots[_tracer(start, end, volley.player, is_loud(volley.entries))] += MOST
    tracers = tuple(one for one, _ in shots.most_common(MOST))
    wishes = [_volley(one, view, not one.hits or is_loud(one.entries)) for one in volleys]
    for suffered in sorted(hits.values(), key=lambda some: (not is_loud(some), -some[-1].weight))[:MOST]:
        # An area's label stands for its hits, but for those on the viewer's own.
        if any(id(one) not in in_volley or one.weight >= KILL or concern(one, side) == 3 for one in suffered):
            wishes.append(_harm(suffered, in_volley, ghosts, view, is_loud(suffered)))
    for (tiles, player), remarks in _remarks(entries, view).items() if wordy else ():
        wishes.append(Wish([joined("list", remarks), remarks[0]], [tiles], player, False))
    if len(wishes) > CROWD and not wordy:
        wishes = [
            one if one.loud else one._replace(wordings=one.wordings[one.spare :], spare=0) for one in wishes
        ]
    labels = Labels(view, resources, [tile for one in ghosts.values() for tile in _under(one)], tracers)
    blasts = tuple(AreaHit(one.area, one.player, is_loud(one.entries)) for one in volleys if one.hits)
    return Traces(
        tuple(_trails(entries, view)), tuple(ghosts.values()), tracers, labels.place(wishes), blasts
    )


def _ghosts(entries: Sequence[Entry], view: View) -> dict[int, Ghost]:
    """By uid. One whose place is taken, by the living or the dead, lies on the nearest free tile."""
    dead = [one.hit.victim for one in entries if one.hit and one.hit.killed and not one.hit.on_hq][-MOST:]
    taken, ghosts = set(view.occupants), dict[int, Ghost]()
    for one in sorted(dead, key=lambda one: not taken.isdisjoint(one.tiles(view))):
        ghost = Ghost(one.prefab, one.player, _middle(one, view), len(one.tiles(view)) ** 0.5)
        if not taken.isdisjoint(one.tiles(view)):
            near = ((one.at[0] + right, one.at[1] + down) for right, down in NEARBY)
            free = [(x, y) for x, y in near if 0 <= x < view.board.width and 0 <= y < view.board.height]
            if (tile := next((tile for tile in free if tile not in taken), None)) is None:
                continue
            ghost = replace(ghost, at=(tile[0] + 0.5, tile[1] + 0.5), side=1, fell_at=ghost.at)
        ghosts[one.uid] = ghost
        taken.update(_under(ghost))
    return ghosts


def _under(ghost: Ghost) -> tuple[Tile, ...]:
    side, (left, top) = round(ghost.side), (round(middle - ghost.side / 2) for middle in ghost.at)
    return tuple((left + right, top + down) for right in range(side) for down in range(side))


def _shown_at(party: Party, ghosts: dict[int, Ghost], view: View) -> Point:
    ghost, middle = ghosts.get(party.uid), _middle(party, view)
    return ghost.at if ghost and ghost.fell_at == middle else middle


def _by_nearness(area: frozenset[Tile]) -> list[Tile]:
    """Its tiles, from the middle outwards."""
    middle = [sum(axis) / len(area) for axis in zip(*area, strict=True)]
    return sorted(area, key=lambda tile: (math.dist(tile, middle), tile))


def _volley(volley: Volley, view: View, loud: bool) -> Wish:
    """A power that harmed nobody is named at its HQ."""
    if not volley.hits:
        name = phrase("volley.name", team=team_name(volley.player), name=volley.name)
        return Wish([name, volley.name], [view.hqs[volley.player].tiles or [(0, 0)]], volley.player, False)
    # A sum would be taken for the loss of the nearest unit.
    wordings = [phrase("volley.label", name=volley.name, count=len({hit.victim.uid for hit in volley.hits}))]
    area = volley.area
    rim = [
        (x, y) for x, y in _by_nearness(area) if not {(x, y - 1), (x, y + 1), (x - 1, y), (x + 1, y)} <= area
    ]
    rim.sort(key=lambda tile: tile in view.occupants)
    return Wish([*wordings, volley.name], [[tile] for tile in rim], volley.player, loud)


def _harm(
    suffered: Sequence[Entry], in_volley: set[int], ghosts: dict[int, Ghost], view: View, loud: bool
) -> Wish:
    """All that one unit lost, and to whom."""
    hits = [entry.hit for entry in suffered if entry.hit]
    last, amount = hits[-1], signed(-sum(hit.amount for hit in hits))
    thing = None if last.killed else view.entities.get(last.victim.uid)
    tiles, player = thing.tiles if thing and thing.tiles else last.victim.tiles(view), last.victim.player
    culprits = [
        unit_name(view, hit.attacker) if hit.attacker and id(entry) not in in_volley else hit.means
        for entry, hit in zip(suffered, hits, strict=True)
    ]
    if last.killed:
        ghost, name = ghosts.get(last.victim.uid), unit_name(view, last.victim)
        by = [phrase("trace.destroyed_by", unit=name, attacker=culprits[-1])] if culprits[-1] else []
        bare = [phrase("trace.dead")] if ghost else []
        wordings = [*by, phrase("trace.destroyed", unit=name), *bare]
        return Wish(wordings, [_under(ghost) if ghost else tiles], player, loud, len(by))
    wordings = [phrase("trace.amount", amount=amount)]
    # Harm from nobody, or from a shot out of turn, would be a riddle without its cause.
    is_riddle = not last.attacker or last.attacker.uid == last.victim.uid or suffered[-1].mover == player
    if last.means and is_riddle and all(hit.means == last.means for hit in hits):
        wordings.insert(0, phrase("trace.harm", amount=amount, cause=last.means))
    elif all(culprits) and len(names := list(dict.fromkeys(filter(None, culprits)))) <= 3:
        wordings.insert(0, phrase("trace.harm_by", amount=amount, attackers=listed(names)))
    return Wish(wordings, [tiles], player, loud, len(wordings) - 1)


def _trails(entries: Sequence[Entry], view: View) -> Iterator[Trail]:
    """Moves that follow on from each other are one trail. One that the fog has cut stays in pieces."""
    ways: list[tuple[Moved | Relocated, list[Tile]]] = []
    for entry in entries:
        event, tiles = entry.event, entry.tiles
        if isinstance(event, Relocated) and not _is_arrival(entry, view) and _is_unit(event.prefab, view):
            tiles = tiles[0], event.at
        elif not isinstance(event, Moved):
            continue
        if earlier := next((way for one, way in ways if one.uid == event.uid and way[-1] == tiles[0]), None):
            earlier += tiles[1:]
        else:
            ways.append((event, list(tiles)))
    for event, way in ways:
        if len(way) > 1:
            points = (_middle(Party(event.uid, event.prefab, event.player, tile), view) for tile in way)
            yield Trail(tuple(points), event.player)


def _remarks(entries: Sequence[Entry], view: View) -> dict[tuple[tuple[Tile, ...], int], list[Phrase]]:
    """By tiles and player, what else a unit or place did, the weightiest first. A unit takes it along."""
    found: dict[tuple[tuple[Tile, ...], int], list[Phrase]] = {}
    healed: Counter[int] = Counter()
    for entry in sorted(entries, key=lambda entry: -entry.weight):
        event = entry.event
        uids = [getattr(event, "uid", -1), *(uid for uid, _ in getattr(event, "results", ()))]
        thing = next((view.entities[uid] for uid in uids if uid in view.entities), None)
        if entry.hit or entry.player is None or not (thing and thing.tiles):
            continue
        if isinstance(event, Healed):
            healed[event.uid] += event.amount
        if (words := _words(entry, view)) and words not in found.get((thing.tiles, entry.player), ()):
            found.setdefault((thing.tiles, entry.player), []).append(words)
    for unit, amount in ((view.entities[uid], amount) for uid, amount in healed.items()):
        if amount >= unit[Health].max * GREAT_HEALING:
            found.setdefault((unit.tiles, unit.player), []).append(phrase("trace.healed", hp=amount))
    return dict(list(found.items())[:MOST])


def _words(entry: Entry, view: View) -> Phrase | None:
    event = entry.event
    if isinstance(event, SkillUsed):
        return name_in(event.skill, view.rules)
    if event.event == "bought" or (isinstance(event, Relocated) and _is_arrival(entry, view)):
        return phrase("trace.deployed")
    return phrase(f"trace.{event.event}") if entry.weight and entry.tiles else None


def _is_arrival(entry: Entry, view: View) -> bool:
    """Whether it came out of the reserve, or out of the fog."""
    return entry.tiles[0] == getattr(entry.event, "at", None) or entry.tiles[0] in view.zones


def _is_unit(prefab: str, view: View) -> bool:
    return view.rules.prefabs[prefab].kind == "unit"


def _tracer(start: Point, end: Point, player: int, loud: bool) -> Tracer:
    length = math.dist(start, end)
    right, down = (start[1] - end[1]) / length * LANE, (end[0] - start[0]) / length * LANE
    return Tracer((start[0] + right, start[1] + down), (end[0] + right, end[1] + down), player, loud)


def _middle(party: Party, view: View) -> Point:
    (left, top), (right, bottom) = party.at, party.tiles(view)[-1]
    return (left + right + 1) / 2, (top + bottom + 1) / 2


@LEGEND.add()
def _legend(rules: Rules) -> Iterator[Key]:
    unit, (west, east), say = plain_unit(rules), ((0.5, 0.5), (3.5, 0.5)), single(Resources).say
    attacker, walker, victim = piece(unit, team=1), piece(unit, team=1, x=3), piece(unit, x=3)
    remark = Label(say(phrase("trace.dug")), (2.1, 0.5), 1, False, west)
    samples = {
        "trail": (Traces(trails=(Trail((west, east), 1),)), [walker]),
        "tracer": (
            Traces((), (), (Tracer(west, east, 1),), (Label(signed(-77), (2.45, 0.2), 0, True, (3.5, 0.2)),)),
            [attacker, victim],
        ),
        "blast": (Traces(blasts=(AreaHit(frozenset({(1, 0), (2, 0), (3, 0)}), 1),)), [victim]),
        "ghost": (Traces(ghosts=(Ghost(unit.id, 0, (2, 0.5)),)), []),
        "remark": (Traces(labels=(remark,)), [attacker]),
    }
    for name, (traces, pieces) in samples.items():
        yield Key("last_turn", name, sample((traces,), *pieces, (replace(traces, raised=True),), tiles=4))
