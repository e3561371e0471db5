"""The lobby: a server's rooms, and the ways into one."""

from time import monotonic

from components import Phrase
from components.inputs import Action
from systems.frontend.interface.fitting import rows_that_fit
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import (
    Pages,
    button,
    dialog,
    emblem,
    field,
    line,
    row,
    space,
    text,
    text_field,
)
from systems.queries.words import phrase
from trench_ecs.net.client import Client
from trench_ecs.net.client_parts.ticket_keeper import free_seats
from trench_ecs.net.client_parts.tickets import Ticket
from trench_ecs.net.credentials import as_code
from trench_ecs.net.replies import Listing
from trench_ecs.net.requests import ListRooms
from trench_ecs.screens.copying import clipboard_text
from trench_ecs.screens.online.connection import Connection
from trench_ecs.screens.online.create import RoomForm
from trench_ecs.screens.online.widgets import long_field, sharing, summary, warning
from trench_ecs.screens.screen import Panel, Screen

REFRESH_SECONDS = 2
LINES = 7


class Lobby(Panel):
    def __init__(self, screen: Screen, connection: Connection, client: Client) -> None:
        super().__init__(screen)
        self._connection, self._client = connection, client
        self._pages, self._watch = Pages(LINES), False
        self._asked = float("-inf")
        self.read_tickets()
        here = (code for code, held in reversed(self._tickets.items()) if any(map(self._is_from_here, held)))
        self._code = connection.invited.code if connection.invited else next(here, "")

    def tick(self) -> None:
        if monotonic() - self._asked > REFRESH_SECONDS and not self._client.entering:
            self._asked = monotonic()
            self._client.send(ListRooms())

    def build(self) -> Node:
        rooms = sorted(self._client.rooms or (), key=lambda room: room.code not in self._tickets)
        self._pages.size = rows_that_fit(40, LINES, besides=126)
        lines = [self._line(room) for room in self._pages.of(rooms)]
        empty = phrase("online.wait" if self._client.rooms is None else "online.no_rooms")
        busy = phrase("online.wait") if self._client.entering else None
        barred = busy or (None if self._code.strip() else phrase("online.choose_room"))
        mine = as_code(self._code) in self._tickets
        return dialog(
            phrase("online.lobby"),
            sharing(self._connection.addresses),
            node(
                "well",
                lines or [space(), text("value", empty, grow=0), space()],
                height=self._pages.size * 40 + 16,
                gap=4,
            ),
            self._pages.chooser(),
            row(
                text("body", phrase("online.code")),
                text_field("code", self._code, phrase("online.code_example"), grow=1),
                mine and button("online_rejoin", refusal=barred, width=200),
                button("online_enter", refusal=barred, width=160),
                button("online_watch", refusal=barred, width=160),
            ),
            buttons=[button("online_new", refusal=busy), button("back")],
            width=960,
        )

    def refused(self, reason: Phrase) -> None:
        self.read_tickets()
        top = self.screen.panels[-1]
        if isinstance(top, RoomForm):
            top.trouble = reason
        elif isinstance(top, PasswordForm):
            self.screen.pop()
            self.screen.push(PasswordForm(self, reason))
        elif reason.key == "net.needs_password":
            self.screen.push(PasswordForm(self))
        else:
            self.screen.refuse(reason)

    def enter(self, password: str = "") -> None:
        invited = self._connection.invited
        if not self._code.strip() or self._client.entering:
            return
        if invited and invited.code == as_code(self._code) and not password:
            self._client.accept(invited, self._watch)
        else:
            self._client.join(self._code, password, self._watch)

    def read_tickets(self) -> None:
        """A room is known by its code, as it may have come from another server or address."""
        self._tickets: dict[str, list[Ticket]] = {}
        for ticket in free_seats(self.game.unwritten):
            if not ticket.gone:
                self._tickets.setdefault(ticket.code, []).append(ticket)

    def on_code(self, typed: str) -> None:
        self._code = typed

    def on_paste(self) -> None:
        self.game.open.pasted(clipboard_text(self.screen))

    def on_room(self, code: str) -> None:
        """A second click goes in."""
        if code == self._code:
            self.on_confirm()
        self._code = code

    def on_confirm(self) -> None:
        """To one's own seat, or else to a free one, or else to watch."""
        code = as_code(self._code)
        if code in self._tickets:
            self.on_rejoin()
        elif any(one.code == code and (one.playing or not one.free) for one in self._client.rooms or ()):
            self.on_watch()
        else:
            self.on_enter()

    def on_rejoin(self) -> None:
        if tickets := self._tickets.get(as_code(self._code)):
            self._client.rejoin(*tickets)

    def on_enter(self) -> None:
        self._watch = False
        self.enter()

    def on_entered(self, _: Action) -> None:
        self.on_confirm()

    def on_watch(self) -> None:
        self._watch = True
        self.enter()

    def on_new(self) -> None:
        self.screen.push(RoomForm(self.screen, self._client, bool(self._connection.hosted)))

    def on_page(self, step: int) -> None:
        self._pages.turn(step)

    def on_back(self) -> None:
        if self._connection.hosted:
            self.game.notify(phrase("invite.still_hosting"))
        self.game.open.title()

    def _is_from_here(self, ticket: Ticket) -> bool:
        return ticket.is_from(self._client.identity, self._client.url)

    def _line(self, room: Listing) -> Node:
        seats = len(room.setup.teams)
        state = "playing" if room.playing else "seats"
        if room.empty:
            state = "host_away" if room.free and not room.playing else "empty_room"
        state = "yours" if room.code in self._tickets else state
        return line(
            Action("room", room.code),
            text("label", room.code, width=84),
            text("body", room.host, width=190),
            text("small", summary(room.setup), grow=1),
            room.locked and emblem("button_unlock", 24),
            text("label", phrase(f"online.{state}", taken=seats - room.free, seats=seats), width=130),
            chosen=room.code == as_code(self._code),
            gap=10,
        )


class PasswordForm(Panel):
    def __init__(self, lobby: Lobby, trouble: Phrase | None = None) -> None:
        super().__init__(lobby.screen)
        self._lobby, self._typed, self.trouble = lobby, "", trouble

    def opened(self) -> None:
        self.screen.focus.control = self.screen.focus.editing = Action("password")

    def build(self) -> Node:
        return dialog(
            phrase("online.locked"),
            field(phrase("online.password"), long_field("password", self._typed, "", 352, "secret")),
            warning(self.trouble),
            buttons=[button("online_enter"), button("cancel")],
            width=560,
        )

    def on_password(self, typed: str) -> None:
        self._typed, self.trouble = typed, None

    def on_enter(self) -> None:
        self._lobby.enter(self._typed)

    on_confirm = on_enter

    def on_entered(self, _: Action) -> None:
        self.on_enter()
