"""A match on a server: commands go out through the client, and views come back."""

import math
from collections.abc import Callable
from contextlib import AbstractContextManager

from components import Command, EndTurn, NextPhase, Phrase, Redo, Turn, Undo, View
from systems.frontend.commanders import follow, place_of
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import emblem, text
from systems.frontend.resources import Resources
from systems.queries.refusals import why_not
from systems.queries.words import joined, phrase, verbatim
from trench_ecs.net.client import Change, Client, News
from trench_ecs.net.paces import is_slow
from trench_ecs.net.replies import Done, Error, Left, RoomState, Walked
from trench_ecs.net.requests import MoveCommander, Ready
from trench_ecs.screens.battle.battle import Battle
from trench_ecs.screens.battle.choices import Choice, asking, inserted
from trench_ecs.screens.battle.history.record import Record
from trench_ecs.screens.battle.parts import Source
from trench_ecs.screens.battle.pause import Menu
from trench_ecs.screens.battle.results import Report
from trench_ecs.screens.battle.whole_layout import WholeLayout
from trench_ecs.screens.online.add_ons import online_add_ons
from trench_ecs.screens.online.catching_up import CatchingUp
from trench_ecs.screens.online.connection import Connection
from trench_ecs.screens.online.guarding import guarding
from trench_ecs.screens.online.inviting import with_invitation
from trench_ecs.screens.online.lending import lender, room_details
from trench_ecs.screens.online.listener import Listener
from trench_ecs.screens.online.replays import Replays
from trench_ecs.screens.screen import Game, Question
from trench_ecs.screens.seats import HUMAN, person_or_team, remote

WALK_SECONDS, WALK_TILES = 0.15, 0.1
"""The commander's place is sent no more often than this, and only after it has come so far."""


def show_online_battle(
    game: Game, connection: Connection, client: Client, go_to_lobby: Callable[[], None]
) -> None:
    source = RemoteSource(connection, client, go_to_lobby)
    source.details = room_details(client, game.resources)
    add_ons = *online_add_ons(game, client), Replays(connection, client, go_to_lobby), source.catching_up
    game.show(Battle(game, source, WholeLayout(), add_ons))


