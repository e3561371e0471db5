"""The start of a match as a picture, or the reason why there can be no such match."""

from dataclasses import dataclass, replace

from components import Map, Phrase, View
from components.scenery import MapLook
from components.screen import Image
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import column, text
from systems.frontend.resources import Resources
from systems.queries.words import phrase, verbatim
from trench_ecs.content.problems import BadInput
from trench_ecs.engine.opening import opening
from trench_ecs.engine.scenario import Scenario
from trench_ecs.maps.brief import Brief, Impossible
from trench_ecs.maps.generator import generate
from trench_ecs.maps.recognising import look_to_keep
from trench_ecs.screens.minimap import minimap


@dataclass(frozen=True)
class Preview:
    size: tuple[int, int]
    layout: Map | None = None
    opening: View | None = None
    picture: bytes = b""
    trouble: Phrase | None = None
    look: MapLook | None = None
    """For the match's `Details`."""

    def well(self) -> Node:
        width, height = self.size
        if self.trouble:
            words = text("prose", self.trouble)
            shown = column(words, width=width, height=height, justify="centre", padding=(20, 20))
        else:
            shown = node("portrait", Image(self.picture, None), width=width, height=height)
        return node("well", shown, padding=(6, 6))


class Previewer:
    """Remembers the last preview, as a panel is built again after every action."""

    def __init__(self, size: tuple[int, int]) -> None:
        self._last = Preview(size)
        self._asked: tuple[object, ...] = ()

    def of(self, resources: Resources, scenario: Scenario, source: Map | Brief) -> Preview:
        if (asked := (resources, scenario, source)) != self._asked:
            self._asked, self._last = asked, self._made(resources, scenario, source)
        return self._last

    def _made(self, resources: Resources, scenario: Scenario, source: Map | Brief) -> Preview:
        size = self._last.size
        try:
            layout = generate(source, resources.catalog) if isinstance(source, Brief) else source
            view = opening(replace(scenario, map=layout), resources.catalog)
        except BadInput as error:
            why = error.reason if isinstance(error, Impossible) else verbatim(error.problems[0].message)
            return Preview(size, trouble=phrase("maker.cannot", why=why))
        look = look_to_keep(layout, view, resources.catalog)
        return Preview(size, layout, view, minimap(view, resources, size, look), look=look)
