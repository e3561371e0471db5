"""Where the places of a run lie on the staff map, and a picture of the roads between them."""

from collections.abc import Iterator
from functools import lru_cache
from io import BytesIO
from math import dist
from typing import Literal

from PIL import Image, ImageDraw

from components.widgets import Colour
from trench_ecs.march.seeds import roll
from trench_ecs.march.state import MarchRun

Spot = tuple[int, int]
"""A stage, and a place within it."""
Point = tuple[int, int]
Standing = Literal["ahead", "open", "chosen", "gone", "missed"]
Road = tuple[Point, Point, Standing]

SIZE = 464, 264
"""Of the map, in its own pixels."""
START: Spot = -1, 0
LEFT, RIGHT, TOP = 14, 26, 8
INK, OUTLINE, GOLD = (94, 58, 36), (25, 19, 23), (255, 208, 96)


def point_of(run: MarchRun, spot: Spot) -> Point:
    """The seed shifts each place a little, so that the way does not look like a table."""
    stage, number = spot
    x = LEFT + (SIZE[0] - LEFT - RIGHT) * (stage + 1) // len(run.map)
    if spot == START:
        return x, SIZE[1] // 2
    band = (SIZE[1] - 2 * TOP) // len(run.map[stage])
    shift = 0 if stage == len(run.map) - 1 else roll(run.seed, "shift", *spot) % 17 - 8
    return x, TOP + band * number + band // 2 + shift


def spot_of(run: MarchRun) -> Spot:
    """Where the company is."""
    return (run.stage, run.path[-1].place) if run.path else START


def standings(run: MarchRun) -> dict[Spot, Standing]:
    """Each place: whether it is gone through, next, further ahead, or out of reach for good."""
    found: dict[Spot, Standing] = {START: "gone"}
    within = set() if run.over else set(run.ways)
    for stage, places in enumerate(run.map):
        for number in range(len(places)):
            if stage <= run.stage:
                found[stage, number] = "gone" if run.path[stage].place == number else "missed"
            elif number in within:
                found[stage, number] = "open" if stage == run.stage + 1 else "ahead"
            else:
                found[stage, number] = "missed"
        if stage > run.stage:
            within = {onward for number in within for onward in places[number].onward}
    return found


def roads_picture(run: MarchRun, team: Colour) -> bytes:
    """A PNG to lay over the map."""
    return _drawn(tuple(_roads(run)), team)


def _roads(run: MarchRun) -> Iterator[Road]:
    standing = standings(run)
    for (stage, number), here in standing.items():
        for onward in run.map[stage][number].onward if stage >= 0 else range(len(run.map[0])):
            there = standing[stage + 1, onward]
            ends = point_of(run, (stage, number)), point_of(run, (stage + 1, onward))
            yield *ends, "missed" if here == "missed" else there


@lru_cache(maxsize=4)
def _drawn(roads: tuple[Road, ...], team: Colour) -> bytes:
    image = Image.new("RGBA", SIZE)
    pen = ImageDraw.Draw(image)
    for start, end, standing in sorted(roads, key=lambda road: road[2] != "missed"):
        if standing in ("gone", "open"):
            pen.line((start, end), OUTLINE, 4)
            pen.line((start, end), team if standing == "gone" else GOLD, 2)
            continue
        steps = max(1, round(dist(start, end) / 4))
        for step in range(steps):
            x, y = (round(one + (other - one) * step / steps) for one, other in zip(start, end, strict=True))
            pen.rectangle((x - 1, y - 1, x, y), (*INK, 255 if standing == "ahead" else 60))
    file = BytesIO()
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()
