"""Computer players at the battle screen: they think in another process, and play at a pace one can follow."""

import logging
from collections import Counter, deque

from components import Command, EndTurn, Turn, View
from systems.frontend.animation import SPEEDS
from systems.frontend.skipping import skips_others
from systems.queries.chance import noise
from systems.queries.fog import known_to
from systems.queries.words import verbatim
from trench_ecs.ai.bot import is_going_round
from trench_ecs.ai.recall import view_with_memory
from trench_ecs.ai.referee import has_news
from trench_ecs.content.problems import BadInput
from trench_ecs.match import Match
from trench_ecs.missions.checking import PASSIVE
from trench_ecs.screens.screen import Game

log = logging.getLogger(__name__)
ADVISER = "hard"
DOT = 0.5
"""Seconds of thought for each dot of the sign that a player is thinking."""


class Computer:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._plan: deque[Command] = deque()
        self._planned_on: View | None = None
        self._waited = 0.0
        self._answers: Counter[Turn] = Counter()
        self.thinking = False

    @property
    def dots(self) -> int:
        """One to three, round and round, while a player takes its time over a turn. Else none."""
        beats = int(self._waited / DOT)
        return (beats - 1) % 3 + 1 if self.thinking and beats else 0

    def next_command(self, player: str, match: Match, dt: float | None) -> Command | None:
        """The seat's next command, when it is due. `dt` is `None` while the picture catches up."""
        if (
            self._plan
            and self._planned_on
            and has_news(self._planned_on, known_to(match.snapshot, match.snapshot.turn.player))
        ):
            self._plan.clear()
        if player == PASSIVE or is_going_round(match.snapshot, self._answers[match.snapshot.turn]):
            self._plan = deque([EndTurn()])
        elif not self._plan:
            if not self.thinking:
                self._answers[match.snapshot.turn] += 1
                self._ask(player, match)
            self._plan.extend(self._answer(on_failure=[EndTurn()]))
        if dt is None:
            return None
        self._waited += dt
        resources = self._game.resources
        pause = 0 if skips_others() else resources.theme.pace.pause / 1000 / SPEEDS[resources.settings.speed]
        if not self._plan or self._waited < pause:
            return None
        self._waited = 0
        command = self._plan.popleft()
        if match.why_not(command):
            self._plan.clear()
            return None
        return command

    def ask_hint(self, match: Match) -> None:
        self._ask(ADVISER, match)

    def hint(self) -> Command | None:
        return next(iter(self._answer(on_failure=[])), None)

    def forget(self, keep_plan: bool) -> None:
        if self.thinking:
            self._game.thinker.cancel()
        self.thinking = False
        if not keep_plan:
            self._answers.clear()
            self._plan.clear()

    def _ask(self, player: str, match: Match) -> None:
        self._planned_on = view = view_with_memory(match)
        # The match's own seed would let a bot foresee the shop.
        seed = noise(repr(view.board), view.turn.round, view.turn.player)
        self._game.thinker.ask(player, view, self._game.resources.catalog, seed)
        self.thinking = True

    def _answer(self, on_failure: list[Command]) -> list[Command]:
        try:
            commands = self._game.thinker.answer()
        except BadInput as error:
            log.error("%s", error)
            self._game.notify(verbatim(error), "warning")
            commands = on_failure
        self.thinking = commands is None
        return commands or []
