"""The bars and badges of a unit or HQ, as quads. `dot` is one pixel of a tile's picture."""

from collections.abc import Iterator

import esper

from components import ActionPoints, Health, Owner, Size
from components.screen import Gauge, Pose
from systems.frontend.graphics.quads import Cel, Quad, ink
from systems.frontend.hooks import BADGES
from systems.frontend.resources import Resources

MOST_PIPS = 6


def paint_gauge(entity: int, gauge: Gauge, resources: Resources) -> Iterator[Quad]:
    if gauge.hp <= 0:
        return
    pose, health = esper.component_for_entity(entity, Pose), esper.component_for_entity(entity, Health)
    size, dot, inks = (
        esper.try_component(entity, Size) or Size(),
        1 / resources.theme.tile,
        resources.theme.inks,
    )
    left, top = pose.x - size.width / 2, pose.y - size.height / 2
    x, y, width = (
        left + 4 * dot,
        top + size.height - (3 if gauge.morale is None else 4.5) * dot,
        size.width - 8 * dot,
    )
    light = resources.shades(esper.component_for_entity(entity, Owner).player)[0]
    kept = max(0, min(gauge.hp, health.current) - gauge.forecast)
    yield Quad(None, x - dot, y - dot, width + 2 * dot, top + size.height - y + dot, ink(inks.backdrop))
    yield Quad(None, x, y, width * min(1, gauge.hp / health.max), 2 * dot, ink((255, 255, 255)))
    yield Quad(None, x, y, width * kept / health.max, 2 * dot, ink(light))
    if gauge.morale:
        yield Quad(
            None,
            x,
            y + 2.5 * dot,
            width * gauge.morale,
            1.25 * dot,
            ink(inks.gold, light=1 if gauge.charged else 0.55),
        )
    for name, frame, across, down in _badges(
        entity, gauge, pose, (size.width - 1) * resources.theme.tile, (size.height - 1) * resources.theme.tile
    ):
        picture = resources.picture(name)
        side, frames = resources.gallery.size(picture)[1] * dot, resources.gallery.frames(picture)
        cel = Cel(picture, frame % frames if name == "ready" else min(frame, frames - 1))
        yield Quad(cel, left + across * dot, top + down * dot, side, side)


def _badges(
    entity: int, gauge: Gauge, pose: Pose, wider: int, taller: int
) -> Iterator[tuple[str, int, int, int]]:
    """Each badge's picture, frame and place, in dots from its corner. A big unit is so many dots larger."""
    yield from BADGES(entity)
    if gauge.stance != "idle" and not pose.busy and (points := esper.try_component(entity, ActionPoints)):
        yield from (
            ("ap_pip", pip >= points.left, 28 + wider, 22 + taller - 4 * pip)
            for pip in range(min(points.max, MOST_PIPS))
        )
    if gauge.stance == "ready" and not pose.busy:
        yield "ready", pose.frame // 2, 12 + wider // 2, -6
