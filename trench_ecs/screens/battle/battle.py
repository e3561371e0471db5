"""The one battle screen. Its source, layout and add-ons make it a skirmish, a mission or a replay."""

import logging
from collections.abc import Sequence
from functools import partial, reduce
from typing import TypeVar

from components import (
    ChainCut,
    Command,
    Commander,
    EndTurn,
    Event,
    NextPhase,
    Phrase,
    Prefab,
    Redo,
    Resign,
    Undo,
    View,
)
from components.inputs import Action
from systems.frontend.commanders import add_commanders
from systems.frontend.handlers.controls import control_for, controls
from systems.frontend.handlers.orders import aim_in_hand, halt, leave_spent_unit, step_selection, take_aim
from systems.frontend.handlers.posts import step_post
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import stepped
from systems.frontend.planning.standing import is_halfway, is_put_off
from systems.frontend.resources import Resources
from systems.queries.options import ready_units
from systems.queries.turns import allows, is_open
from systems.queries.words import joined, name_of, phrase
from trench_ecs.screens.battle.announcer import Announcer
from trench_ecs.screens.battle.choices import Choice, asking
from trench_ecs.screens.battle.defeat import KnockedOut
from trench_ecs.screens.battle.details import details
from trench_ecs.screens.battle.explaining import Explaining
from trench_ecs.screens.battle.field_memory import FieldMemory
from trench_ecs.screens.battle.forecast import forecast
from trench_ecs.screens.battle.hints import guide_words, idle_words, unchosen_words
from trench_ecs.screens.battle.history.last_turn import LastTurn
from trench_ecs.screens.battle.inspector import inspector
from trench_ecs.screens.battle.log import BattleLog
from trench_ecs.screens.battle.parts import AddOn, Layout, Source
from trench_ecs.screens.battle.pause import Menu, Pause
from trench_ecs.screens.battle.results import Report, Results
from trench_ecs.screens.battle.scene import set_scene
from trench_ecs.screens.battle.speeches import Speeches
from trench_ecs.screens.battle.terms import with_terms
from trench_ecs.screens.menus.manual import Manual
from trench_ecs.screens.menus.settings import SettingsForm
from trench_ecs.screens.screen import Game, Screen, handle_action
from trench_ecs.screens.seats import HUMAN, commander_of, humans_left

log = logging.getLogger(__name__)
Part = TypeVar("Part")


