"""After an unexpected error: save the match, write the log, and say where they are."""

import logging
import traceback
from pathlib import Path
from time import monotonic

from systems.queries.words import joined, phrase
from trench_ecs.content.problems import BadInput, Problem
from trench_ecs.logs import log_is_behind, log_path
from trench_ecs.save_folder import rescue
from trench_ecs.screens.battle.battle import Battle
from trench_ecs.screens.battle.local_source import LocalSource
from trench_ecs.screens.dialogs import Message
from trench_ecs.screens.screen import Game

log = logging.getLogger(__name__)
PATIENCE = 2
"""A second error within so many seconds ends the game, as it would only come again."""


class Rescuer:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._last = -float(PATIENCE)
        self._told = ""
        self._fatal = False
        self._key = object()
        """That of the latest rescue save among the unwritten work."""

    def __call__(self, error: Exception) -> None:
        log.critical("unexpected error", exc_info=error)
        game, again = self._game, monotonic() - self._last < PATIENCE
        self._last = monotonic()
        if again:
            game.closed = self._fatal = True
            return
        saved = self._save()
        lines = [phrase("crash.saved" if saved else "crash.unsaved", save=saved, log=str(log_path()))]
        if self._key in game.unwritten:
            lines.append(phrase("crash.waiting"))
        if log_is_behind():
            traceback.print_exception(error)
            lines.append(phrase("crash.unlogged"))
        message = joined("unwritten.lines", lines)
        self._told = game.resources.say(message)
        try:
            # The screen that failed is not asked to leave in good order.
            del game.screen
            game.open.title()
            game.screen.push(Message(game.screen, phrase("crash.title"), message))
        except Exception:
            log.exception("the title screen failed too")
            game.closed = self._fatal = True

    def report(self) -> None:
        """When the window has closed, tell the terminal what it could not: a last error, and lost work."""
        game, news = self._game, self._told.splitlines() if self._fatal else []
        game.unwritten.retry()
        if game.unwritten:
            news += game.resources.say(phrase("crash.lost", list=game.unwritten.summary())).splitlines()
        if news:
            raise BadInput(*(Problem("", "", line) for line in news))

    def _save(self) -> str:
        """Keep the screen's work, and return the rescue save's path if there is one."""
        paths: list[Path] = []
        self._key = object()
        try:
            screen = self._game.screen
            first = screen.layers()[0]
            if isinstance(first, Battle) and isinstance(source := first.source, LocalSource):
                self._game.unwritten.write(
                    self._key,
                    phrase("stored.battle"),
                    lambda: paths.append(rescue(source.match, source.details)),
                )
            else:
                screen.keep_work()
        except Exception:
            log.exception("the rescue save failed")
        return str(paths[0]) if paths else ""
