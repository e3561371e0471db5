"""The loading bar: pictures are decoded now, so that no frame of a battle waits for one."""

from collections.abc import Callable
from time import perf_counter

from components import Animation, Prefab
from components.screen import Fill, Image
from systems.frontend.graphics.quads import Cel
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import text
from systems.frontend.resources import for_team
from systems.queries.words import phrase
from trench_ecs.screens.screen import Game, Screen

SLICE_SECONDS = 0.04
CLIPS = ("idle", "ready", "spent", "run", "attack", "hit", "fall")


class Loading(Screen):
    def __init__(self, game: Game, then: Callable[[], None]) -> None:
        super().__init__(game)
        self._then, self._done = then, 0
        animations = filter(None, (prefab.get(Animation) for prefab in game.resources.catalog.all(Prefab)))
        strips = filter(None, (getattr(animation, clip) for animation in animations for clip in CLIPS))
        self._cels = list(
            dict.fromkeys(Cel(for_team(strip, team), 0, team) for strip in strips for team in (0, 1))
        )

    def build(self) -> Node:
        bar = node("progress_bar", Fill(self._done / max(1, len(self._cels))), width=440)
        return node(
            "centred",
            node("logo", Image(self.resources.picture("logo"), None)),
            bar,
            text("faded", phrase("loading")),
            gap=16,
        )

    def tick(self, dt: float) -> None:
        if not dt:
            return
        until = perf_counter() + SLICE_SECONDS
        while self._done < len(self._cels) and perf_counter() < until:
            self.resources.gallery.image(self._cels[self._done])
            self._done += 1
        self.refresh()
        if self._done == len(self._cels):
            self._then()
