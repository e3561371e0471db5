"""Weather as quads, in tiles."""

import math
from collections.abc import Iterator

from components.screen import Camera, Flurry, Wash
from systems.frontend.camera import surroundings
from systems.frontend.graphics.quads import Cel, Quad, ink
from systems.frontend.painters.ground import APRON
from systems.frontend.resources import Resources
from systems.queries.chance import noise
from systems.world import single

MOST_PARTICLES = 200
"""With more of the board in sight, they thin out."""


def paint_wash(entity: int, wash: Wash, resources: Resources) -> Iterator[Quad]:
    (width, height), (beside, above) = single(Camera).board, APRON
    if wash.opacity:
        tint = ink(wash.colour, wash.opacity)
        yield Quad(None, -beside, -above, width + 2 * beside, height + 2 * above, tint)


def paint_flurry(entity: int, flurry: Flurry, resources: Resources) -> Iterator[Quad]:
    """A grid drifts over the board, with one particle somewhere in each of its cells."""
    sky, camera, tile = flurry.sky, single(Camera), resources.theme.tile
    left, top, right, bottom = surroundings(camera)
    left, top = max(left, 0), max(top, 0)
    right, bottom = min(right, camera.board[0]), min(bottom, camera.board[1])
    if not sky.particles or right <= left or bottom <= top:
        return
    cell = math.sqrt(100 / sky.density)
    while (right - left) * (bottom - top) > MOST_PARTICLES * cell**2:
        cell *= 2
    side, frames = resources.gallery.size(sky.particles)[1] / tile, resources.gallery.frames(sky.particles)
    dx, dy = (speed * flurry.time / tile for speed in sky.drift)
    for row in range(math.floor((top - dy) / cell), math.ceil((bottom - dy) / cell)):
        for column in range(math.floor((left - dx) / cell), math.ceil((right - dx) / cell)):
            luck = noise(column, row)
            x, y = dx + (column + luck % 97 / 97) * cell, dy + (row + luck % 89 / 89) * cell
            if left <= x < right and top <= y < bottom:
                yield Quad(Cel(sky.particles, luck % frames), x - side / 2, y - side / 2, side, side)
