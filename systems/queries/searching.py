"""The search for the cheapest walks. It spreads from the start to all tiles of one cost at once."""

from bisect import bisect_left
from collections.abc import Mapping
from typing import NamedTuple

from components import Tile
from systems.queries.bits import Bits, Frame


class Going(NamedTuple):
    """The board as one walker meets it."""

    frame: Frame
    steps: Mapping[int, Bits]
    """The tiles that can be entered, by what that costs."""
    home: Bits
    """The tiles that cannot be entered from outside."""
    free: Bits
    """The tiles on which a walk can end."""


class Walks(NamedTuple):
    """All walks from one tile."""

    going: Going
    reached: list[Bits]
    """The tiles that can be passed with no movement, with 1, with 2 and so on."""
    ends: Bits

    @property
    def costs(self) -> dict[Tile, int]:
        """The movement that it takes to reach each free field tile, sorted by tile."""
        tiles, before = self.going.frame.tiles, 0
        costs = dict.fromkeys(tiles(self.ends), 0)
        for spent, reached in enumerate(self.reached):
            costs.update(dict.fromkeys(tiles(reached & ~before & self.ends), spent))
            before = reached
        return costs

    def within(self, movement: int) -> Bits:
        """The ends that take at most this much."""
        return self.reached[min(movement, len(self.reached) - 1)] & self.ends

    def cost_to(self, tile: Tile) -> int | None:
        """`None` if no walk ends there."""
        end = self.going.frame.bit(tile) & self.ends
        return bisect_left(self.reached, end, key=end.__and__) if end else None

    def trail(self, to: Tile) -> tuple[Tile, ...]:
        """The cheapest walk, both ends included. Of two ways onto a tile, the first in sorted order wins."""
        if (spent := self.cost_to(to)) is None:
            return ()
        (frame, steps, home, _), trail = self.going, [to]
        while spent:
            here = frame.bit(trail[-1])
            for cost, tiles in steps.items():
                spent -= cost if tiles & here else 0
            before = frame.beside(here) & self.reached[spent]
            trail.append(frame.first(before & home if here & home else before))
        return tuple(reversed(trail))


def search(going: Going, start: Bits, movement: int) -> Walks:
    frame, steps, home, free = going
    so_far, dearest, outside = start, max(steps, default=1), frame.whole ^ home
    reached, onward = [start], []
    for spent in range(1, movement + 1):
        # Where one more step leads from what is reached, if it can be paid for.
        beside = frame.beside(so_far) & outside
        onward.append(beside | frame.beside(so_far & home) if start & home else beside)
        for cost, tiles in steps.items():
            if cost <= spent:
                so_far |= onward[spent - cost] & tiles
        if spent >= dearest and so_far == reached[spent - dearest]:
            # Not even the dearest step leads anywhere new.
            break
        reached.append(so_far)
    return Walks(going, reached, so_far & free)
