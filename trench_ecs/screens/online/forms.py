"""Before there is a connection: where to join, or on which port to host."""

from contextlib import suppress
from functools import partial

from components import Phrase
from components.inputs import Action
from systems.frontend.interface.nodes import Node
from systems.frontend.interface.widgets import button, dialog, field, text, text_field
from systems.queries.words import phrase, verbatim
from trench_ecs.net.addresses import as_typed, as_url, own_addresses, reach_of, url_of, widest_reach
from trench_ecs.net.client_parts.invitations import Invitation, as_line, is_invitation, read_invitation
from trench_ecs.net.client_parts.ticket_keeper import free_seats
from trench_ecs.net.client_parts.tickets import Ticket, keep_address, read_wallet
from trench_ecs.net.hosting import hosted_port
from trench_ecs.net.limits import LONGEST_NICKNAME, PORT
from trench_ecs.net.protocol import Refused
from trench_ecs.screens.copying import clipboard_text
from trench_ecs.screens.online.connection import Connection, guest_name
from trench_ecs.screens.online.lobby_screen import LobbyScreen
from trench_ecs.screens.online.own_server import own_server, start_hosting, stop_hosting, what_stopping_costs
from trench_ecs.screens.online.widgets import long_field, reach_table, warning
from trench_ecs.screens.screen import Game, Panel, Screen

WIDTH, FIELD = 720, 512
LONGEST_TYPED = 200
"""What the field for an address holds."""
PORTS = range(1, 2**16)


def open_seat(game: Game, ticket: Ticket) -> None:
    """If the room is on the game's own server, that is started."""
    if port := hosted_port(ticket):
        hosted = own_server(game) or start_hosting(game, read_wallet(game.unwritten).port or port)
        connection = Connection(game, hosted, HostForm, ticket)
    else:
        way = Invitation(ticket.urls, ticket.code, ticket.server)
        connection = Connection(game, way, partial(JoinForm, failed=way), ticket)
    game.show(LobbyScreen(game, connection))


def accept(game: Game, invitation: Invitation) -> None:
    """The game's own invitation leads to its own server, which it may have to start."""
    seats = free_seats(game.unwritten, invitation.code)
    if own := next((one for one in seats if one.hosted and one.server == invitation.server), None):
        open_seat(game, own)
    else:
        game.show(LobbyScreen(game, Connection(game, invitation, partial(JoinForm, failed=invitation))))


class _Form(Panel):
    def __init__(self, screen: Screen, trouble: Phrase | None, typed: str) -> None:
        super().__init__(screen)
        self._trouble, self._typed = trouble, typed

    def on_nickname(self, typed: str) -> None:
        self.game.change_settings(nickname=typed[:LONGEST_NICKNAME])

    def on_address(self, typed: str) -> None:
        self._typed, self._trouble = typed, None

    def on_entered(self, field: Action) -> None:
        if field.name == "address":
            self.on_confirm()

    def on_confirm(self) -> None:
        try:
            self._go()
        except Refused as refusal:
            self._trouble = refusal.reason

    def _go(self) -> None:
        raise NotImplementedError

    def _nickname(self) -> Node:
        name = text_field("nickname", self.game.resources.settings.nickname, guest_name(self.game), grow=1)
        return field(phrase("profile.nickname"), name)


class JoinForm(_Form):
    """An address is dialled when it is confirmed, and an invitation as soon as it is whole."""

    def __init__(
        self, screen: Screen, trouble: Phrase | None = None, failed: Invitation | None = None
    ) -> None:
        super().__init__(screen, trouble, read_wallet(screen.game.unwritten).address)
        self._failed = failed
        with suppress(Refused):
            self._typed = as_line(failed) if failed else self._typed

    def opened(self) -> None:
        if not self._typed:
            self.screen.focus.control = self.screen.focus.editing = Action("address")

    def build(self) -> Node:
        entry = long_field("address", self._typed, phrase("online.join_example"), FIELD)
        return dialog(
            phrase("online.join_title"),
            self._nickname(),
            field(phrase("online.join_field"), entry),
            warning(self._trouble),
            text("detail", self._advice()) if self._failed else text("faded", phrase("online.join_about")),
            buttons=[button("online_join"), button("paste"), button("back")],
            width=WIDTH,
        )

    def on_address(self, typed: str) -> None:
        """An invitation that is typed letter by letter is not called cut."""
        is_pasted = typed[:-1] != self._typed and typed not in self._typed
        # A new one may have been pasted beside the one that failed.
        added = typed.replace(self._typed, "") if self._failed else typed
        super().on_address(typed)
        if is_pasted and len(typed) >= LONGEST_TYPED:
            added = clipboard_text(self.screen)
        if is_invitation(added):
            self._accept(added)
            self._trouble = self._trouble if is_pasted else None

    def on_paste(self) -> None:
        pasted = clipboard_text(self.screen).strip()
        if is_invitation(pasted):
            self._accept(pasted)
            return
        try:
            self._typed, self._trouble, self._failed = as_typed(as_url(pasted)), None, None
        except Refused:
            self.game.open.pasted(pasted)

    def _go(self) -> None:
        if is_invitation(self._typed):
            accept(self.game, read_invitation(self._typed))
        else:
            url = as_url(self._typed)
            keep_address(self._typed, self.game.unwritten)
            self.game.show(LobbyScreen(self.game, Connection(self.game, url, JoinForm)))

    def _accept(self, pasted: str) -> None:
        try:
            accept(self.game, read_invitation(pasted))
        except Refused as refusal:
            self._trouble, self._failed = refusal.reason, None

    def _advice(self) -> Phrase:
        assert self._failed
        places = verbatim(", ".join(map(as_typed, self._failed.urls)))
        return phrase(
            f"invite.tried_{widest_reach(self._failed.urls)}", code=self._failed.code, places=places
        )


class HostForm(_Form):
    def __init__(self, screen: Screen, trouble: Phrase | None = None) -> None:
        running, wallet = own_server(screen.game), read_wallet(screen.game.unwritten)
        super().__init__(screen, trouble, str(running.wanted_port if running else wallet.port or PORT))
        self._urls = [url_of(address, PORT) for address in own_addresses()[:3] or ["127.0.0.1"]]

    def build(self) -> Node:
        is_public = any(reach_of(url) == "public" for url in self._urls)
        stop = button("stop_hosting") if own_server(self.game) else button("invite_by_post")
        return dialog(
            phrase("online.host_title"),
            self._nickname(),
            field(phrase("online.host_field"), text_field("address", self._typed, grow=1)),
            warning(self._trouble),
            reach_table(self._urls),
            text("note", phrase("online.host_about")),
            not is_public and text("note", phrase("invite.otherwise")),
            buttons=[button("online_host"), stop, button("back")],
            width=WIDTH + 60,
        )

    def on_by_post(self) -> None:
        self.screen.pop()
        self.game.open.post()

    def on_stop_hosting(self) -> None:
        question = phrase("ask.stop_hosting"), what_stopping_costs(self.game)
        self.screen.ask(*question, partial(stop_hosting, self.game))

    def _go(self) -> None:
        typed = self._typed.strip()
        if not (typed.isdecimal() and int(typed) in PORTS):
            raise Refused(phrase("online.bad_port", first=PORTS[0], last=PORTS[-1]))
        connection = Connection(self.game, start_hosting(self.game, int(typed)), HostForm)
        seats = free_seats(self.game.unwritten)
        is_first = not any(hosted_port(one) and not one.gone and one.state != "over" for one in seats)
        self.game.show(LobbyScreen(self.game, connection, new_room=is_first))
