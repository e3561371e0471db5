"""Lays out entries on the board: trails, tracers, ghosts, and labels where they hide least."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from components import Healed, Health, Moved, Phrase, Relocated, Rules, SkillUsed, Tile, View
from components.history import Ghost, Label, Point, Tracer, Traces, Trail
from systems.frontend.legend import LEGEND, Key, piece, plain_unit, sample
from systems.frontend.painters.traces import label_size
from systems.frontend.resources import Resources
from systems.queries.naming import name_in, signed
from systems.queries.words import joined, phrase, verbatim
from systems.world import single
from trench_ecs.screens.battle.history.blame import Party
from trench_ecs.screens.battle.history.entries import Entry

LONGEST = 40
"""The most characters on a label."""
MOST = 60
"""The most labels, and the most tracers. The weightiest are kept."""
LANE = 0.09
"""How far to its own right a line runs, so that there and back do not cover each other."""
PLATE = 0.12
"""How far a unit's health shows below its tile."""
GREAT_HEALING = 0.2
"""Less than this share of a unit's health is left to the log."""
Subject = tuple[tuple[Tile, ...], int, bool]
"""A label's tiles, its player, and whether it is loud."""
Box = tuple[float, float, float, float]


def traces_of(entries: Sequence[Entry], view: View, resources: Resources) -> Traces:
    """`view` is the position that the entries led to."""
    harm: Counter[tuple[Point | None, Point, int]] = Counter()
    reactions: dict[object, Phrase] = {}
    for hit, mover in ((entry.hit, entry.mover) for entry in entries if entry.hit and entry.hit.amount):
        source = _middle(hit.attacker, view) if hit.attacker else None
        target = _middle(hit.victim, view)
        key = None if source == target else source, target, hit.victim.player
        harm[key] += hit.amount
        if hit.means and hit.victim.player == mover:
            # A shot out of turn would be a riddle without its cause.
            reactions[key] = hit.means
    dead = [entry.hit.victim for entry in entries if entry.hit and entry.hit.killed and not entry.hit.on_hq]
    ghosts = tuple(_ghost(one, view) for one in dead[-MOST:])
    tracers = {key: _tracer(key[0], key[1]) for key, _ in harm.most_common(MOST) if key[0]}
    labels = _Labels(view, resources, [tile for one in dead for tile in one.tiles(view)], [*tracers.values()])
    for key, amount in harm.most_common(MOST):
        if tracer := tracers.get(key):
            words = phrase("trace.harm", amount=signed(-amount), cause=reactions.get(key, ""))
            labels.along(words, tracer, key[2])
    for (tiles, player, loud), remarks in _remarks(entries, view).items():
        labels.beside(joined("list", remarks), tiles, player, loud)
    return Traces(tuple(_trails(entries, view)), ghosts, tuple(tracers.values()), tuple(labels.placed))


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


def _remarks(entries: Sequence[Entry], view: View) -> dict[Subject, list[Phrase]]:
    """What is said of each unit or place, the weightiest first. A unit takes its words with it."""
    found: dict[Subject, list[Phrase]] = {}
    healed: Counter[int] = Counter()
    for entry in sorted(entries, key=lambda entry: -entry.weight):
        event, hit = entry.event, entry.hit
        uids = [getattr(event, "uid", -1), *(uid for uid, _ in getattr(event, "results", ()))]
        thing = next((view.entities[uid] for uid in uids if uid in view.entities), None)
        if hit:
            subject = hit.victim.tiles(view), hit.victim.player, True
        elif thing and thing.tiles and entry.player is not None:
            subject = thing.tiles, entry.player, False
        else:
            continue
        if isinstance(event, Healed):
            healed[event.uid] += event.amount
        for words in _words(entry, view):
            if hit or words not in found.get(subject, ()):
                found.setdefault(subject, []).append(words)
    for unit, amount in ((view.entities[uid], amount) for uid, amount in healed.items()):
        if amount >= unit[Health].max * GREAT_HEALING:
            found.setdefault((unit.tiles, unit.player, False), []).append(phrase("trace.healed", hp=amount))
    return dict(list(found.items())[:MOST])


def _words(entry: Entry, view: View) -> Iterator[Phrase]:
    event, hit = entry.event, entry.hit
    if hit:
        if hit.killed:
            yield phrase("trace.destroyed", unit=name_in(hit.victim.prefab, view.rules))
        if hit.amount and not (hit.attacker and hit.attacker.uid != hit.victim.uid):
            yield phrase("trace.harm", amount=signed(-hit.amount), cause=hit.means or verbatim(""))
    elif isinstance(event, SkillUsed):
        yield name_in(event.skill, view.rules)
    elif event.event == "bought" or (isinstance(event, Relocated) and _is_arrival(entry, view)):
        yield phrase("trace.deployed")
    elif entry.weight and entry.tiles:
        yield phrase(f"trace.{event.event}")


def _is_arrival(entry: Entry, view: View) -> bool:
    """Whether it came out of the reserve, or out of the fog."""
    return entry.tiles[0] == getattr(entry.event, "at", None) or entry.tiles[0] in view.zones


def _is_unit(prefab: str, view: View) -> bool:
    return view.rules.prefabs[prefab].kind == "unit"


def _ghost(dead: Party, view: View) -> Ghost:
    """It makes way for a unit that has taken its place."""
    (x, y), tiles = _middle(dead, view), dead.tiles(view)
    if any(tile in view.occupants for tile in tiles):
        return Ghost(dead.prefab, dead.player, (x - 0.45, y + 0.3), 0.7)
    return Ghost(dead.prefab, dead.player, (x, y), math.sqrt(len(tiles)))


