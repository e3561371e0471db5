"""A match in this process: its computer players, its hints, and the curtain between humans under fog."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from secrets import randbelow

from components import Catalog, Command, Event, NextPhase, Phrase, UseExtraSkill, UsePower, UseSkill, View
from systems.frontend.acting.effects import clear_effects
from systems.frontend.interface.nodes import Node
from systems.frontend.interface.widgets import button
from systems.queries.fog import is_foggy
from systems.queries.sides import are_enemies
from systems.queries.words import phrase, team_name, verbatim
from trench_ecs.engine.editing import reloaded, reshuffled
from trench_ecs.match import SEEDS, Match
from trench_ecs.missions.opening import recounted
from trench_ecs.saves.file import Details
from trench_ecs.screens.battle.battle import Battle
from trench_ecs.screens.battle.choices import Choice, asking, inserted
from trench_ecs.screens.battle.computer import Computer
from trench_ecs.screens.battle.curtain import Curtain
from trench_ecs.screens.battle.hints import hint_words
from trench_ecs.screens.battle.history.record import Record
from trench_ecs.screens.battle.history.recorder import SLICE, Recorder
from trench_ecs.screens.battle.parts import Source
from trench_ecs.screens.battle.pause import Menu
from trench_ecs.screens.battle.results import Report
from trench_ecs.screens.menus.saves import LoadList, SaveForm
from trench_ecs.screens.minimap import minimap
from trench_ecs.screens.seats import HUMAN, commander_of, humans_left, watcher

log = logging.getLogger(__name__)


class LocalSource(Source[Battle]):
    def __init__(self, match: Match, details: Details, show_again: Callable[[Match], None]) -> None:
        """`show_again` opens a battle like this one on another match."""
        self.match, self.details, self.players = match, details, details.players
        self._show_again = show_again
        self._cleared = watcher(self.players, match.snapshot)
        """Under fog, the human who last lifted the curtain."""
        self.recorder = Recorder(match, humans_left(self.players, match.snapshot))

    @property
    def viewer(self) -> int:
        if (seat := self.battle.layout.seat) is not None:
            return seat
        wanted, truth = watcher(self.players, self.match.snapshot), self.match.snapshot
        playing = is_foggy(truth) and humans_left(self.players, truth)
        return self._cleared if playing and are_enemies(truth, wanted, self._cleared) else wanted

    @property
    def view(self) -> View:
        return self.match.view(self.viewer)

    @property
    def record(self) -> Record:
        return self.recorder.record(self.viewer)

    def opened(self) -> None:
        self._computer = Computer(self.battle.game)

    def tick(self, dt: float) -> None:
        # A frame that takes no time is the answer to a gesture, or the first, and should not wait.
        self.recorder.catch_up(SLICE if dt else 0)

    def played(self, events: Sequence[Event]) -> None:
        self.recorder.follow(events)

    def hide_from_rivals(self) -> None:
        """Draw the curtain, if a human at this screen must not see what it shows."""
        now = self.match.snapshot
        rivals = any(are_enemies(now, self._cleared, human) for human in humans_left(self.players, now))
        if rivals and is_foggy(now) and not now.outcome:
            self._draw_curtain(self._cleared)

    def why_not(self, command: Command) -> Phrase | None:
        return self.match.why_not(command)

    def play(self, command: Command) -> None:
        if reason := self.match.why_not(command):
            self.battle.refuse(reason)
            return
        log.debug("%s", command)
        mover, happened = self.match.snapshot.turn.player, self.match.play(command, self.battle.run_rules)
        self._forget_thoughts(keep_plan=True)
        for peer in self.battle.peers:
            peer.show_played(
                mover, self.match.events_for(peer.source.viewer), len(self.match.history.commands)
            )
            for part in peer.parts:
                part.played(happened)
        if self.battle.goes_further(command):
            self.play(command)

    def advance(self, dt: float) -> None:
        battle, seat = self.battle, watcher(self.players, self.match.snapshot)
        if battle.layout.seat is None and self.viewer != seat:
            if battle.settled:
                self._draw_curtain(seat)
        elif (player := self.players[self.view.turn.player]) != HUMAN:
            # On a split screen, one half thinks for both.
            if battle is not battle.peers[0]:
                return
            if command := self._computer.next_command(player, self.match, dt if battle.settled else None):
                self.play(command)
        elif self._computer.thinking:
            self.show_hint(self._computer.hint())
        elif self.commanding and battle.settled and battle.phase_is_spent() and not battle.selection.free:
            self.play(NextPhase())

    def reload(self, before: Catalog, after: Catalog) -> None:
        # Both halves of a split screen hear of it, and the match must change only once.
        if self.battle is self.battle.peers[-1]:
            self.edit(recounted(reloaded(self.match.snapshot, before, after)))

    def edit(self, changed: View) -> None:
        """Go on from a changed snapshot, as from a new opening."""
        if changed is not self.match.snapshot:
            self.match.restore(changed)
            self._forget_thoughts(keep_plan=False)
            for peer in self.battle.peers:
                for part in peer.parts:
                    part.played(())
                peer.catch_up()

    def restart(self) -> None:
        self._show_again(Match(self.match.history.opening))

    def go_back_to(self, count: int) -> None:
        """Take back all but so many commands, even in a match that is over. Redo brings them back."""
        history = self.match.history
        again = Match(history.opening)
        for command in history.commands[:count]:
            again.referee(command)
        again.history.undone += [*history.undone, *reversed(history.commands[count:])]
        self.match.restore(again.snapshot, again.history)
        self._forget_thoughts(keep_plan=False)
        self.battle.selection.aiming = False
        for part in self.battle.parts:
            part.played(())
        self.battle.catch_up()
        clear_effects()

    def show_hint(self, command: Command | None) -> None:
        self.battle.selection.hint = command
        if tile := getattr(command, "unit", None):
            self.battle.selection.unit = self.view.occupants[tile].uid
        self.battle.selection.aiming = isinstance(command, UseSkill | UseExtraSkill | UsePower)
        self.battle.selection.aim = (command,) if isinstance(command, UseExtraSkill | UsePower) else ()

    def described(self) -> Details:
        """The details for a save."""
        battle = self.battle
        finished = battle.over or battle.knocked_out
        return replace(
            self.details,
            title="",
            thumbnail=minimap(self.view, battle.resources, look=battle.situation.look),
            finished=finished,
        )

    def guide(self, usual: Phrase) -> Phrase:
        if not self.commanding and (dots := self._computer.dots):
            return phrase("guide.thinking", team=team_name(self.view.turn.player), dots=verbatim("." * dots))
        if self.battle.barred:
            return usual
        if hint := self.battle.selection.hint:
            return hint_words(self.view, hint)
        return phrase("guide.hinting") if self._computer.thinking else usual

    def tools(self, buttons: list[Node]) -> list[Node]:
        return [*buttons[:2], button("hint", refusal=self.battle.barred), *buttons[2:]]

    def watched(self) -> tuple[object, ...]:
        return self.battle.selection.hint, self._computer.dots

    def menu(self, menu: Menu) -> Menu:
        whole = self.battle.whole
        save = Choice(lambda: whole.push(SaveForm(whole, self.match, self.described())))
        load = Choice(lambda: whole.push(LoadList(whole, in_battle=True)))
        choices = inserted(menu.choices, "settings", save=save, load=load)
        return menu._replace(choices=inserted(choices, "resign", restart=asking("restart", self.restart)))

    def report(self, report: Report) -> Report:
        ways = {"rematch": Choice(self._rematch), "replay": Choice(self._replay)}
        return report._replace(view=self.match.snapshot, choices=ways | report.choices, replay=self._replay)

    def on_hint(self) -> None:
        self._computer.ask_hint(self.match)

    def _rematch(self) -> None:
        self._show_again(Match(reshuffled(self.match.history.opening, randbelow(SEEDS))))

    def _replay(self, position: int = 0) -> None:
        with self.battle.game.telling():
            self.battle.game.open.replay(self.match, self.details, position=position)

    def _draw_curtain(self, seat: int) -> None:
        commander = commander_of(self.players, seat, self.battle.resources, self.view)
        self.battle.push(Curtain(self.battle, seat, commander, self._lift_curtain))

    def _lift_curtain(self) -> None:
        """Nothing that the last player saw or read stays behind."""
        self._cleared = watcher(self.players, self.match.snapshot)
        self.battle.game.notices.clear()
        clear_effects()
        self.battle.catch_up()

    def _forget_thoughts(self, keep_plan: bool) -> None:
        self.battle.selection.hint = None
        self._computer.forget(keep_plan and not self.commanding)
