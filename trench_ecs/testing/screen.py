"""A screen world that a test feeds by hand."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

import esper

from components import Event, Tile, View
from components.inputs import Gesture, Gestures, PointerPressed, PointerReleased
from components.screen import BoardView, Camera, Drawn, Marks, Situation
from components.theme import Settings
from systems import AnimationSystem
from systems.frontend.camera import rect_of
from systems.frontend.devices import Devices
from systems.frontend.graphics.quads import Lens, Quad
from systems.frontend.interface.mounting import Interface
from systems.frontend.interface.nodes import Node, node
from systems.frontend.resources import Resources
from systems.frontend.screen_world import add_singletons, post
from systems.world import World, single
from trench_ecs.content.problems import BadInput, Problem
from trench_ecs.match import Match, Mods
from trench_ecs.mods.loading import load_catalog

T = TypeVar("T")


class Recorder:
    """A surface and a speaker that keep what they are given."""

    def __init__(self) -> None:
        self.quads: dict[int, Sequence[Quad]] = {}
        self.painted: set[int] = set()
        """The entities that were painted since this was last cleared."""
        self.lens = Lens(0, 0, 1)
        self.sounds: list[tuple[bytes, float]] = []
        self.music: tuple[bytes | None, float] = (None, 0)
        self.ambience: dict[bytes, float] = {}

    def put(self, entity: int, drawn: Drawn, quads: Sequence[Quad]) -> None:
        self.quads[entity] = quads
        self.painted.add(entity)

    def drop(self, entity: int) -> None:
        self.quads.pop(entity, None)

    def aim(self, lens: Lens) -> None:
        self.lens = lens

    def play(self, sound: bytes, volume: float) -> None:
        self.sounds.append((sound, volume))

    def loop(self, music: bytes | None, volume: float) -> None:
        self.music = music, volume

    def surround(self, loops: Sequence[bytes], volume: float) -> None:
        self.ambience = dict.fromkeys(loops, volume)


class ScreenSandbox:
    """A screen world that shows one view, for the player whose turn it is. The board fills the screen."""

    def __init__(
        self,
        view: View | None = None,
        mods: Mods = (),
        settings: Settings | None = None,
        size: tuple[int, int] = (1280, 720),
        **scenario: Any,
    ) -> None:
        """Without a view, the other keywords are a scenario's keys."""
        catalog = load_catalog(mods)
        self.resources, self.recorder = Resources(catalog, settings or Settings()), Recorder()
        self.world = World()
        self._interface = Interface()
        with self.world:
            add_singletons(self.resources, Devices(self.recorder, self.recorder), *size)
        self.mount(node("centred", BoardView()))
        self.show(view or Match.from_catalog(catalog, {"ruleset": "classic", **scenario}).view(0))

    def show(self, view: View, commanding: bool = True) -> None:
        """Show a view at once."""
        self.post((), view, commanding)
        with self.world:
            AnimationSystem().skip()

    def post(self, events: Iterable[Event], view: View, commanding: bool = True) -> None:
        """Queue events, and the view that they led to, for the AnimationSystem."""
        with self.world:
            post(events, view, commanding)

    def mount(self, *panels: Node) -> None:
        """Lay out these trees of widgets, in place of the earlier ones. The last takes the input."""
        with self.world:
            self._interface.show_panels(panels)

    def feed(self, *gestures: Gesture) -> None:
        """Queue gestures for the InputSystem."""
        self.single(Gestures).queue.extend(gestures)

    def click(self, tile: Tile) -> None:
        """Queue the gestures of a left click on a tile."""
        self.feed(PointerPressed(*self.pixel_of(tile)), PointerReleased(*self.pixel_of(tile)))

    def run(self, system: type[esper.Processor], seconds: float = 0) -> None:
        """One frame of one system. Each keeps its state from call to call."""
        with self.world:
            if (running := esper.get_processor(system)) is None:
                esper.add_processor(running := system())
            running.process(seconds)

    def single(self, kind: type[T]) -> T:
        """The screen's one `Outbox`, `Selection`, `Cues`, `Camera` and so on."""
        with self.world:
            return single(kind)

    def all(self, kind: type[T]) -> list[T]:
        """Every component of this kind."""
        with self.world:
            return [part for _, part in esper.get_component(kind)]

    def get(self, entity: int, kind: type[T]) -> T:
        """An entity's component of this kind."""
        with self.world:
            if (part := esper.try_component(entity, kind)) is None:
                raise BadInput(Problem("", "get", f"entity {entity} has no {kind.__name__}"))
            return part

    def at(self, tile: Tile) -> int:
        """The unit or HQ on a tile, in the view that the animation has reached."""
        situation = self.single(Situation)
        assert situation.shown
        if (found := situation.shown.occupants.get(tile)) is None:
            raise BadInput(Problem("", "at", f"there is no unit or HQ at {tile}"))
        return situation.entities[found.uid]

    def marks(self, name: str) -> frozenset[Tile]:
        """The tiles that have this mark, such as `move` or `attack`."""
        return frozenset(tile for marks in self.all(Marks) if marks.name == name for tile in marks.tiles)

    def pixel_of(self, tile: Tile) -> tuple[float, float]:
        """The middle of a tile."""
        left, top, width, height = rect_of(self.single(Camera), tile)
        return left + width / 2, top + height / 2
