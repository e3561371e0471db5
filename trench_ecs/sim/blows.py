"""Who dealt each blow. No event says so, and several abilities may strike at once."""

from collections.abc import Callable
from dataclasses import dataclass

from components import Agenda, Command, Entity, Event, Headquarters, Health, Step, View, Wound
from systems.effects.questions import gap
from systems.feature import Reaction
from systems.queries.board import is_unit
from systems.rules.agenda import run_owner
from systems.rules.snapshots import on_board
from trench_ecs.engine.history import History
from trench_ecs.match import Match


@dataclass(frozen=True)
class Blow:
    victim: Entity
    """As it is after the blow."""
    amount: int
    cause: str
    dealer: Entity | None
    """The unit behind it. A barrage, a flag or a power of the HQ has none."""

    @property
    def kills(self) -> bool:
        return self.victim[Health].current == 0

    @property
    def is_on_hq(self) -> bool:
        return Headquarters in self.victim

    @property
    def distance(self) -> int | None:
        """Between the nearest tiles of the dealer and the victim."""
        return gap(self.dealer, self.victim) if self.dealer else None


class WatchedMatch(Match):
    """Notes every blow, by one more reaction to `Wound` that changes nothing."""

    def __init__(self, truth: View, history: History | None = None) -> None:
        super().__init__(truth, history)
        self._blows: list[Blow] = []
        self._watch = Reaction("before", Wound, self._note)

    def play(self, command: Command, run_rules: Callable[[Agenda], None] = run_owner) -> list[Event]:
        def watching(agenda: Agenda) -> None:
            reactions = agenda.reactions.get(Wound, ())
            if not (reactions and reactions[0] is self._watch):
                agenda.reactions = {**agenda.reactions, Wound: [self._watch, *reactions]}
            run_rules(agenda)

        return super().play(command, watching)

    def take_blows(self) -> list[Blow]:
        """Those since the last call."""
        blows, self._blows = self._blows, []
        return blows

    def _note(self, wound: Wound) -> list[Step]:
        if wound.amount and (victim := on_board(wound.target)):
            source = on_board(wound.source)
            self._blows.append(
                Blow(victim, wound.amount, wound.cause, source if source and is_unit(source) else None)
            )
        return []
