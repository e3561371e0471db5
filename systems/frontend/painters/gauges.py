"""The HP plate, bar and badges of a unit or HQ, as quads. A dot is one pixel of a tile's picture."""

import math
from collections.abc import Iterator

import esper

from components import ActionPoints, Health, Owner, Size, Stars
from components.badges import Signs
from components.screen import Camera, Gauge, Pose
from components.widgets import Colour
from systems.frontend.camera import lens_of
from systems.frontend.graphics.quads import Cel, Quad, ink
from systems.frontend.hooks import BADGES
from systems.frontend.painters.board import letters
from systems.frontend.resources import Resources
from systems.world import single

Badge = tuple[str, int, int, int]
"""A picture, its frame, and its place in dots from the top left corner."""

PLATE = 10
"""The plate's height in dots. It hangs one dot below the tile."""
CAP = 4
"""The width of each of the plate's ends, whose shape tells the team."""
TYPE_SIZE, SMALLEST_TYPE = 0.29, 10
"""The size of the plate's number, in tiles, and at least in pixels."""
BRIGHT = 124
"""A plate of more brightness than this gets a dark number."""
WHITE: Colour = (255, 255, 255)
LOST: Colour = (204, 28, 32)
SHORTEST_BAR = 11
STAR_STEP, PIP_STEP, MOST_PIPS = 8, 3, 6
SIGN_PLACES = (24, 12), (-2, 14), (-2, 5), (15, 15), (6, 14), (24, 3)
"""Along the edges first, as the headgear in the middle tells the units apart."""


def paint_gauge(entity: int, gauge: Gauge, resources: Resources) -> Iterator[Quad]:
    if gauge.hp <= 0:
        return
    pose, size = esper.component_for_entity(entity, Pose), esper.try_component(entity, Size) or Size()
    tile, team = resources.theme.tile, esper.component_for_entity(entity, Owner).player
    left, top = pose.x - size.width / 2, pose.y - size.height / 2
    corner = left - 1 / tile, top + size.height - (PLATE - 1) / tile
    plate = _plate(math.ceil(gauge.hp), team, corner, lens_of(single(Camera)).tile, resources)
    end = max(quad.x for quad in plate[:3]) + PLATE / tile
    health = esper.component_for_entity(entity, Health)
    if gauge.hp < health.max or gauge.forecast:
        width = max(SHORTEST_BAR / tile, left + size.width - end)
        yield from _bar(gauge, health, end - 1 / tile, corner[1] + 4 / tile, width, resources)
    yield from plate
    wider, taller = (size.width - 1) * tile, (size.height - 1) * tile
    for name, frame, across, down in (*BADGES(entity), *_badges(entity, gauge, pose, wider, taller)):
        picture = resources.picture(name)
        side, frames = resources.gallery.size(picture)[1] / tile, resources.gallery.frames(picture)
        cel = Cel(picture, frame % frames if name == "ready" else min(frame, frames - 1))
        yield Quad(cel, left + across / tile, top + down / tile, side, side)


def _plate(
    hp: int, team: int, corner: tuple[float, float], pixels: float, resources: Resources
) -> tuple[Quad, ...]:
    """The middle, the two ends and the number, for a tile of so many pixels."""
    (x, y), dot, picture = corner, 1 / resources.theme.tile, resources.picture("plate")
    size = max(1, round(max(TYPE_SIZE * pixels, min(SMALLEST_TYPE, pixels / 3))))
    words = resources.gallery.typeface.width(str(hp), size, True)
    width, side = words / pixels + (2 * CAP - 2) * dot, PLATE * dot
    first = 1 + 2 * team % (resources.gallery.frames(picture) - 1 or 1)
    red, green, blue = resources.shades(team)[1]
    is_bright = 0.3 * red + 0.59 * green + 0.11 * blue > BRIGHT
    # Letters are sharp only on whole pixels.
    pen = round((x + width / 2) * pixels - words / 2) / pixels
    baseline = round((y + side / 2) * pixels + size / 3) / pixels
    tint = ink(resources.theme.inks.backdrop if is_bright else WHITE)
    return (
        Quad(Cel(picture, 0, team), x + CAP * dot, y, width - 2 * CAP * dot, side),
        Quad(Cel(picture, first, team), x, y, side, side),
        Quad(Cel(picture, first + 1, team), x + width - side, y, side, side),
        *letters(str(hp), size, (pen, baseline), 1 / pixels, tint, resources),
    )


def _bar(
    gauge: Gauge, health: Health, x: float, y: float, width: float, resources: Resources
) -> Iterator[Quad]:
    """What is left is gold, what is gone red, and what is about to go white."""
    dot, inks = 1 / resources.theme.tile, resources.theme.inks
    room, kept = width - dot, max(0, min(gauge.hp, health.current) - gauge.forecast)
    yield Quad(None, x, y, width + dot, 6 * dot, ink(inks.backdrop))
    yield Quad(None, x + dot, y + dot, room, 4 * dot, ink(LOST))
    for hp, colour in ((gauge.hp, WHITE), (kept, inks.gold)):
        # A scratch and a last point of health both show.
        length = room if hp >= health.max else min(room - 3 * dot, max(dot, room * hp / health.max))
        if hp:
            yield Quad(None, x + dot, y + dot, length, 4 * dot, ink(colour))


def _badges(entity: int, gauge: Gauge, pose: Pose, wider: int, taller: int) -> Iterator[Badge]:
    """Stars, signs and readiness. A big unit is so many dots wider and taller."""
    stars = esper.try_component(entity, Stars)
    count = stars.count if stars else 0
    yield from (("star", 0, STAR_STEP * (star // 3) - 1, STAR_STEP * (star % 3) - 1) for star in range(count))
    # Below stars, a sign would be counted as one more.
    places = [(x, y) for x, y in SIGN_PLACES if x > 0 or not count]
    for sign, (x, y) in zip((esper.try_component(entity, Signs) or Signs(())).signs, places, strict=False):
        place = x + wider * (x > 0), y + taller
        if sign.backing:
            yield *sign.backing, *place
        yield sign.picture, sign.frame, *place
    if gauge.stance == "ready" and not pose.busy:
        points = esper.try_component(entity, ActionPoints)
        if points and points.left < points.max:
            for pip in range(min(points.max, MOST_PIPS)):
                yield "ap_pip", pip >= points.left, 28 + wider - PIP_STEP * pip, 24 + taller
        else:
            yield "ready", pose.frame // 2, 24 + wider, 21 + taller
