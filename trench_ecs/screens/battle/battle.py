"""The battle: carries commands from the screen to the match, and events and views back."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from secrets import randbelow

from components import Command, EndTurn, Event, NextPhase, Phrase, Redo, Undo, UseSkill, View
from systems.frontend.acting.effects import clear_effects
from systems.frontend.handlers.orders import is_arranging, step_selection
from systems.frontend.interface.nodes import Node, node
from systems.frontend.kit import Kit
from systems.queries.fog import is_foggy
from systems.queries.idle import idle_units
from systems.queries.options import ready_units
from systems.queries.sides import are_enemies
from systems.queries.words import phrase, team_name
from trench_ecs.match.editing import reloaded, reshuffled
from trench_ecs.match.match import SEEDS, Match
from trench_ecs.saves.file import Details
from trench_ecs.saves.shelf import autosave
from trench_ecs.screens.battle.board_screen import BoardScreen
from trench_ecs.screens.battle.computer import Computer
from trench_ecs.screens.battle.curtain import Curtain
from trench_ecs.screens.battle.forecast import forecast
from trench_ecs.screens.battle.hints import hint_words
from trench_ecs.screens.battle.log import BattleLog
from trench_ecs.screens.battle.pause import Pause
from trench_ecs.screens.battle.rails import staff_buttons
from trench_ecs.screens.battle.results import Results
from trench_ecs.screens.battle.seats import HUMAN, commander_of, seated, watcher
from trench_ecs.screens.battle.tray import command_tray
from trench_ecs.screens.dialogs import Question
from trench_ecs.screens.game import Game
from trench_ecs.screens.minimap import minimap
from trench_ecs.screens.parts import button

log = logging.getLogger(__name__)


class Battle(BoardScreen):
    def __init__(self, game: Game, match: Match, details: Details) -> None:
        self.match, self.details = match, replace(details, players=seated(details.players, match))
        self._cleared = watcher(self.details.players, match.snapshot)
        """Under fog, the human who last lifted the curtain."""
        super().__init__(game, self.view, self.details.players)
        self._computer = Computer(game)
        self._saved = match.snapshot
        self._finished = False
        self.jump_to(self.view, self.commanding)

    @property
    def viewer(self) -> int:
        wanted, truth = watcher(self.details.players, self.match.snapshot), self.match.snapshot
        waits = (
            is_foggy(truth) and HUMAN in self.details.players and are_enemies(truth, wanted, self._cleared)
        )
        return self._cleared if waits else wanted

    @property
    def view(self) -> View:
        return self.match.view(self.viewer)

    @property
    def commanding(self) -> bool:
        player = self.match.snapshot.turn.player
        return self.players[player] == HUMAN and self.viewer == player

    @property
    def barred(self) -> Phrase | None:
        """Why nobody at this screen can give a command just now."""
        if self.over:
            return phrase("refusal.match_over")
        return None if self.commanding else phrase("refusal.not_your_turn")

    @property
    def over(self) -> bool:
        return self.view.outcome is not None

    def tray(self, view: View) -> Node:
        return command_tray(view, self.guide(view), self.barred, self.kit)

    def guide(self, view: View) -> Phrase:
        if view.outcome:
            return phrase("guide.over")
        if not self.commanding:
            return phrase("guide.waiting", team=team_name(view.turn.player))
        if self.selection.hint:
            return hint_words(view, self.selection.hint)
        if self._computer.thinking:
            return phrase("guide.hinting")
        if self.selection.aiming:
            return phrase("guide.aiming")
        if is_arranging() and view.army(view.turn.player):
            return phrase("guide.arranging" if self.selection.unit else "guide.buy_and_merge")
        stuck = view.turn.phase != "buy" and not self.situation.ready
        return phrase("guide.nobody_ready" if stuck else f"guide.{view.turn.phase}")

    def tools(self) -> list[Node]:
        barred = self.barred
        return [
            button("undo", command=Undo(), refusal=barred or self.match.why_not(Undo())),
            button("redo", command=Redo(), refusal=barred or self.match.why_not(Redo())),
            button("hint", refusal=barred),
            *staff_buttons(self.view, barred),
        ]

    def overlays(self) -> list[Node]:
        return [node("centred", self.settled and forecast(self.view)), *super().overlays()]

    def watched(self) -> tuple[object, ...]:
        return *super().watched(), self.selection.hint

    def send(self, command: Command) -> None:
        """A human's command. Ending a turn that has units left to use asks first."""
        view = self.view
        ends_turn = command == EndTurn() or (
            command == NextPhase() and view.turn.phase == view.ruleset.phases[-1]
        )
        if ends_turn and (idle := idle_units(view)):
            detail = phrase("ask.idle_units", count=len(idle))
            self.push(Question(self, phrase("ask.end_turn"), detail, partial(self.play, command)))
            return
        self.play(command)
        # A phase that ended by itself is passed over in both directions.
        while isinstance(command, Undo | Redo) and self._phase_is_spent() and not self.match.why_not(command):
            self.play(command)

    def play(self, command: Command) -> None:
        if reason := self.match.why_not(command):
            self.refuse(reason)
            return
        log.debug("%s", command)
        mover = self.match.snapshot.turn.player
        happened = self.match.apply(command)
        events = self.match.events_for(self.viewer)
        self.selection.aiming = False
        if self.players[mover] == HUMAN:
            # So that the card shows the next unit, and not the one under the resting pointer.
            self.selection.cursor = None
        self.game.notices = [notice for notice in self.game.notices if notice.icon != "refusal"]
        self._forget_thoughts(keep_plan=True)
        self.log.note(events, self.view, len(self.match.history.commands))
        self.present(events, self.view, self.commanding)
        self.played(happened)
        if self.match.snapshot.turn.player != mover or self.view.outcome:
            self.autosave()

    def tick(self, dt: float) -> None:
        super().tick(dt)
        if len(self.panels) > 1:
            return
        if self.over:
            if self.settled and not self._finished:
                self._finished = True
                log.info("the match is over: %s", self.view.outcome)
                self.push(self.results())
        elif self.viewer != watcher(self.players, self.match.snapshot):
            if self.settled:
                seat = self.view.turn.player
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

    def ends_phases_itself(self) -> bool:
        return self.kit.settings.auto_phase_end

    def results(self) -> Results:
        return Results(self)

    def rematch(self) -> "Battle":
        return self.restarted(reshuffled(self.match.history.opening, randbelow(SEEDS)))

    def described(self, title: str = "") -> Details:
        return replace(self.details, title=title, thumbnail=minimap(self.view, self.kit))

    def autosave(self) -> None:
        if self.match.snapshot is not self._saved:
            with self.game.telling():
                autosave(self.match, self.described())
                self._saved = self.match.snapshot

    def leave(self) -> None:
        self.autosave()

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

    def on_back(self) -> None:
        if self.selection.aiming:
            self.selection.aiming = False
        else:
            self.push(self.results() if self._finished else Pause(self))

    def on_skill(self) -> None:
        self.selection.aiming = not self.selection.aiming and self.view.turn.phase == "attack"

    def on_next(self) -> None:
        step_selection(1)

    def on_previous(self) -> None:
        step_selection(-1)

    def on_hint(self) -> None:
        self._computer.ask_hint(self.match)

    def _lift_curtain(self) -> None:
        """Nothing that the last player saw or read stays behind."""
        self._cleared, self.log = self.match.snapshot.turn.player, BattleLog()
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

    def _phase_is_spent(self) -> bool:
        view = self.view
        return self.ends_phases_itself() and view.turn.phase != "buy" and not ready_units(view)
