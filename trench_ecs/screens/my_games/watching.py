"""Notices when the user's matches with other people have changed. With none, it imports and asks nothing."""

from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from trench_ecs.folders import home
from trench_ecs.screens.background import Background
from trench_ecs.screens.screen import Game

if TYPE_CHECKING:
    from trench_ecs.screens.my_games.matches import Matches

FOLDERS = "online", "post"
LOOK_SECONDS = 1


class Watcher(Background):
    def __init__(self, game: Game) -> None:
        self._game, self._waited = game, float(LOOK_SECONDS)
        self._stamp: list[object] = []

    @cached_property
    def matches(self) -> "Matches":
        from trench_ecs.screens.my_games.matches import Matches

        return Matches(self._game)

    def tick(self, dt: float) -> None:
        self._waited += dt
        if self._waited >= LOOK_SECONDS:
            self._waited, before, self._stamp = 0, self._stamp, self._new_stamp()
            if before != self._stamp:
                self.matches.read()
        if self._stamp:
            self.matches.tick(dt)

    def close(self) -> None:
        if self._stamp:
            self.matches.close()

    def _new_stamp(self) -> list[object]:
        """A file is written by renaming, which changes its folder. Another copy of the game may do that."""
        times: list[object] = []
        for name in FOLDERS:
            with suppress(OSError):
                times.append((home() / name).stat().st_mtime_ns)
        return times and [*times, id(self._game.screen), bool(self._game.unwritten)]


def watcher_of(game: Game) -> Watcher:
    """The game's one watcher, which this starts."""
    watcher = game.background.setdefault(Watcher, Watcher(game))
    assert isinstance(watcher, Watcher)
    return watcher
