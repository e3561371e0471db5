"""Turning entities into quads."""

from collections.abc import Callable, Iterable
from typing import Any

import esper

from components.badges import Sample
from components.history import Traces
from components.orders import Lines, Tags
from components.screen import (
    Callout,
    Camera,
    Caption,
    Control,
    Drawn,
    Flurry,
    Gauge,
    Image,
    Insets,
    Marks,
    Number,
    Plot,
    Pose,
    Proclamation,
    Redraw,
    TileShape,
    TypedLine,
    Wash,
    Zone,
)
from components.scrolling import Clipped, Scrolling
from components.spectacle import Gloom, Lights, Scars, Shockwave
from components.widgets import Bar, Frame
from systems.frontend.camera import lens_of
from systems.frontend.devices import Devices
from systems.frontend.graphics.quads import Quad
from systems.frontend.land.laying import cover_window
from systems.frontend.painters import (
    bases,
    board,
    fanfare,
    figures,
    gauges,
    ground,
    samples,
    traces,
    weather,
    widgets,
)
from systems.frontend.painters.moments import paint_gloom, paint_shockwave
from systems.frontend.painters.plans import paint_lines, paint_tags
from systems.frontend.painters.scars import paint_scars
from systems.frontend.painters.scrolling import clipped, paint_scroll_bar
from systems.frontend.resources import Resources
from systems.frontend.screen_world import parts_of
from systems.world import single

PAINTERS: dict[type, Callable[[int, Any, Resources], Iterable[Quad]]] = {
    ground.Stamps: ground.paint_stamps,
    TileShape: ground.paint_tile,
    Marks: board.paint_marks,
    Traces: traces.paint_traces,
    Lines: paint_lines,
    Tags: paint_tags,
    Zone: board.paint_zone,
    Pose: figures.paint_figure,
    Insets: board.paint_insets,
    Gauge: gauges.paint_gauge,
    Number: board.paint_number,
    Callout: board.paint_callout,
    Wash: weather.paint_wash,
    Flurry: weather.paint_flurry,
    Lights: weather.paint_lights,
    Scars: paint_scars,
    Gloom: paint_gloom,
    Shockwave: paint_shockwave,
    Proclamation: fanfare.paint_proclamation,
    Frame: widgets.paint_frame,
    Bar: widgets.paint_bar,
    Plot: widgets.paint_plot,
    Image: widgets.paint_image,
    Sample: lambda entity, sample, resources: samples.paint_sample(entity, sample, resources, _paint),
    TypedLine: widgets.paint_caret,
    Caption: widgets.paint_caption,
    Control: widgets.paint_focus,
    Scrolling: paint_scroll_bar,
}
"""An entity is painted once for each of these components that it has, in this order."""


class RenderSystem(esper.Processor):
    """Repaints the entities that were touched, and no others."""

    def __init__(self) -> None:
        self._tile = 0.0
        self._bases: dict[int, list[Quad]] = {}

    def process(self, dt: float) -> None:
        cover_window()
        resources, surface, touched = single(Resources), single(Devices).surface, single(Redraw).entities
        if (lens := lens_of(single(Camera))).tile != self._tile:
            # Their numbers are set in whole pixels.
            self._tile = lens.tile
            touched.update(entity for kind in (Gauge, Tags) for entity, _ in esper.get_component(kind))
        for entity in touched:
            if drawn := esper.try_component(entity, Drawn):
                surface.put(entity, drawn, _paint(entity, resources))
            else:
                surface.drop(entity)
            self._put_base(entity, list(bases.paint_base(entity, resources)) if drawn else [])
        touched.clear()
        surface.aim(lens)

    def _put_base(self, entity: int, quads: list[Quad]) -> None:
        """It lies in another layer than its unit, so the surface has it under the negative of the entity."""
        if quads and quads != self._bases.get(entity):
            self._bases[entity] = quads
            single(Devices).surface.put(-entity, bases.PLACE, quads)
        elif not quads and entity in self._bases:
            del self._bases[entity]
            single(Devices).surface.drop(-entity)


def _paint(entity: int, resources: Resources) -> list[Quad]:
    parts = parts_of(entity)
    quads = [
        quad
        for kind, painter in PAINTERS.items()
        if kind in parts
        for quad in painter(entity, parts[kind], resources)
    ]
    return list(clipped(quads, clip)) if isinstance(clip := parts.get(Clipped), Clipped) else quads
