"""Weather and light as quads, in tiles."""

import math
from collections.abc import Iterator
from functools import lru_cache

import esper

from components.screen import Camera, Flurry, Wash
from components.spectacle import Fade, Lights, Pool
from systems.frontend.camera import surroundings
from systems.frontend.graphics.quads import Cel, Quad, Tint, ink
from systems.frontend.resources import Resources
from systems.queries.chance import noise
from systems.world import single

MOST_PARTICLES = 200
MOST_SPLASHES = 40
"""With more of the ground in sight, they thin out."""
HORIZON = 500
"""Tiles from the board's corner that no window reaches past."""
SPLASH_RATE = 8

_luck = lru_cache(maxsize=4096)(noise)


def over_all_ground(tint: Tint) -> Quad:
    return Quad(None, -HORIZON, -HORIZON, 2 * HORIZON, 2 * HORIZON, tint)


def pool_of_light(pool: Pool, resources: Resources) -> Quad:
    """The shader adds a tint whose opacity is negative to what lies below."""
    x, y, radius, colour, strength = pool
    cel = Cel(resources.picture("light"))
    return Quad(cel, x - radius, y - radius, 2 * radius, 2 * radius, ink(colour, -strength))


def paint_lights(entity: int, lights: Lights, resources: Resources) -> Iterator[Quad]:
    return (pool_of_light(pool, resources) for pool in lights.pools)


def paint_wash(entity: int, wash: Wash, resources: Resources) -> Iterator[Quad]:
    if wash.opacity:
        share = (esper.try_component(entity, Fade) or Fade(1)).share
        yield over_all_ground(ink(wash.colour, wash.opacity * share))


def paint_flurry(entity: int, flurry: Flurry, resources: Resources) -> Iterator[Quad]:
    sky, gallery, tile = flurry.sky, resources.gallery, resources.theme.tile
    if sky.splashes:
        side, frames = gallery.size(sky.splashes)[1] / tile, gallery.frames(sky.splashes)
        cycle, frame = divmod(round(flurry.time * SPLASH_RATE), frames)
        # There is one grid for each frame of the strip, and it jumps elsewhere whenever it has played.
        for age in range(frames):
            jump = (cycle - (age > frame)) % 16 * 1.37 + 5.3 * ((frame - age) % frames)
            for x, y, _ in _grid(sky.density / 2 / frames, MOST_SPLASHES / frames, jump, 2 * jump):
                yield Quad(Cel(sky.splashes, age), x, y, side, side)
    if sky.particles:
        side, frames = gallery.size(sky.particles)[1] / tile, gallery.frames(sky.particles)
        dx, dy = (speed * flurry.time / tile for speed in sky.drift)
        for x, y, luck in _grid(sky.density, MOST_PARTICLES, dx, dy):
            yield Quad(Cel(sky.particles, luck % frames), x - side / 2, y - side / 2, side, side)


def _grid(density: float, most: float, dx: float, dy: float) -> Iterator[tuple[float, float, int]]:
    """One point somewhere in each cell of a grid that has drifted so far, and a random number for it."""
    left, top, right, bottom = surroundings(single(Camera))
    cell = math.sqrt(100 / density)
    # In steps, so that zooming does not shuffle them all the time.
    while (right - left + cell) * (bottom - top + cell) > most * cell**2 and cell < HORIZON:
        cell *= 1.2
    for row in range(math.floor((top - dy) / cell), math.ceil((bottom - dy) / cell)):
        for column in range(math.floor((left - dx) / cell), math.ceil((right - dx) / cell)):
            luck = _luck(column, row)
            x, y = dx + (column + luck % 97 / 97) * cell, dy + (row + luck % 89 / 89) * cell
            if left <= x < right and top <= y < bottom:
                yield x, y, luck
