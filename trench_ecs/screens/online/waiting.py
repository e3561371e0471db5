"""A room before a match, and between matches: the seats, and the chat."""

from components import Owner, Phrase
from components.screen import Image
from systems.frontend.interface.fitting import is_small
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import (
    button,
    chooser,
    column,
    dialog,
    icon,
    row,
    space,
    stepped,
    text,
)
from systems.queries.words import phrase, team_name
from trench_ecs.net.client import Client
from trench_ecs.net.replies import Person
from trench_ecs.net.requests import Appoint, Assign, Ready, Sit
from trench_ecs.screens.menus.commanders import CommanderPicker, commander_button
from trench_ecs.screens.online.chat import Chat
from trench_ecs.screens.online.connection import Connection
from trench_ecs.screens.online.inviting import Inviting
from trench_ecs.screens.online.widgets import summary
from trench_ecs.screens.screen import Screen
from trench_ecs.screens.seats import commander_of, remote, seat_title


class WaitingRoom(Inviting, Chat):
    def __init__(self, screen: Screen, connection: Connection, client: Client) -> None:
        super().__init__(screen, client)
        assert client.room
        self._connection, self._room = connection, client.room

    def opened(self) -> None:
        """Enter is for getting ready, until the chat is clicked."""

    def tick(self) -> None:
        self._room = self._client.room or self._room

    @property
    def _me(self) -> Person:
        return self._room.people[self._room.you]

    def build(self) -> Node:
        room, me = self._room, self._me
        seats = column(
            [self._seat(seat) for seat in range(len(room.computers))],
            space(),
            self._watchers(),
            grow=1,
            gap=6,
        )
        chat = self._box(280, 240) if is_small() else self._box(380 if room.commanders else 440, 270)
        buttons = [
            button("online_unready" if me.ready else "ready", refusal=self._unseated()),
            button("online_stand", refusal=self._unseated()),
            button("online_leave"),
            button("back"),
        ]
        return dialog(
            phrase("online.room", code=room.code),
            text("value", summary(room.setup), grow=0),
            self.invitation_row(),
            row(seats, chat, gap=10 if is_small() else 20, align="stretch"),
            text("guide", self._guide()),
            buttons=buttons,
            width=1220 if room.commanders else 1080,
        )

    def on_ready(self) -> None:
        self._client.send(Ready(not self._me.ready))

    on_confirm = on_ready

    def on_sit(self, seat: int) -> None:
        self._client.send(Sit(seat))

    def on_stand(self) -> None:
        self._client.send(Sit())

    def on_seat(self, choice: tuple[int, int]) -> None:
        seat, step = choice
        self._client.send(
            Assign(seat, stepped(["", *self._client.computers], self._room.computers[seat], step))
        )

    def on_commander(self, seat: int) -> None:
        """Anybody may read what another seat's commander brings."""
        room, offered = self._room, self._client.offered

        def appoint(id: str) -> None:
            self._client.send(Appoint(seat, id))

        if offered and room.commanders:
            is_mine = seat == self._me.seat or (bool(room.computers[seat]) and room.you == room.host)
            then = appoint if is_mine and not room.playing else None
            self.screen.push(CommanderPicker(self.screen, *offered, seat, room.commanders[seat], then))

    def on_free(self, seat: int) -> None:
        self._client.send(Assign(seat))

    def _unseated(self) -> Phrase | None:
        return phrase("net.spectator") if self._me.seat is None else None

    def _guide(self) -> Phrase:
        room, me = self._room, self._me
        taken = {one.seat for one in room.people}
        if not self._client.connected:
            return phrase("online.reconnecting")
        if any(not name and seat not in taken for seat, name in enumerate(room.computers)):
            return phrase("online.guide_fill" if room.you == room.host else "online.guide_seats")
        return phrase("online.guide_others" if me.ready or me.seat is None else "online.guide_ready")

    def _seat(self, seat: int) -> Node:
        room, resources = self._room, self.game.resources
        sitter = next((one for one in room.people if one.seat == seat), None)
        team, computer = room.setup.teams[seat], room.computers[seat]
        side = column(
            text("heading", team_name(seat), Owner(seat)),
            team is not None and text("aside", phrase("hud.team", team=team + 1)),
            width=60 if is_small() else 76,
            gap=0,
        )
        sign = 24 if is_small() else 44
        leader = self._leader(seat) if sitter or computer else None
        if sitter:
            face = commander_of([remote(sitter.nickname, sitter.commander)], 0, resources)
            state = "away" if sitter.grace is not None else "ready" if sitter.ready else "not_ready"
            if can_free := state == "away" and room.you == room.host:
                # Its button takes the commander's place.
                leader = None
            holder = [
                row(icon("human", "big_icon"), width=sign, justify="centre")
                if leader
                else node("portrait", Image(face.portrait), Owner(seat), width=44, height=44),
                text("gold" if sitter is self._me else "label", sitter.nickname, grow=1),
                sitter.ready and icon("ok", "big_icon"),
                text("label" if sitter.ready else "aside", phrase(f"online.{state}")),
                can_free and button("online_free", value=seat),
            ]
        else:
            name = seat_title(computer, resources) if computer else phrase("online.empty")
            holder = [
                row(icon("computer" if computer else "human", "big_icon"), width=sign, justify="centre"),
                chooser("seat", name, seat, grow=1) if room.you == room.host else text("body", name, grow=1),
                not computer and button("online_sit", value=seat, width=None if is_small() else 150),
            ]
        return node(
            "well",
            side,
            holder,
            leader,
            flow="row",
            align="centre",
            height=64,
            gap=6 if is_small() else 10,
            padding=(12, 4),
        )

    def _leader(self, seat: int) -> Node | None:
        if not (self._client.offered and self._room.commanders):
            return None
        known = {one.id: one for one in self._client.offered.commanders}
        return commander_button(known.get(self._room.commanders[seat]), seat, None if is_small() else 210)