def _tracer(start: Point, end: Point) -> Tracer:
    length = math.dist(start, end)
    right, down = (start[1] - end[1]) / length * LANE, (end[0] - start[0]) / length * LANE
    return Tracer((start[0] + right, start[1] + down), (end[0] + right, end[1] + down))


def _middle(party: Party, view: View) -> Point:
    (left, top), (right, bottom) = party.at, party.tiles(view)[-1]
    return (left + right + 1) / 2, (top + bottom + 1) / 2


class _Labels:
    """Puts each label in the best of a few places: clear of units, arrowheads and earlier labels."""

    def __init__(self, view: View, resources: Resources, ghosts: list[Tile], tracers: list[Tracer]) -> None:
        self._resources, self._board = resources, view.board
        self._figures = {*view.occupants, *ghosts}
        self._taken = [_around(_along(one, -0.65), 0.45, 0.45) for one in tracers]
        self._lines = [
            _around(_along(one, -step / 3), 0.25, 0.25)
            for one in tracers
            for step in range(min(30, int(3 * math.dist(one.start, one.end))))
        ]
        self.placed: list[Label] = []

    def along(self, words: Phrase, tracer: Tracer, player: int) -> None:
        """On the arrow, towards its head. Beside it, if it is too short."""
        length = math.dist(tracer.start, tracer.end)
        steps = [1.35 + 0.25 * step for step in range(int((length - 1.65) / 0.25))][:16]
        places = {_along(tracer, -back): 0.04 * back for back in steps}
        (x, y), (x0, y0), (x1, y1) = _along(tracer, -min(0.9, length / 2)), tracer.start, tracer.end
        text = self._resources.say(words).strip()
        stretch = 0.6 + label_size(text, self._resources)[0]
        for aside in (0.36, -0.5, 0.65, -0.8):
            places[x + (y0 - y1) / length * aside * stretch, y + (x1 - x0) / length * aside] = abs(aside)
        self._place(text, places, player, True, None)

    def beside(self, words: Phrase, tiles: Sequence[Tile], player: int, loud: bool) -> None:
        text = self._resources.say(words).strip()
        text = text if len(text) <= LONGEST else text[: LONGEST - 1] + "…"
        (left, top), (right, bottom) = min(tiles), max(tiles)
        width, height = label_size(text, self._resources)
        x, y = (left + right + 1) / 2, (top + bottom + 1) / 2
        above, below, shift = (
            top - height / 2 - 0.06,
            bottom + 1 + PLATE + height / 2,
            max(0, width / 2 - 0.4),
        )
        places = {
            (x, above): 0,
            (x, below): 0.05,
            (left - width / 2, y): 0.1,
            (right + 1 + width / 2, y): 0.1,
        }
        places |= {(x + way * shift, row): 0.12 for way in (-1, 1) for row in (above, below) if shift}
        self._place(text, places, player, loud, (x, y))

    def _place(
        self, text: str, places: dict[Point, float], player: int, loud: bool, about: Point | None
    ) -> None:
        """`places` has how much worse each is, before what it would hide."""
        (width, height), board = label_size(text, self._resources), self._board

        def inside(at: Point) -> Point:
            x = min(max(at[0], width / 2), board.width - width / 2)
            return x, min(max(at[1], height / 2), board.height - height / 2)

        def cost(at: Point) -> float:
            box = _around(inside(at), width, height)
            near = (
                (x, y, x + 1, y + 1 + PLATE)
                for x in range(int(box[0]), int(box[2]) + 1)
                for y in range(int(box[1] - PLATE), int(box[3]) + 1)
                if (x, y) in self._figures
            )
            hidden = sum(_overlap(box, one) for one in near) + 4 * sum(
                _overlap(box, one) for one in self._taken
            )
            hidden += sum(_overlap(box, one) for one in self._lines) if about else 0
            return places[at] + 2 * math.dist(at, inside(at)) + hidden / (width * height)

        best = inside(min(places, key=cost))
        self._taken.append(_around(best, width + 0.1, height + 0.1))
        self.placed.append(Label(text, best, player, loud, about))


@LEGEND.add()
def _legend(rules: Rules) -> Iterator[Key]:
    unit, (west, east), say = plain_unit(rules), ((0.5, 0.5), (3.5, 0.5)), single(Resources).say
    attacker, walker, victim = piece(unit, team=1), piece(unit, team=1, x=3), piece(unit, x=3)
    remark = Label(say(phrase("trace.dug")), (2.1, 0.5), 1, False, west)
    samples = {
        "trail": (Traces(trails=(Trail((west, east), 1),)), [walker]),
        "tracer": (
            Traces((), (), (Tracer(west, east),), (Label(signed(-77), (2, 0.5), 0),)),
            [attacker, victim],
        ),
        "ghost": (Traces(ghosts=(Ghost(unit.id, 0, (2, 0.5)),)), []),
        "remark": (Traces(labels=(remark,)), [attacker]),
    }
    for name, (traces, pieces) in samples.items():
        yield Key("last_turn", name, sample((traces,), *pieces, (replace(traces, raised=True),), tiles=4))


def _along(tracer: Tracer, past_end: float) -> Point:
    share = 1 + past_end / math.dist(tracer.start, tracer.end)
    (x0, y0), (x1, y1) = tracer.start, tracer.end
    return x0 + (x1 - x0) * share, y0 + (y1 - y0) * share


def _around(at: Point, width: float, height: float) -> Box:
    return at[0] - width / 2, at[1] - height / 2, at[0] + width / 2, at[1] + height / 2


def _overlap(one: Box, other: Box) -> float:
    across, down = (min(one[axis + 2], other[axis + 2]) - max(one[axis], other[axis]) for axis in (0, 1))
    return max(0, across) * max(0, down)
