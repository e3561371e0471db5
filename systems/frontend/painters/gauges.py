"""The HP plate, bar and badges of a unit or HQ, as quads. A dot is one pixel of a tile's picture.

All of them stay inside its tiles: along the bottom, and in a column on the left.
"""

import math
from collections.abc import Iterator

import esper

from components import ActionPoints, Health, Owner, Size, Stars
from components.badges import Signs
from components.screen import Gauge, Pose, Situation
from components.widgets import Colour
from systems.frontend.graphics.quads import Cel, Quad, ink
from systems.frontend.hooks import BADGES
from systems.frontend.painters.bases import metal_of
from systems.frontend.painters.strip import Strip, strip_now
from systems.frontend.planning.pointing import side_shown
from systems.frontend.resources import Resources
from systems.world import single

CAP = 0.4
"""The width of each of the plate's ends, whose shape tells the team, as a share of its height."""
BRIGHT = 124
"""A plate of more brightness than this gets a dark number."""
WHITE: Colour = (255, 255, 255)
LOST: Colour = (226, 32, 36)
LEFT: Colour = (72, 240, 72)
BAR, BAR_HEIGHT = 17, 4
RIBBON, STAR, STAR_STEP, SIGN = 9, 8.5, 6.6, 7.75
"""In dots, as is the bar."""
MOST_PIPS = 4


def paint_gauge(entity: int, gauge: Gauge, resources: Resources) -> Iterator[Quad]:
    if gauge.hp <= 0:
        return
    pose, size = esper.component_for_entity(entity, Pose), esper.try_component(entity, Size) or Size()
    dot, strip = 1 / resources.theme.tile, strip_now(resources)
    left, top = pose.x - size.width / 2, pose.y - size.height / 2
    x, y = strip.snap(left), strip.snap(top + size.height) - strip.height
    health, team = esper.component_for_entity(entity, Health), esper.component_for_entity(entity, Owner)
    has_bar = gauge.hp < health.max or gauge.forecast > 0
    if has_bar:
        yield from _bar(gauge, health, x, y, strip.snap(BAR * dot + size.width - 1), strip, resources)
    yield from _plate(math.ceil(gauge.hp), team.player, x, y, strip, resources)

    def badge(name: str, frame: int, across: float, down: float, dots: float | None = None) -> Quad:
        picture = resources.picture(name)
        side = (dots or resources.gallery.size(picture)[1]) * dot
        cel = Cel(picture, min(frame, resources.gallery.frames(picture) - 1))
        return Quad(cel, left + across * dot, top + down * dot, side, side)

    if stars := esper.try_component(entity, Stars):
        # They close up if the bar leaves too little room.
        room = (y - top - strip.snap(BAR_HEIGHT * dot) * has_bar) / dot
        step = min(STAR_STEP, (room - 1) / stars.count)
        yield from _ribbon(stars.count, left, top, min(room, 2.6 + step * stars.count) * dot, resources)
        yield from (badge("star", 0, 0.25, step * star + 0.05, STAR) for star in range(stars.count))
    yield from (badge(*one) for one in BADGES(entity))
    yield from (badge(*one) for one in _badges(entity, gauge, size.width / dot, (y - top) / dot, has_bar))


def _ribbon(stars: int, x: float, y: float, length: float, resources: Resources) -> Iterator[Quad]:
    """The ground of its stars, which hangs from the top left corner of its base."""
    dot = 1 / resources.theme.tile
    yield Quad(None, x, y, RIBBON * dot, length, ink(resources.theme.inks.backdrop))
    yield Quad(
        None, x + 0.7 * dot, y + 0.7 * dot, (RIBBON - 1.4) * dot, length - 1.4 * dot, ink(metal_of(stars))
    )


def _plate(hp: int, team: int, x: float, y: float, strip: Strip, resources: Resources) -> Iterator[Quad]:
    """The middle, the two ends and the number. On the viewer's side it leaves room for the danger."""
    picture, side, words = resources.picture("plate"), strip.height, len(str(hp)) * strip.digit
    view = single(Situation).view
    has_company = view is None or team == side_shown(view)
    room = max(1 - strip.badge_width(3) * has_company, words + 3 * strip.pixel)
    width = max(side, min(strip.snap(words + 0.65 * side), room // strip.pixel * strip.pixel))
    first = 1 + 2 * team % (resources.gallery.frames(picture) - 1 or 1)
    red, green, blue = resources.shades(team)[1]
    is_bright = 0.3 * red + 0.59 * green + 0.11 * blue > BRIGHT
    yield Quad(Cel(picture, 0, team), x + CAP * side, y, width - 2 * CAP * side, side)
    yield Quad(Cel(picture, first, team), x, y, side, side)
    yield Quad(Cel(picture, first + 1, team), x + width - side, y, side, side)
    yield from strip.number(
        hp, (x, y, width), resources.theme.inks.backdrop if is_bright else WHITE, resources
    )


def _bar(
    gauge: Gauge, health: Health, x: float, floor: float, width: float, strip: Strip, resources: Resources
) -> Iterator[Quad]:
    """It stands on the plate. What is left is green, what is gone red, and what is about to go white."""
    dot, inks = 1 / resources.theme.tile, resources.theme.inks
    height, edge = strip.snap(BAR_HEIGHT * dot), max(strip.pixel, strip.snap(0.7 * dot))
    room, kept = width - 2 * edge, max(0, min(gauge.hp, health.current) - gauge.forecast)
    yield Quad(None, x, floor - height, width, height, ink(inks.backdrop))
    yield Quad(None, x + edge, floor - height + edge, room, height - edge, ink(LOST))
    for hp, colour in ((gauge.hp, WHITE), (kept, LEFT)):
        # A scratch and a last point of health both show.
        length = room if hp >= health.max else min(room - 3 * dot, max(dot, room * hp / health.max))
        if hp:
            yield Quad(None, x + edge, floor - height + edge, length, height - edge, ink(colour))


def _badges(
    entity: int, gauge: Gauge, width: float, floor: float, has_bar: bool
) -> Iterator[tuple[str, int, float, float, float]]:
    """Signs and action points: a picture, its frame, its place and its side, all in dots."""
    pose, stars = esper.component_for_entity(entity, Pose), esper.try_component(entity, Stars)
    # Below stars, a sign would be counted as one more. The corner above the danger is the skull's.
    column = [] if stars else [(0.5, 0.5 + row * SIGN) for row in (0, 1)]
    belt = [(width - 15 - SIGN * step, floor + 0.4 - SIGN) for step in range(1 if has_bar else 2)]
    places = iter([*column, *belt])
    for sign, place in zip((esper.try_component(entity, Signs) or Signs(())).signs, places, strict=False):
        if sign.backing:
            yield *sign.backing, *place, SIGN
        yield sign.picture, sign.frame, *place, SIGN
    points = esper.try_component(entity, ActionPoints) if gauge.stance == "ready" and not pose.busy else None
    if points and points.left < points.max and (free := next(places, None)):
        for pip in range(min(points.max, MOST_PIPS)):
            yield "ap_pip", pip >= points.left, free[0] + pip % 2 * 4, free[1] + 4 - pip // 2 * 4, 4
