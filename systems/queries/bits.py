"""A set of tiles as the bits of one whole number, so that one `|`, `&` or shift works on all of them."""

from collections.abc import Iterable
from functools import lru_cache, reduce
from itertools import compress
from operator import or_

from components import Board, Tile, View
from systems.queries.memo import reading

Bits = int
_DIGITS = bytes.maketrans(b"01", b"\0\1")


class Frame:
    """Which bit is which tile, on a board of one size. They go down each column, as sorted tiles do.

    Between two columns is a bit that is never set, so that a step off the edge leads nowhere.
    """

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height, self._stride = width, height, height + 1
        self._tiles = [(x, y) for x in range(width) for y in range(self._stride)]
        self.whole: Bits = sum((2**height - 1) << x * self._stride for x in range(width))
        self.bit = lru_cache(maxsize=4096)(self._bit)
        """A tile's bit. One that is off the board has none."""

    def _bit(self, tile: Tile) -> Bits:
        x, y = tile
        return 1 << x * self._stride + y if 0 <= x < self.width and 0 <= y < self.height else 0

    def bits(self, tiles: Iterable[Tile]) -> Bits:
        return reduce(or_, map(self.bit, tiles), 0)

    def tiles(self, bits: Bits) -> list[Tile]:
        """Sorted."""
        if not bits:
            return []
        first = (bits & -bits).bit_length() - 1
        is_set = f"{bits >> first:b}"[::-1].encode().translate(_DIGITS)
        return list(compress(self._tiles[first : first + len(is_set)], is_set))

    def first(self, bits: Bits) -> Tile:
        """The first of `tiles`. There must be one."""
        return self._tiles[(bits & -bits).bit_length() - 1]

    def beside(self, bits: Bits) -> Bits:
        """The neighbours of these tiles."""
        return (bits << 1 | bits >> 1 | bits << self._stride | bits >> self._stride) & self.whole

    def around(self, bits: Bits, reach: int) -> Bits:
        """The tiles at most this far from any of these."""
        for _ in range(min(reach, self.width + self.height)):
            bits |= self.beside(bits)
        return bits


frame_for = lru_cache(maxsize=16)(Frame)


@reading(Board)
def frame_of(view: View) -> Frame:
    return frame_for(view.board.width, view.board.height)


@lru_cache(maxsize=1024)
def bits_of(frame: Frame, tiles: frozenset[Tile] | tuple[Tile, ...]) -> Bits:
    """`Frame.bits` for what seldom changes, such as walls and zones."""
    return frame.bits(tiles)
