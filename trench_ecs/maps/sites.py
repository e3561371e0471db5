"""Where the camps and the flags go, before there is any terrain."""

from collections.abc import Iterator, Sequence

from components import Size
from trench_ecs.maps.brief import Unmet
from trench_ecs.maps.plot import Box, Plot

ROOM = 2
"""The least distance, in any direction, from a flag to a camp or another flag."""
SAMPLE = 400
"""How many sites are tried for a flag."""


def settle(plot: Plot, length: int, hq: Size, flags: int) -> None:
    """Put camps of this length, their HQs and the flags on the plot."""
    depth = max(hq.width, hq.height)
    (_three if plot.players == 3 else _mirrored)(plot, max(length, depth + 2), depth, hq, flags)
    for camp in plot.camps:
        for tile in camp.tiles:
            plot.terrain.pop(tile, None)
    kept = [*plot.flags, *(camp.grown(1) for camp in plot.camps)]
    plot.kept = plot.mirrored(tile for box in kept for tile in box.tiles)


def spread(costs: Sequence[Sequence[int]]) -> int:
    """The most by which players' costs differ: to their nearest flag, their next, and so on, or in sum."""
    ranks: Iterator[tuple[int, ...]] = zip(*([*sorted(own), sum(own)] for own in costs), strict=True)
    return max(max(rank) - min(rank) for rank in ranks)


def _mirrored(plot: Plot, length: int, depth: int, hq: Size, flags: int) -> None:
    """Two camps face each other from the ends. Four are in the corners, each HQ at the front."""
    if plot.players == 2:
        margin = max(0, plot.height - length) // 2
        camp = Box(0, margin, depth - 1, plot.height - 1 - margin)
        x, y = depth - hq.width, (plot.height - hq.height) // 2
    else:
        camp = Box(0, 0, length - 1, length - 1)
        x, y = length - hq.width, length - hq.height
    plot.camps = plot.boxes(camp)
    if len(plot.camps) < plot.players or not _are_apart(plot.camps, []):
        raise Unmet("camps")
    plot.flags = _contested(plot, flags)
    plot.hqs = plot.boxes(Box(x, y, x + hq.width - 1, y + hq.height - 1))


def _contested(plot: Plot, count: int) -> list[Box]:
    """Flags that lie far from each other, and about as far from one camp as from the next."""
    dice, sites = plot.dice("flags"), _sites(plot)
    ideal = (plot.width + plot.height) / (count + 2)

    def merit(orbit: list[Box]) -> float:
        nearest, second = sorted(camp.distance(orbit[0]) for camp in plot.camps)[:2]
        apart = min(orbit[0].distance(other) for other in (*orbit[1:], *flags))
        return min(apart, ideal) - (second - nearest) / 3 + dice.random() * ideal / 2

    # On a crowded map the best site may leave no room for the next, so the last try fills it from a corner.
    for is_crowded in (False, True):
        flags = [plot.centre] if count % 2 else []
        while missing := count - len(flags):
            orbits = [plot.boxes(site) for site in sites]
            fitting = [o for o in orbits if 1 < len(o) <= missing and _are_apart(o, [*flags, *plot.camps])]
            if not fitting:
                break
            flags += max(fitting, key=len if is_crowded else merit)
        if len(flags) == count and _are_apart(flags, plot.camps):
            return flags
    raise Unmet("flags", count=count)


def _three(plot: Plot, length: int, depth: int, hq: Size, flags: int) -> None:
    """Two camps mirror each other, and the third is at the bottom, in a triangle as regular as may be."""
    margin, half = (plot.width - length) // 2, plot.width // 2
    third = Box(margin, plot.height - depth, plot.width - 1 - margin, plot.height - 1)
    firsts = [Box(0, y, depth - 1, y + length - 1) for y in range(plot.height - length)]
    firsts += [Box(x, 0, x + length - 1, depth - 1) for x in range(half - length)]
    firsts = [first for first in firsts if first.right < half - 1 and _are_apart(plot.boxes(first), [third])]
    firsts.sort(key=lambda first: abs(first.distance(third) - first.distance(plot.boxes(first)[1])))
    for first in firsts:
        plot.camps = [*plot.boxes(first), third]
        plot.hqs = [_in_the_middle(camp, hq) for camp in plot.camps]
        if (found := _fair_flags(plot, flags)) is not None:
            plot.flags = found
            return
    raise Unmet("flags", count=flags) if firsts else Unmet("camps")


def _in_the_middle(camp: Box, hq: Size) -> Box:
    x, y = (camp.left + camp.right + 1 - hq.width) // 2, (camp.top + camp.bottom + 1 - hq.height) // 2
    return Box(x, y, x + hq.width - 1, y + hq.height - 1)


def _wings(camp: Box, hq: Box) -> tuple[Box, Box]:
    """The parts of a camp on either side of its HQ, from which units set out."""
    if camp.right - camp.left > camp.bottom - camp.top:
        return camp._replace(right=hq.left - 1), camp._replace(left=hq.right + 1)
    return camp._replace(bottom=hq.top - 1), camp._replace(top=hq.bottom + 1)


def _fair_flags(plot: Plot, count: int) -> list[Box] | None:
    """One flag in the middle, or one between each two players."""
    if not count:
        return []
    dice, limit = plot.dice("flags"), plot.landscape.one_move
    sites = [site for site in _sites(plot, sample=False) if _are_apart(plot.boxes(site), plot.camps)]
    on_axis = [site for site in sites if len(plot.boxes(site)) == 1]
    wings = list(map(_wings, plot.camps, plot.hqs))
    costs = {site: [min(map(site.distance, pair)) for pair in wings] for site in sites}

    def trios() -> Iterator[list[Box]]:
        between = [site for site in sites if abs(costs[site][0] - costs[site][2]) <= limit]
        for site in dice.sample(between, min(len(between), SAMPLE)):
            own, far, third = costs[site]
            for middle in on_axis if far > own else ():
                near, _, beyond = costs[middle]
                if spread([(own, far, near), (third, third, beyond)]) <= limit:
                    yield [middle, *plot.boxes(site)]

    def merit(flags: list[Box]) -> float:
        apart = min(a.distance(b) for a in flags for b in flags if a != b) if flags[1:] else 0
        return min(apart, plot.width / 3) - max(costs[flags[0]][0], 1) / 2 + dice.random() * 2

    singles = ([site] for site in on_axis if spread([[cost] for cost in costs[site]]) <= limit)
    choices = [flags for flags in (singles if count == 1 else trios()) if _are_apart(flags, [])]
    return max(choices, key=merit, default=None)


def _sites(plot: Plot, sample: bool = True) -> list[Box]:
    """Places for a flag in the left half and on the axes. One on an axis is as wide as the centre."""
    centre = plot.centre
    columns = [(x, x + 1) for x in range(1, centre.left)]
    rows = [(y, y + 1) for y in range(1, plot.height - 2)]
    sites = [Box(left, top, right, bottom) for left, right in columns for top, bottom in rows]
    if sample and len(sites) > SAMPLE:
        sites = plot.dice("sites").sample(sites, SAMPLE)
    sites += [centre._replace(top=top, bottom=bottom) for top, bottom in rows]
    return sites + [centre._replace(left=left, right=right) for left, right in columns]


def _are_apart(boxes: list[Box], others: list[Box]) -> bool:
    pairs = ((box, other) for index, box in enumerate(boxes) for other in (*boxes[:index], *others))
    return all(max(box.gaps(other)) >= ROOM for box, other in pairs)
