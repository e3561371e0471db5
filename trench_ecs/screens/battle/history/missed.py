"""The add-on that acts out what the viewer has missed, before the battle goes on."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from components import Phrase, TurnBegan
from systems.frontend.acting.effects import clear_effects
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import column, emblem, row, text
from systems.queries.naming import all_of
from systems.queries.words import phrase
from trench_ecs.screens.battle.history.playback import Playback, is_worth_watching, rest
from trench_ecs.screens.battle.history.record import Record
from trench_ecs.screens.battle.parts import AddOn
from trench_ecs.screens.seats import person_or_team

MOST_SHOWN = 100
"""Of the commands that were missed. As many again may follow, if the match goes on meanwhile."""
BANNER_SECONDS = 1.8
Since = int | Callable[[], int]
"""How many of the record's commands the viewer has seen. A function is asked once the record is complete."""


class Missed(AddOn[Any]):
    """It shows the last round at most. `seen` is called at the end or on a skip, not if the game closes."""

    def __init__(self, since: Since | None = None, seen: Callable[[], object] = lambda: None) -> None:
        self._since, self._seen = since, seen
        self._playback: Playback | None = None
        self._banner: tuple[Phrase, ...] = ()
        self._is_waiting = False

    @property
    def is_on(self) -> bool:
        return self._playback is not None

    def opened(self) -> None:
        if self._since is not None:
            self.show(self._since)

    def show(self, since: Since) -> None:
        """Until it is over, the source must show no command itself."""
        battle = self.battle
        self._playback, battle.source.held_at = Playback(battle, self._steps(since), self._end), 0
        with battle.world:
            battle.push(self._playback)

    def stop(self) -> None:
        if self._playback:
            self._playback.stop()

    def tick(self, dt: float) -> None:
        if self._playback and self._playback not in self.battle.panels:
            self._end()
        elif self._playback and self._playback is self.battle.panels[-1]:
            self._playback.tick(dt)

    def guide(self, usual: Phrase) -> Phrase:
        return phrase("missed.guide") if self.is_on else usual

    def notes(self, boxes: list[Node]) -> list[Node]:
        """They are about the present."""
        return [] if self.is_on else boxes

    def watched(self) -> tuple[object, ...]:
        return self.is_on, self._banner, self._is_waiting and self.battle.source.record.view.turn.round

    def overlays(self) -> list[Node]:
        if not self.is_on or self._playback is not self.battle.panels[-1]:
            return [node("centred")]
        if self._is_waiting:
            rounds = self.battle.source.record.view.turn.round, self.battle.view.turn.round
            counted = phrase("missed.round_of", round=rounds[0], last=rounds[1])
            # The board has the present position on it, which would give the story away.
            return [node("missed_cover", _card(counted if rounds[0] < rounds[1] else phrase("log.reading")))]
        return [node("centred", bool(self._banner) and _card(*self._banner))]

    def _steps(self, since: Since) -> Iterator[float]:
        battle, source = self.battle, self.battle.source
        self._is_waiting = True
        while not source.record.complete:
            yield 0
        record, self._is_waiting = source.record, False
        first = since() if callable(since) else since
        worth = [at for at in range(first, len(record.commands)) if is_worth_watching(record.commands[at])]
        if not (shown := [at for at in worth if at >= record.oldest_shown][-MOST_SHOWN:]):
            return
        source.held_at = index = shown[0]
        battle.jump_to(record.view_before(index))
        clear_effects()
        self._banner = _summary(record, worth, shown, source.players)
        yield BANNER_SECONDS
        self._banner, left = (), 2 * MOST_SHOWN
        while left and source.record is record and record.oldest_shown <= index < len(record.commands):
            played, index = record.commands[index], index + 1
            if is_worth_watching(played):
                source.held_at, left = index, left - 1
                battle.speeches.note(played.events, index)
                battle.present(played.events, record.view_after(index - 1))
                yield rest(battle)
                if record.commands[index - 1 : index] != [played]:
                    # It has just been taken back.
                    return

    def _end(self) -> None:
        self._playback, self._banner, self._is_waiting = None, (), False
        self.battle.source.held_at = None
        self.battle.catch_up()
        self._seen()


def _summary(
    record: Record, missed: list[int], shown: list[int], players: Sequence[str]
) -> tuple[Phrase, ...]:
    """Who has moved, and whether all of it is shown."""

    def is_a_move(index: int) -> bool:
        """The end of the viewer's own turn is not."""
        return not any(isinstance(event, TurnBegan) for event in record.commands[index].events)

    movers = dict.fromkeys(record.commands[at].mover for at in [*filter(is_a_move, missed)] or missed)
    teams = all_of([person_or_team(players, seat) for seat in movers])
    who = phrase("missed.moved.one" if len(movers) == 1 else "missed.moved.many", teams=teams)
    if len(shown) == len(missed):
        return (who,)
    return who, phrase("missed.cut", round=record.view_before(shown[0]).turn.round)


def _card(*lines: Phrase) -> Node:
    title = row(
        emblem("button_replay", 32), text("heading", phrase("missed.title")), justify="centre", gap=12
    )
    words = column([text("missed_line", line) for line in lines], align="stretch", gap=2)
    return node("panel", title, words, text("missed_hint", phrase("missed.skip")), width=480, gap=8)