class RemoteSource(Source[Battle]):
    def __init__(self, connection: Connection, client: Client, go_to_lobby: Callable[[], None]) -> None:
        assert client.room and client.view
        self.connection, self.client, self.room, self._view = connection, client, client.room, client.view
        self._seat, self._number, self._go_to_lobby = client.seat, client.match, go_to_lobby
        if self._seat not in range(len(self._view.players)):
            self._seat = None
        self.players = self._players()
        self._lend = lender(client)
        self._last: Command | None = None
        self._last_ended: Turn | None = None
        self._passed: View | None = None
        self.catching_up = CatchingUp(client)

    def opened(self) -> None:
        self.connection.holder, self.connection.watched = self.battle, (self.room.code, self._number)
        self.battle.situation.seat = self._seat
        with self.battle.world:
            self._told_place, self._told_ago = place_of(self._seat or 0), 0.0
            for walked in self.client.figures.values():
                self._take(walked)

    @property
    def view(self) -> View:
        return self._view

    @property
    def record(self) -> Record:
        return self.catching_up.witness.record

    @property
    def barred(self) -> Phrase | None:
        return self.offline or (phrase("net.spectator") if self._seat is None else None)

    def intercepts(self, command: Command) -> bool:
        """What is clicked while a phase is ending was meant for that phase."""
        # The next phase's view can come before the answer, and what is sent for that view counts.
        is_ending = any(isinstance(one.command, NextPhase | EndTurn) for one in self.client.pending.values())
        return is_ending and self._view.turn == self._last_ended

    def guide(self, usual: Phrase) -> Phrase:
        blind = self._seat is None and self._view.seen == frozenset()
        if usual.key == "guide.waiting":
            usual = phrase(usual.key, team=person_or_team(self.players, self.battle.view.turn.player))
        return self.offline or (phrase("online.blind") if blind else usual)

    def headline(self, banner: Node | None) -> Node | None:
        if self.offline:
            return node("notice", emblem("button_host_game", 24), text("label", self.offline))
        return banner

    def watched(self) -> tuple[object, ...]:
        return (self.offline,)

    def tick(self, dt: float) -> None:
        for news in self.connection.news(self.battle):
            self._take(news)
        if self.connection.holder is self.battle:
            self._tell_place(dt)

    def advance(self, dt: float) -> None:
        if self.connection.holder is self.battle and self._is_free_to_pass() and self.battle.phase_is_spent():
            self._passed = self._view
            self.play(NextPhase())

    def menu(self, menu: Menu) -> Menu:
        """It pauses nothing."""
        leave, offline = self.client.leave, self.offline
        give_up = Choice(leave, offline) if self._seat is None else asking("give_up", leave, offline)
        if give_up.question and self.defeat_note:
            title, detail = give_up.question
            give_up = give_up._replace(question=(title, joined("lines", [detail, phrase("replay.forgone")])))
        choices = inserted(menu.choices, "leave", online_give_up=give_up)
        about = phrase("online.menu_hosted" if self.connection.hosted else "online.menu_about")
        title, note = phrase("online.room", code=self.room.code), text("faded", about)
        return with_invitation(Menu(title, choices, None, note, width=440), self.battle, self.connection)

    def report(self, report: Report) -> Report:
        def rematch() -> None:
            self.client.send(Ready())
            self._go_to_lobby()

        def leave() -> None:
            # In a slow room the others may ask for a rematch days later.
            if not is_slow(self.room.setup.clock):
                self.client.leave()
            self.battle.game.open.title()

        eager = ", ".join(one.nickname for one in self.room.people if one.ready)
        choices = {} if self.client.seat is None else {"rematch": Choice(rematch, self.offline)}
        choices |= {"online_room": Choice(self._go_to_lobby), **report.choices}
        choices["leave"] = Choice(leave)
        notes = [phrase("online.wants_rematch", names=verbatim(eager))] if eager else []
        return report._replace(choices=choices, notes=[*notes, *filter(None, [self.offline])])

    def guard(self) -> AbstractContextManager[None]:
        return guarding(self.connection, self.battle)

    def leave(self) -> None:
        self.connection.release(self.battle)

    def _take(self, news: News) -> None:
        match news:
            case Change() if self.client.match != self._number:
                show_online_battle(self.battle.game, self.connection, self.client, self._go_to_lobby)
                return
            case Change():
                self._change(news)
            case Done() if self._last and not self.client.pending and self.battle.goes_further(self._last):
                self.play(self._last)
            case RoomState():
                self.room = news
                if news.playing and not self.battle.over and self.players != self._players():
                    self.players = self._players()
                    self.battle.place_commanders()
            case Walked(seat, x, y):
                if seat < len(self.players) and x < self._view.board.width and y < self._view.board.height:
                    follow(seat, x, y)
                return
            case Error(reason):
                self.battle.refuse(reason)
            case Left():
                self._go_to_lobby()
                return
        for part in self.battle.add_ons:
            if isinstance(part, Listener):
                part.heard(news)
        self.battle.refresh()

    def _change(self, change: Change) -> None:
        battle, before, self._view = self.battle, self._view, change.view
        # The clock has ended the turn that a question was about.
        if before.turn.player == self._seat != self._view.turn.player and isinstance(
            battle.panels[-1], Question
        ):
            battle.pop()
        if change.events is None:
            self.catching_up.resume(before, change.view)
        else:
            self.catching_up.take(change)
        if self.held_at is not None:
            return
        if change.events is None:
            battle.catch_up()
        else:
            battle.show_played(before.turn.player, change.events, self.position)

    @property
    def viewer(self) -> int:
        return self._view.turn.player if self._seat is None else self._seat

    @property
    def offline(self) -> Phrase | None:
        return phrase("online.reconnecting") if self.client.entering else None

    def why_not(self, command: Command) -> Phrase | None:
        """The server has the last word. This spares the wait for it."""
        possible = {Undo: self.client.undo, Redo: self.client.redo}.get(type(command), True)
        spent = None if possible else phrase(f"refusal.nothing_to_{command.do}")
        return self.battle.barred or spent or why_not(self._view, command)

    def play(self, command: Command) -> None:
        if reason := self.why_not(command):
            self.battle.refuse(reason)
        else:
            self._last = command
            if isinstance(command, NextPhase | EndTurn):
                self._last_ended = self._view.turn
            self.client.play(command)

    def _is_free_to_pass(self) -> bool:
        """Only once from each view, or a refusal would be asked for again and again."""
        return self.battle.settled and not (
            self.battle.barred or self.client.pending or self._passed is self._view
        )

    def _tell_place(self, dt: float) -> None:
        self._told_ago += dt
        if self._seat is not None and self._told_ago >= WALK_SECONDS and not self.offline:
            place = place_of(self._seat)
            if math.dist(place, self._told_place) >= WALK_TILES:
                self._told_place, self._told_ago = place, 0
                self.client.send(MoveCommander(*place))

    def _players(self) -> tuple[str, ...]:
        """After a match, the room may have more seats than it had, or fewer."""
        seats = len(self._view.players)
        computers = (*self.room.computers, *[""] * seats)[:seats]
        people = {one.seat: remote(one.nickname, one.commander) for one in self.room.people}
        return tuple(
            HUMAN if seat == self._seat else computer or people.get(seat) or remote("–", "")
            for seat, computer in enumerate(computers)
        )

    def lend(self, own: Resources) -> Resources:
        return self._lend(own)
