"""A board on which a player gives commands, wherever the match is: in this process, or on a server."""

import logging
from collections.abc import Sequence
from functools import partial

from components import Command, EndTurn, Event, NextPhase, Phrase, Redo, Undo, View
from systems.frontend.handlers.orders import is_arranging, step_selection
from systems.frontend.interface.nodes import Node, node
from systems.queries.idle import idle_units
from systems.queries.options import ready_units
from systems.queries.words import phrase, team_name
from trench_ecs.screens.battle.board_screen import BoardScreen
from trench_ecs.screens.battle.defeat import Defeat
from trench_ecs.screens.battle.forecast import forecast
from trench_ecs.screens.battle.rails import staff_buttons
from trench_ecs.screens.battle.seats import HUMAN, humans_left
from trench_ecs.screens.battle.tray import command_tray
from trench_ecs.screens.dialogs import Question
from trench_ecs.screens.parts import button
from trench_ecs.screens.screen import Panel

log = logging.getLogger(__name__)


class CommandScreen(BoardScreen):
    _finished = _defeat_shown = False

    @property
    def view(self) -> View:
        """What the viewer knows of the match now. The picture may be behind it."""
        raise NotImplementedError

    @property
    def commanding(self) -> bool:
        raise NotImplementedError

    def why_not(self, command: Command) -> Phrase | None:
        raise NotImplementedError

    def play(self, command: Command) -> None:
        raise NotImplementedError

    def results(self) -> Panel:
        raise NotImplementedError

    def pause(self) -> Panel:
        raise NotImplementedError

    def helpers(self) -> list[Node]:
        """The buttons that follow undo and redo."""
        return []

    @property
    def barred(self) -> Phrase | None:
        """Why nobody at this screen can give a command just now."""
        if self.over:
            return phrase("refusal.match_over")
        return None if self.commanding else phrase("refusal.not_your_turn")

    @property
    def over(self) -> bool:
        return self.view.outcome is not None

    @property
    def knocked_out(self) -> bool:
        """Whether every human at this screen is out, while others fight on."""
        return HUMAN in self.players and not self.view.outcome and not humans_left(self.players, self.view)

    def go_to_title(self) -> None:
        self.game.leave()

    def tray(self, view: View) -> Node:
        return command_tray(view, self.guide(view), self.barred, self.kit)

    def guide(self, view: View) -> Phrase:
        if view.outcome:
            return phrase("guide.over")
        if not self.commanding:
            return phrase("guide.waiting", team=team_name(view.turn.player))
        if self.selection.aiming:
            return phrase("guide.aiming")
        if is_arranging() and view.army(view.turn.player):
            return phrase("guide.arranging" if self.selection.unit else "guide.buy_and_merge")
        stuck = view.turn.phase != "buy" and not self.situation.ready
        return phrase("guide.nobody_ready" if stuck else f"guide.{view.turn.phase}")

    def tools(self) -> list[Node]:
        barred = self.barred
        return [
            button("undo", command=Undo(), refusal=barred or self.why_not(Undo())),
            button("redo", command=Redo(), refusal=barred or self.why_not(Redo())),
            *self.helpers(),
            *staff_buttons(self.view, barred),
        ]

    def overlays(self) -> list[Node]:
        return [node("centred", self.settled and forecast(self.view)), *super().overlays()]

    def send(self, command: Command) -> None:
        """A human's command. Ending a turn that has units left to use asks first."""
        view = self.view
        ends_turn = command == EndTurn() or (
            command == NextPhase() and view.turn.phase == view.ruleset.phases[-1]
        )
        if ends_turn and (idle := idle_units(view)):
            detail = phrase("ask.idle_units", count=len(idle))
            self.push(Question(self, phrase("ask.end_turn"), detail, partial(self.play, command)))
        else:
            self.play(command)

    def ends_phases_itself(self) -> bool:
        return self.kit.settings.auto_phase_end

    def on_back(self) -> None:
        if self.selection.aiming:
            self.selection.aiming = False
        else:
            self.push(self.results() if self._finished else self.pause())

    def on_skill(self) -> None:
        self.selection.aiming = not self.selection.aiming and self.view.turn.phase == "attack"

    def on_next(self) -> None:
        step_selection(1)

    def on_previous(self) -> None:
        step_selection(-1)

    def _show_played(self, mover: int, events: Sequence[Event], position: int) -> None:
        """`position` is how many commands the history now has."""
        self.selection.aiming = False
        if self.players[mover] == HUMAN:
            # So that the card shows the next unit, and not the one under the resting pointer.
            self.selection.cursor = None
        self.game.notices = [notice for notice in self.game.notices if notice.icon != "refusal"]
        self.log.note(events, self.view, position)
        self.present(events, self.view, self.commanding)

    def _show_results_once(self) -> None:
        if self.settled and not self._finished:
            self._finished = True
            log.info("the match is over: %s", self.view.outcome)
            self.push(self.results())

    @property
    def _defeat_is_due(self) -> bool:
        return self.knocked_out and not self._defeat_shown

    def _show_defeat(self) -> None:
        if self.settled:
            self._defeat_shown = True
            self.push(Defeat(self, self.view.turn.round, self.go_to_title))

    def _phase_is_spent(self) -> bool:
        view = self.view
        return self.ends_phases_itself() and view.turn.phase != "buy" and not ready_units(view)

    def _goes_further(self, command: Command) -> bool:
        """A phase that ended by itself is passed over, by undo and by redo."""
        return isinstance(command, Undo | Redo) and self._phase_is_spent() and not self.why_not(command)
