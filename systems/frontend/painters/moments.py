"""The bursts of big moments as quads, in tiles."""

import math
from collections.abc import Iterator

import esper

from components.screen import Lifetime, Pose
from components.spectacle import Gloom, Pool, Shockwave
from systems.frontend.graphics.quads import Cel, Quad, Tint, ink
from systems.frontend.painters.weather import over_all_ground, pool_of_light
from systems.frontend.resources import Resources

WHITE = (255, 250, 230)
GLOOM = 0.5
"""The opacity of the gloom at its deepest."""
STAR = 0.7
"""The side of a rising star, in tiles."""


def paint_gloom(entity: int, gloom: Gloom, resources: Resources) -> Iterator[Quad]:
    """It comes and goes slowly, so that it is no flash."""
    progress = _progress(entity)
    yield over_all_ground(ink(gloom.colour, GLOOM * min(1, progress * 6, (1 - progress) * 3), light=0.3))


def paint_shockwave(entity: int, wave: Shockwave, resources: Resources) -> Iterator[Quad]:
    pose, progress = esper.component_for_entity(entity, Pose), _progress(entity)
    dot = 1 / resources.theme.tile
    if progress < 0.4:
        glare = 0.7 * (1 - progress / 0.4) ** 2
        # A wide flash would dazzle.
        yield pool_of_light(Pool(pose.x, pose.y, min(4, 1.2 * wave.radius), wave.colour, glare), resources)
    # A bigger wave has more rings, one after another.
    for ring in range(min(3, math.ceil(wave.radius / 2.5)) if wave.radius >= 1 else 0):
        if 0 < (part := (progress - 0.09 * ring) / 0.55) < 1:
            radius = wave.radius * (1 - 0.22 * ring) * _ease_out(part)
            width = dot * (1 + (2 + wave.radius) * (1 - part) ** 2)
            yield from _ring(pose, radius, width, ink(WHITE if part < 0.12 else wave.colour, 1 - part**2))
    yield from _sparks(pose, wave, progress, dot)
    yield from _stars(pose, wave.stars, progress, resources)


def _ring(pose: Pose, radius: float, width: float, tint: Tint) -> Iterator[Quad]:
    pieces = min(48, 16 + int(8 * radius))
    length = (2 * radius + width) * math.tan(math.pi / pieces)
    for piece in range(pieces):
        angle = math.tau * piece / pieces
        x, y = pose.x + radius * math.cos(angle), pose.y + radius * math.sin(angle)
        yield Quad(None, x - width / 2, y - length / 2, width, length, tint, angle=angle)


def _sparks(pose: Pose, wave: Shockwave, progress: float, dot: float) -> Iterator[Quad]:
    for spark in range(wave.sparks):
        # Cheaper than a hash for each spark in each frame, and as scattered.
        luck, angle = spark * 0.618 % 1, math.tau * spark / wave.sparks + pose.x
        if (part := progress / (0.55 + 0.45 * (spark * 0.37 % 1))) < 1:
            reach = wave.radius * (0.35 + 0.75 * luck) * _ease_out(part)
            x, y = pose.x + reach * math.cos(angle), pose.y + reach * math.sin(angle)
            side = dot * math.ceil((2 + min(3, wave.radius) * luck) * (1 - part**2))
            fall = 0.15 * wave.radius * part**2
            yield Quad(
                None, x - side / 2, y + fall, side, side, ink(WHITE if spark % 3 == 0 else wave.colour)
            )


def _stars(pose: Pose, count: int, progress: float, resources: Resources) -> Iterator[Quad]:
    """They spring up one after another, into an arch."""
    cel = Cel(resources.picture("icon.star"))
    for star in range(count):
        if (part := min(1, (progress - 0.07 * star) / 0.2)) > 0:
            aside, side = star - (count - 1) / 2, STAR * (part + 0.5 * math.sin(part * math.pi))
            x, y = (
                pose.x + aside * STAR * _ease_out(part),
                pose.y - (1.05 - 0.15 * aside**2) * _ease_out(part),
            )
            yield Quad(cel, x - side / 2, y - side / 2, side, side, (1, 1, 1, min(1, 6 * (1 - progress))))


def _progress(entity: int) -> float:
    life = esper.component_for_entity(entity, Lifetime)
    return life.age / life.seconds


def _ease_out(part: float) -> float:
    return 1 - (1 - part) ** 3
