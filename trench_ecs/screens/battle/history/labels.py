"""Finds places for labels on the board, where they cover no unit and no other label."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from components import Phrase, Tile, View
from components.history import Label, Tracer
from components.orders import Point
from systems.frontend.painters.strokes import towards
from systems.frontend.painters.traces import TAIL, label_size
from systems.frontend.resources import Resources

LONGEST = 48
"""The most characters on a label."""
CLEAR = 0.03
"""The least gap around a label, in tiles."""
Box = tuple[float, float, float, float]


class Wish(NamedTuple):
    """A label that is yet to be placed."""

    wordings: Sequence[Phrase]
    """The longest first."""
    anchors: Sequence[Sequence[Tile]]
    """The blocks of tiles that it may point at, the best first."""
    player: int
    loud: bool
    spare: int = 0
    """How many of the first wordings it can do without, if that leaves room for other labels."""


class Labels:
    """A label touches the tiles that it is about with its point. One that has no such place is left out."""

    def __init__(
        self, view: View, resources: Resources, ghosts: list[Tile], tracers: Sequence[Tracer]
    ) -> None:
        self._resources, self._board = resources, view.board
        self._figures = {*view.occupants, *ghosts}
        self._things = {tile for thing in view.entities.values() for tile in thing.tiles}
        self._taken: dict[int, tuple[Box, Box]] = {}
        self._shafts = {
            (math.floor(x), math.floor(y))
            for one in tracers
            if one.loud
            for x, y in (
                towards(one.start, one.end, at) for at in range(round(math.dist(one.start, one.end)))
            )
        }
        self._heads = [
            _around(towards(one.end, one.start, back), 0.3, 0.3) for one in tracers for back in (0.65, 0.9)
        ]

    def place(self, wishes: Sequence[Wish]) -> tuple[Label, ...]:
        """All get a place for their short words first, and then grow into the room that is left."""
        placed = {at: self._place(at, one, one.wordings[one.spare :]) for at, one in enumerate(wishes)}
        placed |= {at: self._place(at, one, one.wordings) for at, one in enumerate(wishes) if one.spare}
        return tuple(label for label in placed.values() if label)

    def _place(self, key: int, wish: Wish, wordings: Sequence[Phrase]) -> Label | None:
        self._taken.pop(key, None)
        for words in wordings:
            text = self._resources.say(words).strip()
            text = text if len(text) <= LONGEST else text[: LONGEST - 1] + "…"
            width, height = label_size(text, self._resources)
            places = (
                (worse + self._doubt(box, tiles) + 0.05 * rank, at, about, box)
                for rank, tiles in enumerate(wish.anchors)
                for worse, at, about in _places(tiles, width, height)
                if self._is_free(box := _around(at, width + 2 * CLEAR, height + 2 * CLEAR))
            )
            if best := min(places, default=None):
                _, at, about, box = best
                tip = min(max(about[0], box[0]), box[2]), min(max(about[1], box[1]), box[3])
                self._taken[key] = box, _around(tip, 2 * TAIL * height, 2 * TAIL * height)
                return Label(text, at, wish.player, wish.loud, about)
        return None

    def _is_free(self, box: Box) -> bool:
        left, top, right, bottom = box
        if min(left, top) < 0 or right > self._board.width or bottom > self._board.height:
            return False
        taken = (one for pair in self._taken.values() for one in pair)
        return not (self._figures & _tiles(box) or any(_overlap(box, one) for one in taken))

    def _doubt(self, box: Box, own: Sequence[Tile]) -> float:
        """How bad it is that it hides arrows, flags or buildings, or lies near other units."""
        near = _tiles((box[0] - 0.25, box[1] - 0.25, box[2] + 0.25, box[3] + 0.25))
        hidden = sum(_overlap(box, one) for one in self._heads)
        hidden += 0.03 * bool(_tiles(box) & self._things)
        hidden += 0.04 * len(_tiles(box) & self._shafts)
        return 12 * hidden + 0.3 * len(near.difference(own) & self._figures)


def _places(tiles: Sequence[Tile], width: float, height: float) -> Iterator[tuple[float, Point, Point]]:
    """How much worse each is than the best, the label's middle, and what it points at."""
    (left, top), (right, bottom) = min(tiles), (max(tiles)[0] + 1, max(tiles)[1] + 1)
    x, y, gap = (left + right) / 2, (top + bottom) / 2, TAIL * height + CLEAR
    shift = max(0, width / 2 - 0.4)
    for worse, row in ((0, top - gap - height / 2), (0.2, bottom + gap + height / 2)):
        yield from ((worse + 0.1 * abs(way), (x + way * shift, row), (x, y)) for way in (0, -1, 1))
    for column in (left - gap - width / 2, right + gap + width / 2):
        yield from ((0.1 + abs(down) / 3, (column, y + down), (x, y + down)) for down in (0, -0.27, 0.27))


def _tiles(box: Box) -> set[Tile]:
    columns, rows = (range(math.floor(box[axis]), math.ceil(box[axis + 2])) for axis in (0, 1))
    return {(x, y) for x in columns for y in rows}


def _around(at: Point, width: float, height: float) -> Box:
    return at[0] - width / 2, at[1] - height / 2, at[0] + width / 2, at[1] + height / 2


def _overlap(one: Box, other: Box) -> float:
    across, down = (min(one[axis + 2], other[axis + 2]) - max(one[axis], other[axis]) for axis in (0, 1))
    return max(0, across) * max(0, down)
