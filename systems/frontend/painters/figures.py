"""Units, HQs and effects as quads, in tiles."""

import math
from collections.abc import Iterator

import esper

from components import Animation, Headquarters, Owner, Size, Sprite, Stars
from components.physics import Leader
from components.screen import Faint, Gauge, Pose
from systems.frontend.graphics.quads import MIRRORED, WHOLE, Cel, Quad, Tint, ink
from systems.frontend.resources import Resources, for_team

RAISED = 2
"""How many dots higher a unit stands in the open than in a trench, so that its plate hides less of it."""
FEET = 27 / 32
"""How far down its picture a figure stands. One with stars grows from there."""
GROWTH = 1, 1.06, 1.14
"""The size of a figure with one star, two, and more."""
FAINT = 0.5
BYSTANDER = 0.7
"""The opacity of a commander at rest, who must not be taken for a unit."""
RAYS, SHADE = 0.7, 0.5
"""The opacity of the rays behind a unit, and of the dark line around its rim."""


def paint_figure(entity: int, pose: Pose, resources: Resources) -> Iterator[Quad]:
    """A unit or HQ fills its tiles; an effect is as large as its picture."""
    if (sprite := esper.try_component(entity, Sprite)) is None:
        return
    owner, gauge = esper.try_component(entity, Owner), esper.try_component(entity, Gauge)
    team = owner.player if owner else None
    strip = getattr(esper.try_component(entity, Animation), pose.clip, None)
    picture = for_team(strip or sprite.image, team)
    frame = pose.frame % resources.gallery.frames(picture) if strip or gauge is None else 0
    size = esper.try_component(entity, Size) or Size()
    side = (
        max(size.width, size.height) if gauge else resources.gallery.size(picture)[1] / resources.theme.tile
    )
    opacity = pose.opacity * (FAINT if esper.has_component(entity, Faint) else 1)
    if pose.clip == "idle" and esper.has_component(entity, Leader):
        opacity *= BYSTANDER
    tint = pose.light, pose.light, pose.light, opacity
    x, y, crop = pose.x - side / 2, pose.y - side / 2, MIRRORED if pose.left and sprite.turns else WHOLE
    figure = Quad(Cel(picture, frame, team), x, y - pose.lift, side, side, tint, crop, pose.angle)
    if gauge is None or team is None or esper.has_component(entity, Headquarters):
        yield figure
        return
    yield from _unit(entity, figure, Cel(picture, frame, team), gauge, resources)
    if gauge.parapet:
        yield Quad(Cel(*gauge.parapet), x, y, 1, 1)


def _unit(entity: int, figure: Quad, cel: Cel, gauge: Gauge, resources: Resources) -> Iterator[Quad]:
    """The figure in a rim of its team's colour. Stars make it larger, and add a gold edge and then rays."""
    stars = min(len(GROWTH), (esper.try_component(entity, Stars) or Stars(1)).count)
    tiles, opacity, dot = figure.width, figure.tint[3], 1 / resources.theme.tile
    side = tiles + GROWTH[stars - 1] - 1
    top = figure.y - (side - tiles) * FEET - (0 if gauge.parapet else RAISED * dot)
    # It grows to the right, away from its stars.
    figure = figure._replace(y=top, width=side, height=side)
    if gauge.hp <= 0:
        yield figure
        return
    if stars > 2:
        rays = resources.picture("rays")
        span = tiles * resources.gallery.size(rays)[1] * dot
        x, y = figure.x + (side - span) / 2, figure.y + (side - span) / 2
        yield Quad(Cel(rays), x, y, span, span, (1, 1, 1, opacity * RAYS))
    inks = resources.theme.inks
    # On snow or wheat a light rim shows only with a dark one around it.
    yield _rim(figure, cel, (2 + (stars > 1)) / tiles, ink(inks.backdrop, opacity * SHADE), resources)
    if stars > 1:
        yield _rim(figure, cel, 2 / tiles, ink(inks.gold, opacity), resources)
    yield figure
    light, mid, _ = resources.shades(cel.team or 0)
    yield _rim(figure, cel, 1 / tiles, ink(mid if gauge.stance == "spent" else light, opacity), resources)


def _rim(figure: Quad, cel: Cel, dots: float, tint: Tint, resources: Resources) -> Quad:
    """It is so many dots wide around a picture that fills one tile, however fine that picture is."""
    width, height = resources.gallery.size(cel.picture)
    pixels = height if width % height == 0 else max(width, height)
    rim = math.ceil(dots * pixels / resources.theme.tile)
    more = figure.width * rim / pixels
    side = figure.width + 2 * more
    art = Cel(cel.picture, cel.frame, rim=rim)
    return Quad(art, figure.x - more, figure.y - more, side, side, tint, figure.crop, figure.angle)
