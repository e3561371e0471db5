"""A room's invitation, who can use it, and the name under which one is there."""

from contextlib import suppress
from urllib.parse import urlsplit

from components.inputs import Action
from systems.frontend.interface.fitting import is_small, unlabelled
from systems.frontend.interface.nodes import Node
from systems.frontend.interface.widgets import button, column, dialog, field, row, text, text_field
from systems.queries.words import phrase
from trench_ecs.net.addresses import widest_reach
from trench_ecs.net.client import Client
from trench_ecs.net.client_parts.invitations import as_line
from trench_ecs.net.protocol import Refused
from trench_ecs.screens.battle.choices import Choice, inserted
from trench_ecs.screens.battle.pause import Menu
from trench_ecs.screens.copying import Copying
from trench_ecs.screens.online.connection import Connection, guest_name, nickname
from trench_ecs.screens.online.widgets import long_field, reach_table, warning
from trench_ecs.screens.screen import Panel, Screen


def _line_of(connection: Connection) -> str:
    with suppress(Refused):
        if invitation := connection.invitation():
            return as_line(invitation)
    return ""


def with_invitation(menu: Menu, battle: Screen, connection: Connection) -> Menu:
    """A battle's menu has it too, for a friend whose host has moved, and for spectators."""
    line, top = _line_of(connection), battle.panels[-1]
    if connection.hosted:
        card = Choice(lambda: battle.push(InvitationCard(battle, connection)))
        menu = menu._replace(choices=inserted(menu.choices, "leave", invitation=card))
    if not (line and isinstance(top, Copying)):
        return menu
    words = column(text("label", phrase("invite.invitation")), text("aside", f"{line[:24]}…"), gap=0, grow=1)
    return menu._replace(above=row(words, top.copy_button(line)))


class Inviting(Copying):
    """A mixin with what a waiting room has for bringing people in, and for going."""

    _connection: Connection
    _client: Client

    def invitation_row(self) -> Node:
        line, rename = _line_of(self._connection), button("nickname")
        return row(
            not is_small() and text("label", phrase("invite.invitation")),
            bool(line) and self.copy_line(line, 32 if is_small() else 56)._replace(layout={"grow": 1}),
            button(f"reach_{widest_reach(self._connection.urls)}"),
            unlabelled(rename) if is_small() else rename,
        )

    def on_invitation(self) -> None:
        self.screen.push(InvitationCard(self.screen, self._connection))

    def on_rename(self) -> None:
        self.screen.push(NicknameForm(self.screen, self._client))

    def on_back(self) -> None:
        """A seat is kept. One who did not come by the list of rooms is not led there."""
        if not self._client.connected or (self._connection.is_direct and self._client.seat is not None):
            self.screen.game.open.title()
        elif self._client.seat is None:
            self._client.leave()
        else:
            self._client.step_out()

    def on_leave_room(self) -> None:
        if not self._client.connected:
            self.screen.refuse(phrase("online.reconnecting"))
        elif self._client.seat is None:
            self._client.leave()
        else:
            self.screen.ask(phrase("ask.leave_room"), phrase("ask.leave_room_detail"), self._client.leave)


class InvitationCard(Copying, Panel):
    def __init__(self, screen: Screen, connection: Connection) -> None:
        super().__init__(screen)
        self._connection = connection

    def build(self) -> Node:
        connection, line = self._connection, _line_of(self._connection)
        is_locked = connection.client and connection.client.key
        return dialog(
            phrase("invite.title"),
            self.copy_line(line, 72) if line else warning(phrase("net.address_too_long")),
            text("note", phrase("invite.about_locked" if is_locked else "invite.about")),
            reach_table(connection.urls, connection.public_url),
            self._for_a_host() if connection.hosted else None,
            buttons=[button("invite_by_post") if connection.hosted else None, button("back")],
            width=820,
        )

    def on_public_address(self, typed: str) -> None:
        self._connection.keep_public_address(typed)

    def on_by_post(self) -> None:
        """The seat is kept."""
        self.game.open.title()
        self.game.open.post()

    def _for_a_host(self) -> list[Node | None]:
        connection = self._connection
        typed, own = (
            connection.public_address,
            [url for url in connection.urls if url != connection.public_url],
        )
        here = urlsplit((own or connection.urls)[0])
        is_wrong = typed.strip() and not connection.public_url and not self.screen.focus.editing
        entry = long_field("public_address", typed, phrase("invite.public_example"), 612)
        return [
            text("note", phrase("online.host_about")),
            text("label", phrase("invite.far_title")),
            text("note", phrase("invite.forward", port=str(here.port), address=here.hostname or "")),
            field(phrase("invite.public"), entry),
            warning(phrase("net.bad_address")) if is_wrong else None,
            text("note", phrase("invite.or_else")),
        ]


class NicknameForm(Panel):
    def __init__(self, screen: Screen, client: Client) -> None:
        super().__init__(screen)
        self._client, self._typed = client, self.game.resources.settings.nickname

    def opened(self) -> None:
        if not self.screen.focus.by_pad:
            self.screen.focus.control = self.screen.focus.editing = Action("nickname")

    def build(self) -> Node:
        return dialog(
            phrase("profile.nickname"),
            text_field("nickname", self._typed, guest_name(self.game)),
            buttons=[button("keep_nickname"), button("cancel")],
            width=480,
        )

    def on_nickname(self, typed: str) -> None:
        self._typed = typed

    def on_confirm(self) -> None:
        self.screen.pop()
        self.game.change_settings(nickname=self._typed)
        self._client.rename(nickname(self.game))

    def on_entered(self, _: Action) -> None:
        self.on_confirm()
