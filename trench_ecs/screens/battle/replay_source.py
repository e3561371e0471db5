"""A match that is watched again."""

from collections.abc import Callable
from dataclasses import replace

from components import Phrase, View
from systems.frontend.animation import SPEEDS
from systems.frontend.interface.nodes import Node
from systems.frontend.interface.widgets import button, column, row, slider, stepped, text
from systems.frontend.resources import Resources
from systems.queries.fog import is_foggy
from systems.queries.words import phrase
from trench_ecs.match import Match
from trench_ecs.replay import Replay
from trench_ecs.saves.file import Details
from trench_ecs.screens.battle.battle import Battle
from trench_ecs.screens.battle.history.record import Record
from trench_ecs.screens.battle.history.recorder import SLICE, Recorder
from trench_ecs.screens.battle.history.story import TurningPoint, turning_point
from trench_ecs.screens.battle.parts import Source
from trench_ecs.screens.battle.results import marked
from trench_ecs.screens.battle.tray import tray
from trench_ecs.screens.seats import at_this_screen, seated, watcher

RATES = (0.5, 1.0, 2.0, 4.0, 8.0)


class ReplaySource(Source[Battle]):
    takes_commands = False

    def __init__(
        self,
        match: Match,
        details: Details,
        file: str = "",
        position: int = 0,
        lend: Callable[[Resources], Resources] | None = None,
    ) -> None:
        self._lend = lend
        self.replay, self.details = Replay(match, file), details
        self._campaign = "" if file else details.campaign
        self.players = seated(details.players, match)
        # A replay must not be a way to see through the fog of a match that is still going on.
        self._bound_to = watcher(self.players, match.snapshot) if is_foggy(match.snapshot) else None
        self.playing, self._waited = True, 0.0
        self._recorder = Recorder(match, [self._bound_to or 0])
        self._is_read = False
        self._turning: TurningPoint | None = None
        self.replay.seek(position)

    def opened(self) -> None:
        self.battle.selection.free = True

    def lend(self, own: Resources) -> Resources:
        return self._lend(own) if self._lend else own

    @property
    def viewer(self) -> int:
        return self.replay.match.snapshot.turn.player if self._bound_to is None else self._bound_to

    @property
    def view(self) -> View:
        return (
            self.replay.match.snapshot if self._bound_to is None else self.replay.match.view(self._bound_to)
        )

    @property
    def record(self) -> Record:
        return self._recorder.record(self.viewer)

    @property
    def position(self) -> int:
        return self.replay.position

    def tick(self, dt: float) -> None:
        if not self._is_read:
            self._recorder.catch_up(SLICE if dt else 0)
            self._is_read, self._turning = self.record.complete, turning_point(self.record.view, self.record)

    def tray(self) -> Node:
        position, length = self.replay.position, self.replay.length
        at_end = phrase("refusal.replay_end") if position == length else None
        buttons = row(
            button("step_back", refusal=None if position else phrase("refusal.replay_start"), grow=1),
            button("pause" if self.playing else "play", grow=1),
            button("step_forward", refusal=at_end, grow=1),
            button("speed", text("gold", f"×{self.battle.animation.rate:g}"), grow=1),
            self._turning and button("to_turning_point", about=self._turning_words()),
            button("play_on", refusal=phrase("refusal.match_over") if self.view.outcome else None),
        )
        timeline = slider("timeline", position / max(1, length), step=1 / max(1, min(length, 50)))
        if self._turning:
            timeline = marked(timeline, self._turning.position / length, padding=(11, 0))
        guide = phrase("guide.replay", position=position, length=length)
        return tray(guide, column(timeline, buttons, grow=1, justify="centre", gap=8, padding=(8, 0)))

    def _turning_words(self) -> Phrase | None:
        return self._turning and phrase("turning.go", words=self._turning.words)

    def advance(self, dt: float) -> None:
        if self.playing and self.battle.settled:
            self._waited += dt * self.battle.animation.rate
            if self._waited >= self.battle.resources.theme.pace.pause / 1000 / min(
                SPEEDS[self.battle.resources.settings.speed], SPEEDS["fast"]
            ):
                self._step()

    def on_next_phase(self) -> None:
        """Play and pause share a key with the battle's main button, and the steps with undo and redo."""
        if self.replay.position == self.replay.length:
            self._seek(0)
        self.playing = not self.playing

    def on_undo(self) -> None:
        self._seek(self.replay.position - 1)

    def on_redo(self) -> None:
        self.playing = False
        self._step()

    def on_timeline(self, share: float) -> None:
        self._seek(round(share * self.replay.length))

    def on_turning_point(self) -> None:
        if self._turning:
            self._seek(self._turning.position)

    def on_speed(self) -> None:
        self.battle.animation.rate = stepped(RATES, self.battle.animation.rate, 1)

    def on_play_on(self) -> None:
        """It is like loading an earlier save, so a campaign has its say."""
        details = self.details
        if (players := at_this_screen(details.players)) != details.players:
            # It is not the battle that those people finished.
            details = replace(details, players=players, title="", battle="")
        self.battle.game.open.match(self.replay.play_on(), details)

    def on_back(self) -> None:
        routes = self.battle.game.open
        if self._campaign:
            routes.campaign(self._campaign)
        elif self.details.attempt and not self.details.campaign:
            routes.march(resume=True)
        else:
            routes.title()

    def _step(self) -> None:
        events = self.replay.step()
        if events and self._bound_to is not None:
            events = self.replay.match.events_for(self._bound_to)
        self.battle.speeches.note(events, self.replay.position)
        self.battle.present(events, self.view)
        self._waited = 0
        self.playing &= self.replay.position < self.replay.length
        self.battle.refresh()

    def _seek(self, position: int) -> None:
        self.playing = False
        self.replay.seek(position)
        self.battle.speeches.note((), self.replay.position)
        self.battle.catch_up()
