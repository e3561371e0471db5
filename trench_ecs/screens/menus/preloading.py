"""Pictures are decoded behind the title screen, so that neither it nor a frame of a battle waits for them."""

from time import perf_counter

from components import Animation, Prefab
from systems.frontend.graphics.quads import Cel
from systems.frontend.resources import Resources, for_team
from trench_ecs.screens.background import Background

SLICE_SECONDS = 0.004
CLIPS = ("idle", "ready", "spent", "run", "attack", "hit", "fall")


class Preloader(Background):
    """Decodes a few strips in each frame, until it has seen all of the first two teams'."""

    def __init__(self, resources: Resources) -> None:
        self._gallery = resources.gallery
        animations = filter(None, (prefab.get(Animation) for prefab in resources.catalog.all(Prefab)))
        strips = filter(None, (getattr(animation, clip) for animation in animations for clip in CLIPS))
        cels = (Cel(for_team(strip, team), 0, team) for strip in strips for team in (0, 1))
        self._waiting = iter(dict.fromkeys(cels))

    def tick(self, dt: float) -> None:
        until = perf_counter() + SLICE_SECONDS
        for cel in self._waiting:
            self._gallery.image(cel)
            if perf_counter() >= until:
                break
