"""The battle: carries commands from the screen to the match, and events and views back."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from secrets import randbelow

from components import Command, Event, NextPhase, Phrase, UseSkill, View
from systems.frontend.acting.effects import clear_effects
from systems.frontend.interface.nodes import Node
from systems.frontend.kit import Kit
from systems.queries.fog import is_foggy
from systems.queries.sides import are_enemies
from systems.queries.words import phrase
from trench_ecs.match.editing import reloaded, reshuffled
from trench_ecs.match.match import SEEDS, Match
from trench_ecs.saves.file import Details
from trench_ecs.saves.shelf import autosave, new_sitting
from trench_ecs.screens.battle.command_screen import CommandScreen
from trench_ecs.screens.battle.computer import Computer
from trench_ecs.screens.battle.curtain import Curtain
from trench_ecs.screens.battle.hints import hint_words
from trench_ecs.screens.battle.log import BattleLog
from trench_ecs.screens.battle.pause import Pause
from trench_ecs.screens.battle.results import Results
from trench_ecs.screens.battle.seats import HUMAN, commander_of, humans_left, seated, watcher
from trench_ecs.screens.game import Game
from trench_ecs.screens.minimap import minimap
from trench_ecs.screens.parts import button

log = logging.getLogger(__name__)


class Battle(CommandScreen):
    def __init__(self, game: Game, match: Match, details: Details) -> None:
        self.match = match
        self.details = new_sitting(replace(details, players=seated(details.players, match)))
        self._cleared = watcher(self.details.players, match.snapshot)
        """Under fog, the human who last lifted the curtain."""
        super().__init__(game, self.view, self.details.players)
        self._computer = Computer(game)
        self._saved = match.snapshot
        self.jump_to(self.view, self.commanding)

    @property
    def viewer(self) -> int:
        wanted, truth = watcher(self.details.players, self.match.snapshot), self.match.snapshot
        playing = is_foggy(truth) and humans_left(self.details.players, truth)
        waits = playing and are_enemies(truth, wanted, self._cleared)
        return self._cleared if waits else wanted

    @property
    def view(self) -> View:
        return self.match.view(self.viewer)

    @property
    def commanding(self) -> bool:
        player = self.match.snapshot.turn.player
        return self.players[player] == HUMAN and self.viewer == player

    def why_not(self, command: Command) -> Phrase | None:
        return self.match.why_not(command)

    def guide(self, view: View) -> Phrase:
        if self.commanding and not view.outcome:
            if self.selection.hint:
                return hint_words(view, self.selection.hint)
            if self._computer.thinking:
                return phrase("guide.hinting")
        return super().guide(view)

    def helpers(self) -> list[Node]:
        return [button("hint", refusal=self.barred)]

    def watched(self) -> tuple[object, ...]:
        return *super().watched(), self.selection.hint

    def send(self, command: Command) -> None:
        super().send(command)
        while self._goes_further(command):
            self.play(command)

    def play(self, command: Command) -> None:
        if reason := self.match.why_not(command):
            self.refuse(reason)
            return
        log.debug("%s", command)
        mover, was_out = self.match.snapshot.turn.player, self.knocked_out
        happened = self.match.apply(command)
        self._forget_thoughts(keep_plan=True)
        self._show_played(mover, self.match.events_for(self.viewer), len(self.match.history.commands))
        self.played(happened)
        if self.match.snapshot.turn.player != mover or self.over or self.knocked_out != was_out:
            self.autosave()

    def tick(self, dt: float) -> None:
        super().tick(dt)
        if len(self.panels) > 1:
            return
        if self.over:
            self._show_results_once()
        elif self._defeat_is_due:
            self._show_defeat()
        elif self.viewer != watcher(self.players, self.match.snapshot):
            if self.settled:
                seat = watcher(self.players, self.match.snapshot)
                self.push(Curtain(self, seat, commander_of(self.players, seat, self.kit), self._lift_curtain))
        elif not self.commanding:
            player = self.players[self.view.turn.player]
            if command := self._computer.next_command(player, self.match, dt if self.settled else None):
                self.play(command)
        elif self._computer.thinking:
            self._take_hint(self._computer.hint())
        elif self.settled and self._phase_is_spent() and not self.selection.free:
            self.play(NextPhase())

    def played(self, events: Sequence[Event]) -> None:
        """Called whenever the match has changed."""

    def pause(self) -> Pause:
        return Pause(self)

    def results(self) -> Results:
        return Results(self)

    def rematch(self) -> "Battle":
        return self.restarted(reshuffled(self.match.history.opening, randbelow(SEEDS)))

    def described(self, title: str = "") -> Details:
        finished = self.over or self.knocked_out
        return replace(self.details, title=title, thumbnail=minimap(self.view, self.kit), finished=finished)

    def autosave(self) -> None:
        if self.match.snapshot is not self._saved:
            self._saved = self.match.snapshot
            self.game.unwritten.write(
                self.details.sitting, phrase("stored.battle"), lambda: autosave(self.match, self.described())
            )

    def keep_work(self) -> None:
        self.autosave()

    def leave(self) -> None:
        self.keep_work()

    def restarted(self, opening: View) -> "Battle":
        """A new screen like this one."""
        return type(self)(self.game, Match(opening), self.details)

    def adopt(self, kit: Kit) -> None:
        earlier = self.kit.catalog
        super().adopt(kit)
        if kit.catalog is not earlier:
            self.edit(lambda snapshot: reloaded(snapshot, earlier, kit.catalog))

    def edit(self, change: Callable[[View], View]) -> None:
        """Go on from a changed snapshot, as from a new opening."""
        if (snapshot := change(self.match.snapshot)) is not self.match.snapshot:
            self.match.restore(snapshot)
            self._forget_thoughts(keep_plan=False)
            self.log.note((), self.view, 0)
            self.played(())
            self.jump_to(self.view, self.commanding)

    def on_hint(self) -> None:
        self._computer.ask_hint(self.match)

    def _lift_curtain(self) -> None:
        """Nothing that the last player saw or read stays behind."""
        self._cleared, self.log = watcher(self.players, self.match.snapshot), BattleLog()
        self.game.notices.clear()
        clear_effects()
        self.jump_to(self.view, self.commanding)

    def _take_hint(self, command: Command | None) -> None:
        self.selection.hint = command
        if tile := getattr(command, "unit", None):
            self.selection.unit = self.view.occupants[tile].uid
            self.selection.aiming = isinstance(command, UseSkill)

    def _forget_thoughts(self, keep_plan: bool) -> None:
        self.selection.hint = None
        self._computer.forget(keep_plan and not self.commanding)
