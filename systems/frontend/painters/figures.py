"""Units, HQs and effects as quads, in tiles."""

from collections.abc import Iterator
from functools import lru_cache

import esper

from components import Animation, Headquarters, Owner, Size, Sprite, Stars
from components.badges import Signs
from components.physics import Leader
from components.screen import Faint, Gauge, Pose
from systems.frontend.graphics.quads import MIRRORED, WHOLE, Cel, Quad
from systems.frontend.resources import Resources, for_team

MARGIN = 3
"""How many dots smaller than its tile a unit is drawn, so that neighbours and badges stay clear of it."""
COLUMN = 8.75
"""The dots on its left that it leaves to stars or signs."""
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
    yield _unit(entity, figure, for_team(sprite.image, team), resources)
    if gauge.parapet:
        yield Quad(Cel(*gauge.parapet), x, y, 1, 1)


def _unit(entity: int, figure: Quad, still: str, resources: Resources) -> Quad:
    """It makes room for the column of stars or signs on its left, and shrinks a little if it must."""
    tiles, dot = figure.width, 1 / resources.theme.tile
    side, x = tiles - MARGIN * dot, figure.x + MARGIN / 2 * dot
    if esper.has_component(entity, Stars) or (esper.try_component(entity, Signs) or Signs(())).signs:
        start, end = span_of(still, figure.crop == MIRRORED, resources)
        side = min(side, (tiles - COLUMN * dot) / (end - start))
        x = max(x, figure.x + COLUMN * dot - start * side)
    y = figure.y + dot + (tiles - MARGIN * dot - side) / 5
    return figure._replace(x=x, y=y, width=side, height=side)


@lru_cache(maxsize=256)
def span_of(picture: str, mirrored: bool, resources: Resources) -> tuple[float, float]:
    """Where the figure in the first frame begins and ends, as shares of its width."""
    frame = resources.gallery.image(Cel(picture))
    left, _, right, _ = frame.getbbox() or (0, 0, *frame.size)
    start, end = left / frame.width, right / frame.width
    return (1 - end, 1 - start) if mirrored else (start, end)
