"""Units, HQs and effects as quads, in tiles."""

import math
from collections.abc import Iterator

import esper

from components import Animation, Headquarters, Owner, Size, Sprite, Stars
from components.badges import Signs
from components.physics import Leader
from components.screen import Faint, Gauge, Pose
from systems.frontend.graphics.quads import MIRRORED, WHOLE, Cel, Quad, Tint, ink
from systems.frontend.resources import Resources, for_team

MARGIN = 3
"""How many dots smaller than its tile a unit is drawn, so that neighbours and badges stay clear of it."""
GLINT = 0.4
"""The opacity of the pale edge of a unit in a trench."""
FAINT = 0.5
BYSTANDER = 0.7
"""The opacity of a commander at rest, who must not be taken for a unit."""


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
    """It steps forward to make room for the badges behind its back. With stars it has a gold edge."""
    tiles, dot, is_starred = figure.width, 1 / resources.theme.tile, esper.has_component(entity, Stars)
    step = MARGIN / 2 if is_starred or (esper.try_component(entity, Signs) or Signs(())).signs else 0
    x = figure.x + (MARGIN / 2 + (-step if esper.component_for_entity(entity, Pose).left else step)) * dot
    side = tiles - MARGIN * dot
    figure = figure._replace(x=x, y=figure.y + (dot if gauge.parapet else 0), width=side, height=side)
    if is_starred and gauge.hp > 0:
        yield _rim(figure, cel, 1 / tiles, ink(resources.theme.inks.gold, figure.tint[3]), resources)
    elif gauge.parapet and gauge.hp > 0:
        # Its own dark outline is lost against the timber.
        yield _rim(figure, cel, 1 / tiles, ink(resources.theme.inks.text, GLINT * figure.tint[3]), resources)
    yield figure


def _rim(figure: Quad, cel: Cel, dots: float, tint: Tint, resources: Resources) -> Quad:
    """It is so many dots wide around a picture that fills one tile, however fine that picture is."""
    width, height = resources.gallery.size(cel.picture)
    pixels = height if width % height == 0 else max(width, height)
    rim = math.ceil(dots * pixels / resources.theme.tile)
    more = figure.width * rim / pixels
    side = figure.width + 2 * more
    art = Cel(cel.picture, cel.frame, rim=rim)
    return Quad(art, figure.x - more, figure.y - more, side, side, tint, figure.crop, figure.angle)
