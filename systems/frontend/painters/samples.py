"""A scrap of a board inside a widget, as quads in pixels."""

from collections.abc import Callable, Iterator

import esper

from components import Position, Size
from components.badges import Sample
from components.screen import Camera, TileShape
from systems.frontend.devices import Devices
from systems.frontend.graphics.quads import Quad, ink
from systems.frontend.painters.bases import paint_base
from systems.frontend.resources import Resources
from systems.frontend.screen_world import add_singletons
from systems.world import World, single

MARGIN = 0.14
"""The room around the tiles for what overhangs them, in tiles."""
GROUND = (108, 140, 82)


def paint_sample(
    entity: int, sample: Sample, resources: Resources, paint: Callable[[int, Resources], list[Quad]]
) -> Iterator[Quad]:
    """Its things are painted in a world of their own, so that the screen's systems never meet them."""
    corner, size = esper.component_for_entity(entity, Position), esper.component_for_entity(entity, Size)
    tile = max(1, int(min(size.width / (sample.tiles + 2 * MARGIN), size.height / (1 + 2 * MARGIN))))
    left, top = corner.x + (size.width - tile * sample.tiles) // 2, corner.y + (size.height - tile) // 2
    devices = single(Devices)
    with World():
        add_singletons(resources, devices, *resources.theme.window)
        single(Camera).area = 0, 0, tile, tile
        things = [esper.create_entity(*thing) for thing in sample.things]
        ground = [one for one in things if esper.has_component(one, TileShape)]
        quads = [quad for one in ground for quad in paint(one, resources)]
        quads += [quad for one in things for quad in paint_base(one, resources)]
        quads += [quad for one in things if one not in ground for quad in paint(one, resources)]
    yield Quad(None, corner.x, corner.y, size.width, size.height, ink(GROUND))
    for quad in quads:
        yield quad._replace(
            x=left + quad.x * tile, y=top + quad.y * tile, width=quad.width * tile, height=quad.height * tile
        )
