"""After an unexpected error: save the match, write the log, and say where they are."""

import logging
from time import monotonic

from systems.queries.words import phrase
from trench_ecs.content.problems import BadInput, Problem
from trench_ecs.logs import log_path
from trench_ecs.saves.shelf import rescue
from trench_ecs.screens.battle.battle import Battle
from trench_ecs.screens.dialogs import Message
from trench_ecs.screens.game import Game
from trench_ecs.screens.split.screen import SplitScreen

log = logging.getLogger(__name__)
PATIENCE = 2
"""A second error within so many seconds ends the game, as it would only come again."""


class Rescuer:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._last = -float(PATIENCE)
        self._told = ""
        self._fatal = False

    def __call__(self, error: Exception) -> None:
        log.critical("unexpected error", exc_info=error)
        game, again = self._game, monotonic() - self._last < PATIENCE
        self._last = monotonic()
        if again:
            game.closed = self._fatal = True
            return
        saved = self._save()
        message = phrase("crash.saved" if saved else "crash.unsaved", save=saved, log=str(log_path()))
        self._told = game.kit.say(message)
        try:
            # The screen that failed is not asked to leave in good order.
            del game.screen
            game.show_title()
            game.screen.push(Message(game.screen, phrase("crash.title"), message))
        except Exception:
            log.exception("the title screen failed too")
            game.closed = self._fatal = True

    def report(self) -> None:
        """If an error closed the window, tell the terminal what the window could not."""
        if self._fatal:
            raise BadInput(Problem("", "", self._told))

    def _save(self) -> str:
        screen = self._game.screen
        if not isinstance(screen, Battle | SplitScreen):
            return ""
        try:
            return str(rescue(screen.match, screen.details))
        except Exception:
            log.exception("the rescue save failed")
            return ""
