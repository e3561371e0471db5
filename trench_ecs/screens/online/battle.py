"""A battle whose match is on a server: commands go out through the client, and views come back."""

import math

from components import Command, EndTurn, NextPhase, Owner, Phrase, Redo, Undo, View
from systems.frontend.commanders import follow, place_of
from systems.frontend.interface.nodes import Node, node
from systems.queries.refusals import why_not
from systems.queries.words import phrase, verbatim
from trench_ecs.match.match import Match
from trench_ecs.net.client import Change, Client, News
from trench_ecs.net.replies import Done, Error, Left, Person, RoomState, Said, Walked
from trench_ecs.net.requests import Assign, Walk
from trench_ecs.net.room import STAND_IN
from trench_ecs.screens.battle.command_screen import CommandScreen
from trench_ecs.screens.battle.seats import HUMAN, remote
from trench_ecs.screens.dialogs import Question
from trench_ecs.screens.game import Game
from trench_ecs.screens.online.chat import Chat, spoken
from trench_ecs.screens.online.panels import OnlineMenu, OnlineResults
from trench_ecs.screens.online.visit import Visit
from trench_ecs.screens.online.widgets import as_clock
from trench_ecs.screens.parts import button, column, emblem, row, text
from trench_ecs.screens.screen import Panel

WALK_SECONDS, WALK_TILES = 0.15, 0.1
"""The commander's place is sent no more often than this, and only after it has come so far."""
HURRY = 10
"""The seconds from which the clock is red."""


