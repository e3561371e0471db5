"""Lays out entries on the board: trails, tracers, ghosts, and labels."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from components import Healed, Health, Moved, Phrase, Relocated, Rules, SkillUsed, Tile, View
from components.history import Ghost, Label, Tracer, Traces, Trail
from components.orders import Point
from systems.frontend.legend import LEGEND, Key, piece, plain_unit, sample
from systems.frontend.resources import Resources
from systems.queries.naming import listed, name_in, signed
from systems.queries.words import joined, phrase
from systems.world import single
from trench_ecs.screens.battle.history.blame import Party
from trench_ecs.screens.battle.history.entries import Entry, Hit
from trench_ecs.screens.battle.history.labels import Labels

MOST = 60
"""The most labels, and the most tracers. The weightiest are kept."""
LANE = 0.09
"""How far to its own right a line runs, so that there and back do not cover each other."""
GREAT_HEALING = 0.2
"""Less than this share of a unit's health is left to the log."""


def traces_of(entries: Sequence[Entry], view: View, resources: Resources, wordy: bool = False) -> Traces:
    """`view` is the position that the entries led to. Labels tell only of harm, unless it is `wordy`."""
    shots: Counter[tuple[Point, Point]] = Counter()
    hits: dict[int, list[Entry]] = {}
    for entry in entries:
        if (hit := entry.hit) and (hit.amount or hit.killed):
            hits.setdefault(hit.victim.uid, []).append(entry)
            if hit.attacker and hit.amount and hit.attacker.at != hit.victim.at:
                shots[_middle(hit.attacker, view), _middle(hit.victim, view)] += hit.amount
    tracers = tuple(_tracer(*ends) for ends, _ in shots.most_common(MOST) if ends[0] != ends[1])
    dead = [entry.hit.victim for entry in entries if entry.hit and entry.hit.killed and not entry.hit.on_hq]
    # A unit that has taken the place of the dead is not to be hidden.
    dead = [one for one in dead[-MOST:] if not any(tile in view.occupants for tile in one.tiles(view))]
    labels = Labels(view, resources, [tile for one in dead for tile in one.tiles(view)], tracers)
    for suffered in sorted(hits.values(), key=lambda some: -max(one.weight for one in some))[:MOST]:
        labels.beside(*_harm(suffered, view), loud=True)
    for (tiles, player), remarks in _remarks(entries, view).items() if wordy else ():
        labels.beside([joined("list", remarks), remarks[0]], tiles, player, loud=False)
    ghosts = (Ghost(one.prefab, one.player, _middle(one, view), len(one.tiles(view)) ** 0.5) for one in dead)
    return Traces(tuple(_trails(entries, view)), tuple(ghosts), tracers, tuple(labels.placed))


def _harm(suffered: Sequence[Entry], view: View) -> tuple[list[Phrase], tuple[Tile, ...], int]:
    """All that one unit lost: the wordings, longest first, its tiles and its player."""
    hits = [entry.hit for entry in suffered if entry.hit]
    last, amount = hits[-1], signed(-sum(hit.amount for hit in hits))
    thing = None if last.killed else view.entities.get(last.victim.uid)
    tiles, player = thing.tiles if thing and thing.tiles else last.victim.tiles(view), last.victim.player
    wordings = [phrase("trace.harm", amount=amount, cause="")]
    if last.killed:
        name = phrase("trace.destroyed", unit=name_in(last.victim.prefab, view.rules))
        # A bare number would be taken for the loss of whoever stands there now.
        is_bare = any(hit.amount for hit in hits) and not any(tile in view.occupants for tile in tiles)
        return [name, *wordings] if is_bare else [name], tiles, player
    # Harm from nobody, or from a shot out of turn, would be a riddle without its cause.
    is_riddle = not last.attacker or last.attacker.uid == last.victim.uid or suffered[-1].mover == player
    if last.means and is_riddle and all(hit.means == last.means for hit in hits):
        wordings.insert(0, phrase("trace.harm", amount=amount, cause=last.means))
    elif 0 < len(culprits := _next_to(hits)) <= 2:
        names = listed([name_in(prefab, view.rules) for prefab in culprits])
        wordings.insert(0, phrase("trace.harm_by", amount=amount, attackers=names))
    return wordings, tiles, player


def _next_to(hits: Sequence[Hit]) -> list[str]:
    """The attackers' prefabs, if one of them stood so near that the figures hide its arrow."""
    if not any(hit.attacker and math.dist(hit.attacker.at, hit.victim.at) == 1 for hit in hits):
        return []
    known = [hit.attacker.prefab for hit in hits if hit.attacker]
    return list(dict.fromkeys(known)) if len(known) == len(hits) else []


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


def _tracer(start: Point, end: Point) -> Tracer:
    length = math.dist(start, end)
    right, down = (start[1] - end[1]) / length * LANE, (end[0] - start[0]) / length * LANE
    return Tracer((start[0] + right, start[1] + down), (end[0] + right, end[1] + down))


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
            Traces((), (), (Tracer(west, east),), (Label(signed(-77), (2.45, 0.2), 0, True, (3.5, 0.2)),)),
            [attacker, victim],
        ),
        "ghost": (Traces(ghosts=(Ghost(unit.id, 0, (2, 0.5)),)), []),
        "remark": (Traces(labels=(remark,)), [attacker]),
    }
    for name, (traces, pieces) in samples.items():
        yield Key("last_turn", name, sample((traces,), *pieces, (replace(traces, raised=True),), tiles=4))
