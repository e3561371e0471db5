"""The real game in a hidden window, playing the busy scene one timed frame at a time."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import TYPE_CHECKING
from unittest import mock

from components import Tile
from systems.frontend.camera import lens_of
from tools.battles import show_battle
from tools.benchmarks._scene import SIZES, busy, next_command
from trench_ecs.match import Match
from trench_ecs.screens.battle.local_source import LocalSource
from trench_ecs.window.launch import FRAME, hidden_window, set_heap_aside

if TYPE_CHECKING:
    from trench_ecs.window.window import GameWindow


@contextmanager
def scratch_home() -> Iterator[None]:
    """The user's own settings, mods and saves stay out of it."""
    with TemporaryDirectory() as folder, mock.patch.dict(os.environ, TRENCH_ECS_HOME=folder):
        yield


@contextmanager
def theatre() -> Iterator["GameWindow"]:
    with scratch_home():
        window = hidden_window()
        set_heap_aside()
        try:
            yield window
        finally:
            window.game.thinker.close()
            window.window.close()


class Show:
    """One battle. Human seats give their next command as soon as the picture has caught up."""

    def __init__(self, window: "GameWindow", scale: int, players: tuple[str, ...] = ()) -> None:
        self._window, self._chance = window, Random(1)
        self.battle = show_battle(window.game, Match(busy(scale, "breakthrough")), players)
        camera, (columns, rows) = self.battle.camera, SIZES[1]
        # The same size of tile on either board, looking at its top left corner.
        camera.zoom, camera.centre = 1, (0, 0)
        camera.zoom = min(camera.area[2] / columns, camera.area[3] / rows) / lens_of(camera).tile

    def frame(self) -> float:
        """Seconds for all systems and the drawing, which is done even if nothing changed."""
        from pyglet import gl

        battle = self._window.game.screen = self.battle
        due = battle.settled and battle.source.commanding and not battle.over
        command = next_command(battle.part(LocalSource).match, self._chance, _in_sight) if due else None
        start = perf_counter()
        if command:
            with battle.world:
                battle.source.play(command)
        self._window.game.frame(FRAME)
        self._window.draw()
        gl.glFinish()
        return perf_counter() - start


def _in_sight(tile: Tile) -> bool:
    return tile[0] < SIZES[1][0] and tile[1] < SIZES[1][1]
