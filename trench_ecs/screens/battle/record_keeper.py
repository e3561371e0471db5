"""The add-on that puts the result of a battle against the computer into the player's records."""

from collections.abc import Sequence
from functools import partial

from components import MATCH_UID, Commanded, Event, MatchTerms, Mind
from systems.queries.sides import are_enemies, winners
from trench_ecs.engine.encoding import state_hash
from trench_ecs.records import RECORDS, with_result
from trench_ecs.screens.battle.battle import Battle
from trench_ecs.screens.battle.local_source import LocalSource
from trench_ecs.screens.battle.parts import AddOn
from trench_ecs.screens.seats import HUMAN


class RecordKeeper(AddOn[Battle]):
    """It counts a battle of one human with no handicap, under the strongest level among the enemies."""

    def opened(self) -> None:
        self._source, self._done = self.battle.part(LocalSource), self.battle.over or self.battle.knocked_out

    def played(self, events: Sequence[Event]) -> None:
        if not self._done and (self.battle.over or self.battle.knocked_out):
            self._done = True
            self._count()

    def _count(self) -> None:
        match, players, catalog = self._source.match, self._source.players, self.battle.resources.catalog
        end = match.snapshot
        if players.count(HUMAN) != 1 or (end.entities[MATCH_UID].get(MatchTerms) or MatchTerms()).handicaps:
            return
        seat = players.index(HUMAN)
        enemies = [
            catalog.find(Mind, name) for other, name in enumerate(players) if are_enemies(end, seat, other)
        ]
        if minds := [mind for mind in enemies if mind]:
            led = end.players[seat].get(Commanded)
            result = partial(
                with_result,
                # A rematch keeps the battle's id, and has another opening.
                battle=f"{self._source.details.battle}:{state_hash(match.history.opening)[:8]}",
                commander=led.commander if led else "",
                level=max(minds, key=lambda mind: mind.difficulty).id,
                won=seat in winners(end),
            )
            self.battle.game.unwritten.change(RECORDS, result)
