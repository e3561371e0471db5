"""The add-on that saves a battle when a turn ends, when the battle does, and when the player leaves."""

from collections.abc import Sequence

from components import Event
from systems.queries.words import phrase
from trench_ecs.save_folder import autosave
from trench_ecs.screens.battle.battle import Battle
from trench_ecs.screens.battle.local_source import LocalSource
from trench_ecs.screens.battle.parts import AddOn


class Autosave(AddOn[Battle]):
    def opened(self) -> None:
        self._source = self.battle.part(LocalSource)
        self._saved, self._stage = self._source.match.snapshot, self._now()

    def played(self, events: Sequence[Event]) -> None:
        earlier, self._stage = self._stage, self._now()
        if earlier != self._stage:
            self.keep_work()

    def keep_work(self) -> None:
        source = self._source
        if source.match.snapshot is not self._saved and self.battle is self.battle.peers[0]:
            self._saved = source.match.snapshot
            self.battle.game.unwritten.write(
                source.details.sitting,
                phrase("stored.battle"),
                lambda: autosave(source.match, source.described()),
            )

    def _now(self) -> object:
        return self.battle.view.turn.player, self.battle.over, self.battle.knocked_out
