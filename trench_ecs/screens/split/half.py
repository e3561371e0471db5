"""One player's half of a split screen: a battle screen that is bound to a seat."""

import math
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from components import Command, Event, Phrase, View
from components.screen import BoardView
from components.theme import KeySet
from systems.frontend.commanders import follow, muster, place_of
from systems.frontend.interface.nodes import Node, node
from systems.queries.words import phrase, team_name
from trench_ecs.match.match import Match
from trench_ecs.screens.battle.battle import Battle
from trench_ecs.screens.battle.board_screen import BoardScreen
from trench_ecs.screens.battle.seats import commander_of
from trench_ecs.screens.screen import Screen
from trench_ecs.screens.split.panels import header, narrow_tray, notes_bar, tool_bar

if TYPE_CHECKING:
    from trench_ecs.screens.split.screen import SplitScreen

KEY_SETS: tuple[KeySet, KeySet] = "left_keys", "right_keys"
NEAR = 0.25
"""In tiles: the other commander runs to where its own half has it, unless it is this close."""


class Half(Battle):
    def __init__(self, split: "SplitScreen", seat: int) -> None:
        self._split, self.seat = split, seat
        self.key_set, self.span = KEY_SETS[seat], (seat / 2, (seat + 1) / 2)
        self._refusal: Phrase | None = None
        self._refusal_seconds = 0.0
        super().__init__(split.game, split.match, split.details)
        self.situation.seat = seat

    @property
    def whole(self) -> Screen:
        return self._split

    @property
    def viewer(self) -> int:
        return self.seat

    @property
    def _other(self) -> "Half":
        return self._split.halves[1 - self.seat]

    def build(self) -> Node:
        view, shown = self.situation.view, self.situation.shown
        assert view and shown
        log = self._log_open and node("column", self.log.build(self.kit), width=230, padding=(4, 4))
        return node(
            "whole_screen",
            header(shown, self.players, self.seat, self.kit),
            tool_bar(self.match, shown, self.seat, self.barred),
            node("row", node("space", BoardView()), log, align="stretch", grow=1, gap=0),
            notes_bar(shown, self.seat),
            narrow_tray(view, self.guide(view), self._refusal, self.barred, self.kit),
        )

    def guide(self, view: View) -> Phrase:
        if self.commanding or view.outcome:
            return super().guide(view)
        return phrase("split.waiting", team=team_name(view.turn.player))

    def headline(self) -> Node | None:
        """No banner interrupts the one who is studying the board."""
        banner = super().headline() if self.commanding else None
        return banner and node("column", banner, padding=(0, 40))

    def messages(self) -> Node:
        """The game's own are shown once, over both halves."""
        return node("centred")

    def watched(self) -> tuple[object, ...]:
        return *super().watched(), self._refusal

    def refuse(self, reason: Phrase) -> None:
        self._refusal, self._refusal_seconds = reason, self.kit.theme.pace.notice / 1000
        self.cues.sounds.append("refusal")

    def send(self, command: Command) -> None:
        self.refuse(self.barred) if self.barred else super().send(command)

    def tick(self, dt: float) -> None:
        self._split.pass_on_sounds(self)
        self._refusal_seconds -= dt
        if self._refusal_seconds <= 0:
            self._refusal = None
        if self.barred or self._split.paused:
            BoardScreen.tick(self, dt)
        else:
            super().tick(dt)
        self._follow_other_commander()

    def played(self, events: Sequence[Event]) -> None:
        other, self._refusal = self._other, None
        other._refusal = None
        other.log.note(events, other.view, len(self.match.history.commands))
        other.present(events, other.view, other.commanding)

    def autosave(self) -> None:
        self._other.autosave() if self.seat else super().autosave()

    def edit(self, change: Callable[[View], View]) -> None:
        """Both halves hear of new content, and the match must change only once."""
        if self.seat:
            super().edit(change)

    def restarted(self, opening: View) -> Battle:
        return type(self._split)(self.game, Match(opening), self.details).halves[self.seat]

    def on_back(self) -> None:
        if self.selection.aiming:
            super().on_back()
        else:
            self._split.open_menu(self)

    def _muster(self) -> None:
        """Each half steers its own commander only."""
        with self.world:
            muster(
                [commander_of(self.players, seat, self.kit) for seat in (0, 1)],
                [not self.seat, bool(self.seat)],
            )

    def _follow_other_commander(self) -> None:
        with self._other.world:
            there = place_of(self._other.seat)
        if math.dist(place_of(self._other.seat), there) > NEAR:
            follow(self._other.seat, *there)