class OnlineBattle(CommandScreen):
    def __init__(self, game: Game, visit: Visit, client: Client) -> None:
        assert client.room
        assert client.view
        self.visit, self.client, self.room, self._view = visit, client, client.room, client.view
        self._seat, self._number = client.seat, client.match
        visit.holder, visit.watched = self, (client.room.code, client.match)
        self._position, self._unread = 0, 0
        self._last: Command | None = None
        self._passed: View | None = None
        super().__init__(game, self._view, self._players())
        self.situation.seat = self._seat
        self.jump_to(self._view, self.commanding)
        with self.world:
            self._told_place, self._told_ago = place_of(self._seat or 0), 0.0
            for walked in client.figures.values():
                self._take(walked)

    @property
    def view(self) -> View:
        return self._view

    @property
    def match(self) -> Match:
        """As far as this player knows it, to be looked at only."""
        return Match(self._view)

    @property
    def viewer(self) -> int:
        return self._view.turn.player if self._seat is None else self._seat

    @property
    def commanding(self) -> bool:
        return self._view.turn.player == self._seat

    @property
    def offline(self) -> Phrase | None:
        return phrase("online.reconnecting") if self.client.entering else None

    @property
    def barred(self) -> Phrase | None:
        return self.offline or (phrase("net.spectator") if self._seat is None else super().barred)

    def why_not(self, command: Command) -> Phrase | None:
        """The server has the last word. This spares the wait for it."""
        possible = {Undo: self.client.undo, Redo: self.client.redo}.get(type(command), True)
        spent = None if possible else phrase(f"refusal.nothing_to_{command.do}")
        return self.barred or spent or why_not(self._view, command)

    def send(self, command: Command) -> None:
        """What is clicked while a phase is ending was meant for that phase."""
        if not any(isinstance(play.command, NextPhase | EndTurn) for play in self.client.pending.values()):
            super().send(command)

    def play(self, command: Command) -> None:
        if reason := self.why_not(command):
            self.refuse(reason)
        else:
            self._last = command
            self.client.play(command)

    def results(self) -> Panel:
        return OnlineResults(self)

    def pause(self) -> Panel:
        return OnlineMenu(self)

    def helpers(self) -> list[Node]:
        return [button("online_chat", bool(self._unread) and node("badge_lit", text("tiny", self._unread)))]

    def guide(self, view: View) -> Phrase:
        blind = self._seat is None and view.seen is not None
        return self.offline or (phrase("online.blind") if blind else super().guide(view))

    def notes(self, view: View) -> list[Node]:
        return [*map(self._absence, self._absent()[:1]), *super().notes(view)]

    def headline(self) -> Node | None:
        left, sign = self._clock(), None
        if self.offline:
            sign = node("notice", emblem("button_host_game", 24), text("label", self.offline))
        elif left is not None:
            digits = text("harm" if left <= HURRY else "label", as_clock(left))
            sign = node("notice", emblem("button_end_turn"), digits, padding=(10, 3), gap=6)
        return column(sign, super().headline(), align="centre", gap=4)

    def watched(self) -> tuple[object, ...]:
        graces = (math.ceil(self.client.remaining(one.grace or 0)) for one in self._absent())
        return *super().watched(), self.offline, self._clock(), *graces

    def tick(self, dt: float) -> None:
        for news in self.visit.news(self):
            self._take(news)
        super().tick(dt)
        if self.visit.holder is not self:
            return
        self._tell_place(dt)
        if len(self.panels) > 1:
            return
        if self.over:
            self._show_results_once()
        elif self._defeat_is_due:
            self._show_defeat()
        elif self._is_free_to_pass() and self._phase_is_spent():
            self._passed = self._view
            self.play(NextPhase())

    def go_to_title(self) -> None:
        self.visit.end(self, super().go_to_title)

    def go_to_foyer(self) -> None:
        from trench_ecs.screens.online.foyer import Foyer

        self.game.show(Foyer(self.game, self.visit))

    def leave(self) -> None:
        self.visit.release(self)

    def on_chat(self) -> None:
        self._unread = 0
        self.push(Chat(self, self.client))

    def on_hand_over(self, seat: int) -> None:
        self.client.send(Assign(seat, STAND_IN))

    def _take(self, news: News) -> None:
        match news:
            case Change() if self.client.match != self._number:
                self.game.show(OnlineBattle(self.game, self.visit, self.client))
            case Change():
                self._change(news)
            case Done() if self._last and not self.client.pending and self._goes_further(self._last):
                self.play(self._last)
            case RoomState():
                self.room = news
                if news.playing and not self.over and self.players != self._players():
                    self.players = self._players()
                    self._muster()
            case Said() if not (isinstance(self.panels[-1], Chat) or news.earlier):
                self._unread += 1
                self.game.notify(spoken(news), "human")
            case Walked(seat, x, y):
                if seat < len(self.players) and x < self._view.board.width and y < self._view.board.height:
                    follow(seat, x, y)
                return
            case Error(reason):
                self.refuse(reason)
            case Left():
                self.go_to_foyer()
        self.refresh()

    def _change(self, change: Change) -> None:
        mover, self._view = self._view.turn.player, change.view
        self._position += -1 if change.undone else 1
        if change.events is None:
            self.jump_to(self._view, self.commanding)
        else:
            self._show_played(mover, change.events, self._position)
        # The clock has ended the turn that a question was about.
        if mover == self._seat != self._view.turn.player and isinstance(self.panels[-1], Question):
            self.pop()

    def _is_free_to_pass(self) -> bool:
        """Only once from each view, or a refusal would be asked for again and again."""
        return self.settled and not (self.barred or self.client.pending or self._passed is self._view)

    def _tell_place(self, dt: float) -> None:
        self._told_ago += dt
        if self._seat is not None and self._told_ago >= WALK_SECONDS and not self.offline:
            place = place_of(self._seat)
            if math.dist(place, self._told_place) >= WALK_TILES:
                self._told_place, self._told_ago = place, 0
                self.client.send(Walk(*place))

    def _players(self) -> tuple[str, ...]:
        people = {one.seat: remote(one.nickname, one.commander) for one in self.room.people}
        return tuple(
            HUMAN if seat == self._seat else computer or people.get(seat) or remote("–", "")
            for seat, computer in enumerate(self.room.computers)
        )

    def _clock(self) -> int | None:
        return None if self.room.clock is None else math.ceil(self.client.remaining(self.room.clock))

    def _absent(self) -> list[Person]:
        """Those who have dropped and have no stand-in yet."""
        seated = ((one, one.seat) for one in self.room.people if one.seat is not None and self.room.playing)
        return [one for one, seat in seated if one.grace is not None and not self.room.computers[seat]]

    def _absence(self, person: Person) -> Node:
        left = self.client.remaining(person.grace or 0)
        wait = phrase("net.spectator") if self._seat is None else phrase("net.grace") if left else None
        return node(
            "well",
            text("small", verbatim(person.nickname), Owner(person.seat or 0)),
            row(text("aside", phrase("online.away"), grow=1), bool(left) and text("small", as_clock(left))),
            button("online_hand_over", value=person.seat, refusal=wait, height=34),
            padding=(8, 6),
            gap=2,
        )
