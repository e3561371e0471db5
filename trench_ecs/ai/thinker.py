"""Thinking in another process, so that the window never waits."""

from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, wait
from functools import partial

from components import Catalog, Command, Mind, View
from trench_ecs.ai.referee import fault, play_wishes, wishes_of
from trench_ecs.ai.roster import make_bot
from trench_ecs.ai.workers import Workers
from trench_ecs.match import Match


def think(name: str, view: View, catalog: Catalog, seed: int) -> list[Command]:
    """The player's next commands, which have been tried on a copy of the match."""
    match = Match.from_view(view, seed)
    play_wishes(name, wishes_of(name, make_bot(name, catalog), view, seed), match, view)
    return match.history.commands


class Thinker:
    """Holds one question at a time. The worker starts with the first."""

    def __init__(self) -> None:
        self._workers: Workers | None = None
        self._thought: Future[list[Command]] | None = None
        self._name = ""
        self._second_try: Callable[[], list[Command]] | None = None

    def ask(self, name: str, view: View, catalog: Catalog, seed: int) -> None:
        """Start thinking, in place of any earlier question."""
        self.cancel()
        minds = Catalog({mind.id: mind for mind in catalog.under(view.ruleset.id).all(Mind)}, {}, {})
        self._name, self._second_try = name, partial(think, name, View(view.entities), minds, seed)
        self._start(self._second_try)

    def answer(self) -> list[Command] | None:
        """The commands, once: else `None`. Raises `BadInput` if the bot failed."""
        if self._thought is None or not self._thought.done():
            return None
        if self._recover(self._thought):
            return None
        thought, self._thought = self._thought, None
        if isinstance(thought.exception(), BrokenExecutor):
            raise fault(self._name, "stopped without an answer, twice")
        return thought.result()

    def wait(self) -> None:
        """Block until `answer` has something to say."""
        while self._thought:
            wait([self._thought])
            if not self._recover(self._thought):
                return

    def cancel(self) -> None:
        """Forget the question. A worker that is busy with it is stopped."""
        if self._thought and not self._thought.done():
            self.close()
        self._thought = None

    def close(self) -> None:
        """Stop the worker. A later question starts another."""
        if self._workers:
            self._workers.stop(wait=False)
        self._workers = self._thought = None

    def _start(self, question: Callable[[], list[Command]]) -> None:
        self._workers = self._workers or Workers(1)
        try:
            self._thought = self._workers.submit(question)
        except BrokenExecutor:
            # The worker died while it had nothing to do.
            self.close()
            self._start(question)

    def _recover(self, finished: Future[list[Command]]) -> bool:
        """If the worker died over this question for the first time, put it to a new one."""
        if not (self._second_try and isinstance(finished.exception(), BrokenExecutor)):
            return False
        question, self._second_try = self._second_try, None
        self.close()
        self._start(question)
        return True