class Battle(Screen):
    def __init__(
        self,
        game: Game,
        source: Source["Battle"],
        layout: Layout["Battle"],
        add_ons: Sequence[AddOn["Battle"]] = (),
    ) -> None:
        self.key_set, self.span = layout.key_set, layout.span
        super().__init__(game, source.lend)
        self.log = BattleLog(self, source)
        add_ons = *add_ons, LastTurn(self, source, layout, self.catch_up), self.log
        add_ons = *add_ons, FieldMemory(self, source)
        self.source, self.layout, self.add_ons = source, layout, add_ons
        self.parts = Explaining(), source, layout, *add_ons
        for part in self.parts:
            part.battle = self
        self.situation.seat, self.cues.outdoors = layout.seat, True
        self.log_open = self._inspecting = self._finished = self._defeat_shown = False
        self._announcer, self.speeches = Announcer(self, self.view), Speeches()
        set_scene(self, self.view, source.details)
        self.catch_up()
        self.place_commanders()
        for part in self.parts:
            part.opened()
        prefabs, find = self.view.rules.prefabs, self.resources.catalog.find
        if lost := [one for id, one in prefabs.items() if not (find(Prefab, id) or find(Commander, id))]:
            game.notify(phrase("notice.stand_in", name=name_of(lost[0]), count=len(lost)), "warning")

    @property
    def whole(self) -> Screen:
        return self.layout.window or self

    @property
    def peers(self) -> list["Battle"]:
        """Every screen that shows this match: itself, or both halves."""
        return [layer for layer in self.whole.layers() if isinstance(layer, Battle)]

    @property
    def view(self) -> View:
        return self.source.view

    @property
    def over(self) -> bool:
        return self.view.outcome is not None or any(part.ends_battle() for part in self.add_ons)

    @property
    def knocked_out(self) -> bool:
        """Whether every human at this screen is out, while others fight on."""
        players = self.source.players
        return HUMAN in players and not self.view.outcome and not humans_left(players, self.view)

    @property
    def barred(self) -> Phrase | None:
        """Why nobody at this screen can give a command just now."""
        if self.source.held_at is not None:
            return phrase("refusal.still_showing")
        if self.source.barred or self.over:
            return self.source.barred or phrase("refusal.match_over")
        return None if self.source.commanding else phrase("refusal.not_your_turn")

    def part(self, kind: type[Part]) -> Part:
        return next(part for part in self.parts if isinstance(part, kind))

    def build(self) -> Node:
        view, shown = self.situation.view, self.situation.shown
        assert view and shown
        return self.layout.build(view, shown)

    def guide(self) -> Phrase:
        """What to do now."""
        usual = guide_words(self.view, self.source.commanding)
        return reduce(lambda words, part: part.guide(words), self.parts, usual)

    def overlays(self) -> list[Node]:
        banner = reduce(lambda banner, part: part.headline(banner), self.parts, self._announcer.banner)
        return [
            *(overlay for part in self.parts for overlay in part.overlays()),
            node("centred", self.settled and not self._inspecting and details(self.view, self.resources)),
            node("centred", self.source.takes_commands and self.settled and forecast(self.view)),
            self.layout.place_banner(banner if len(self.panels) == 1 else None),
            inspector() if self._inspecting else node("centred"),
        ]

    def watched(self) -> tuple[object, ...]:
        return (
            *super().watched(),
            self.selection.post,
            self._announcer.banner,
            self.speeches.current,
            *(part.watched() for part in self.parts),
        )

    def frame(self, dt: float) -> None:
        with self.source.guard():
            super().frame(dt)

    def tick(self, dt: float) -> None:
        if not self.settled:
            self.game.rest.end()
        for part in self.parts:
            part.tick(dt)
        assert self.situation.shown
        self._announcer.tick(dt, self.situation.shown, self.source.viewer)
        if len(self.panels) > 1 or len(self.whole.panels) > 1:
            return
        self.speeches.tick(dt, self.resources)
        if self.source.takes_commands and self.over:
            if self.whole.settled and not (self._finished or self.speeches.pending):
                log.info("the match is over: %s", self.view.outcome)
                for peer in self.peers:
                    peer._finished = True
                self.open_menu()
        elif self.source.takes_commands and self.knocked_out and not self._defeat_shown:
            if self.settled:
                self._defeat_shown = True
                self.push(
                    KnockedOut(self, self.view.turn.round, self._leave_by_menu, self.source.defeat_note)
                )
        else:
            self.source.advance(dt)

    def send(self, command: Command) -> None:
        """A human's command. Going on with units left to use, or with no doctrine chosen, asks first."""
        if any(part.intercepts(command) for part in self.parts) or is_put_off(command):
            return
        view = self.view
        is_last = view.turn.phase == view.ruleset.phases[-1]
        ends_turn = command == EndTurn() or (command == NextPhase() and is_last)
        doubts = [
            ends_turn and idle_words(view),
            isinstance(command, EndTurn | NextPhase) and unchosen_words(view),
        ]
        if words := [one for one in doubts if one]:
            title = phrase("ask.end_turn" if ends_turn else "ask.next_phase")
            self.ask(title, joined("lines", words), partial(self.source.play, command))
        else:
            self.source.play(command)

    def show_played(self, mover: int, events: Sequence[Event], position: int) -> None:
        """Act out a command. `position` is how many commands the history now has."""
        self.selection.aiming = False
        if self.source.players[mover] == HUMAN and self.layout.seat in (None, mover):
            # So that the card shows the next unit, and not the one under the resting pointer.
            self.selection.cursor = None
        self.game.notices = [notice for notice in self.game.notices if notice.icon != "refusal"]
        self.speeches.note(events, position)
        if ChainCut() in events and self is self.peers[0]:
            self.game.notify(phrase("notice.chain_cut"), "warning")
        self.present(events, self.view, self.source.commanding)
        with self.world:
            leave_spent_unit()

    def catch_up(self) -> None:
        """Show the match as it is now, with no animation."""
        self.jump_to(self.view, self.source.commanding)

    def phase_is_spent(self) -> bool:
        by_itself = reduce(
            lambda on, part: part.ends_phases(on), self.parts, self.resources.settings.auto_phase_end
        )
        return by_itself and not allows(self.view, "buy") and not ready_units(self.view)

    def goes_further(self, command: Command) -> bool:
        """A phase that ended by itself is passed over by undo and redo, as is the middle of one order."""
        if not isinstance(command, Undo | Redo) or self.source.why_not(command):
            return False
        with self.world:
            return self.phase_is_spent() or is_halfway(self.view)

    def place_commanders(self) -> None:
        players, seat = self.source.players, self.layout.seat
        steered = [player == HUMAN and seat in (None, index) for index, player in enumerate(players)]
        with self.world:
            add_commanders(
                [commander_of(players, index, self.resources, self.view) for index in range(len(players))],
                steered,
            )

    def open_menu(self) -> None:
        """Show the pause menu or the results, over the whole window."""
        whole = self.whole
        whole.focus.by_pad = self.focus.by_pad
        whole.push(Results(whole, self._report) if self._finished else Pause(whole, self._menu))

    def act(self, action: Action) -> None:
        if not self.layout.presses(action):
            any(handle_action(handler, action) for handler in (*reversed(self.parts), self))

    def refuse(self, reason: Phrase) -> None:
        if not self.layout.shows_refusal(reason):
            super().refuse(reason)

    def adopt(self, resources: Resources) -> None:
        earlier = self.resources.catalog
        super().adopt(resources)
        set_scene(self, self.view, self.source.details)
        self.place_commanders()
        if resources.catalog is not earlier:
            with self.game.telling():
                before, after = (
                    reduce(lambda c, part: part.content(c), self.parts, one)
                    for one in (earlier, resources.catalog)
                )
                self.source.reload(before, after)

    def keep_work(self) -> None:
        for part in self.parts:
            part.keep_work()

    def leave(self) -> None:
        self.keep_work()
        for part in self.parts:
            part.leave()

    def on_back(self) -> None:
        if self.selection.aiming:
            self.selection.aiming = False
        else:
            self.open_menu()

    def on_skill(self) -> None:
        """Where no unit has morale, its key serves for the other skills."""
        if control_for(Action("skill")):
            self.selection.aiming, self.selection.aim = bool(aim_in_hand()) or not self.selection.aiming, ()
        else:
            self.on_power()

    def on_aim(self, aim: tuple[Command, ...]) -> None:
        take_aim(() if aim == aim_in_hand() else aim, self.focus.by_keys)

    def on_power(self) -> None:
        """Aim the next skill or power of the bar that can be used. After the last, none."""
        usable = (found.control for found in controls() if not found.control.refusal)
        aims = [(), *(control.action.value for control in usable if control.action.name == "aim")]
        take_aim(stepped(aims, aim_in_hand(), 1), by_keys=True)

    def on_next_phase(self) -> None:
        """An open turn has no button for this, but its key still goes on."""
        if is_open(self.view) and not (self.barred or self.selection.free):
            self.send(NextPhase())

    def on_next(self) -> None:
        step_selection(1)

    def on_previous(self) -> None:
        step_selection(-1)

    def on_other_tile(self) -> None:
        step_post(1)

    def on_halt(self) -> None:
        halt()

    def on_hear_out(self) -> None:
        self.speeches.skip()

    def on_threats(self) -> None:
        self.selection.threats = not self.selection.threats

    def on_log(self) -> None:
        self.log_open = not self.log_open

    def on_inspector(self) -> None:
        self._inspecting = not self._inspecting

    def _menu(self) -> Menu:
        whole = self.whole

        def resign() -> None:
            whole.pop()
            self.source.play(Resign())

        choices = {
            "resume": Choice(whole.pop),
            "settings": Choice(lambda: whole.push(SettingsForm(whole))),
            "manual": Choice(lambda: whole.push(Manual(whole, self.view.ruleset.id, whole.situation.look))),
            "resign": asking("resign", resign, self.barred),
            "leave": Choice(self.game.leave),
            "quit": Choice(self.game.quit),
        }
        choices = with_terms(choices, whole, self.view)
        return reduce(lambda menu, part: part.menu(menu), self.parts, Menu(phrase("pause.title"), choices))

    def _report(self) -> Report:
        usual = Report(
            self.view, self.source.players, {"look": Choice(self.whole.pop), "leave": Choice(self.game.leave)}
        )
        usual = usual._replace(record=self.source.record)
        return reduce(lambda report, part: part.report(report), self.parts, usual)

    def _leave_by_menu(self) -> None:
        choices = self._menu().choices
        choices["leave"].do() if "leave" in choices else self.open_menu()
