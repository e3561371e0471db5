"""Finding places for floating panels: near their subjects, over nothing that matters, and in the window."""

from collections.abc import Sequence
from itertools import product

from components.screen import Floating

Rect = tuple[int, int, int, int]
"""Left, top, width and height, in pixels."""
Pair = tuple[int, int]
SECOND_BEST = 12
"""A panel slides this many pixels along one side of its subject before it tries the next side."""
OWN_WEIGHT = 100
"""With no free place left, it is this much worse to cover its own subject than anything else."""


def places(panels: Sequence[tuple[Floating, Pair]], window: Pair, taken: Sequence[Rect] = ()) -> list[Rect]:
    """A rectangle for each panel of this size. Each keeps clear of `taken`, the others and all subjects."""
    subjects = [*taken, *(floating.beside for floating, _ in panels)]

    def attempt(order: list[int]) -> tuple[int, list[Rect]]:
        found: dict[int, Rect] = {}
        harm = 0
        for index in order:
            floating, size = panels[index]
            covered, found[index] = _place(floating, size, window, [*subjects, *found.values()])
            harm += covered
        return harm, [found[index] for index in sorted(found)]

    def rank(index: int) -> tuple[bool, int]:
        """A small panel at a subject is of use only there, so it chooses first."""
        floating, (width, height) = panels[index]
        return not all(floating.beside[2:]), width * height

    order = sorted(range(len(panels)), key=rank)
    best = attempt(order)
    # Small ones can leave no room for a large one.
    return (min(best, attempt(order[::-1])) if best[0] and order[1:] else best)[1]


def overlap(one: Rect, other: Rect) -> int:
    """The area that two rectangles share."""
    across = min(one[0] + one[2], other[0] + other[2]) - max(one[0], other[0])
    return across > 0 and across * max(0, min(one[1] + one[3], other[1] + other[3]) - max(one[1], other[1]))


def around(rects: Sequence[Rect]) -> Rect:
    """The smallest rectangle that holds them all."""
    left, top = min(rect[0] for rect in rects), min(rect[1] for rect in rects)
    return left, top, max(x + w for x, _, w, _ in rects) - left, max(y + h for _, y, _, h in rects) - top


def _place(floating: Floating, size: Pair, window: Pair, others: list[Rect]) -> tuple[int, Rect]:
    """The nearest free place, or else the one that covers least, with how much that is."""
    obstacles = [rect for rect in dict.fromkeys([*others, *floating.clear_of]) if all(rect[2:])]
    wishes = _wishes(floating, size, window)

    def stops(axis: int) -> set[int]:
        """A free place can be slid until it touches something, so no others need be tried."""
        edges = [at for rect in obstacles for at in (rect[axis] - size[axis], rect[axis] + rect[axis + 2])]
        edges += [0, window[axis], *(wish[axis] for wish in wishes)]
        return {max(0, min(at, window[axis] - size[axis])) for at in edges}

    def met(axis: int, at: int) -> int:
        """A bit for each obstacle that is level with it along this axis. One that is so on both is hit."""
        spans = ((rect[axis], rect[axis] + rect[axis + 2]) for rect in obstacles)
        return sum((min(at + size[axis], end) > max(at, start)) << n for n, (start, end) in enumerate(spans))

    def distance(spot: Pair) -> tuple[int, Pair]:
        apart = [abs(spot[0] - x) + abs(spot[1] - y) + SECOND_BEST * n for n, (x, y) in enumerate(wishes)]
        return min(apart), spot

    def harm(spot: Pair) -> int:
        rect = (*spot, *size)
        return sum(overlap(rect, one) for one in obstacles) + OWN_WEIGHT * overlap(rect, floating.beside)

    if not met(0, wishes[0][0]) & met(1, wishes[0][1]):
        return 0, (*wishes[0], *size)
    xs, ys = ({at: met(axis, at) for at in stops(axis)} for axis in (0, 1))
    if free := [(x, y) for x, y in product(xs, ys) if not xs[x] & ys[y]]:
        best = min(free, key=distance)
    else:
        best = min(sorted(product(xs, ys), key=distance), key=harm)
    return harm(best), (*best, *size)


def _wishes(floating: Floating, size: Pair, window: Pair) -> list[Pair]:
    """Against each side of the subject that has room, the best first. A mere point has one side."""
    (left, top, width, height), (across, down) = floating.beside, size

    def inside(x: int, y: int) -> Pair:
        return max(0, min(x, window[0] - across)), max(0, min(y, window[1] - down))

    x, y = inside(left + (width - across) // 2, top + (height - down) // 2)
    sides = [(x, top - down), (x, top + height)][:: 1 if floating.above else -1]
    roomy = [one for one in (*sides, (left + width, y), (left - across, y)) if inside(*one) == one]
    return roomy[: None if width and height else 1] or [inside(*sides[0])]
