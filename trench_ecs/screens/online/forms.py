"""Before there is a connection: where to join, or on which port to host. Neither acts until it is told to."""

from components import Phrase
from components.inputs import Action
from systems.frontend.interface.nodes import Node
from systems.frontend.interface.widgets import button, dialog, field, text, text_field
from systems.queries.words import phrase
from trench_ecs.net.addresses import as_url
from trench_ecs.net.hosting import Hosted
from trench_ecs.net.limits import LONGEST_NICKNAME, PORT
from trench_ecs.net.protocol import Refused
from trench_ecs.net.tickets import keep_address, read_wallet
from trench_ecs.screens.online.connection import Connection
from trench_ecs.screens.online.lobby_screen import LobbyScreen
from trench_ecs.screens.online.widgets import long_field, warning
from trench_ecs.screens.screen import Panel, Screen

WIDTH, FIELD = 640, 432
PORTS = range(1, 2**16)


class JoinForm(Panel):
    def __init__(self, screen: Screen, trouble: Phrase | None = None) -> None:
        super().__init__(screen)
        self._trouble, self._typed = trouble, read_wallet(self.game.unwritten).address

    def opened(self) -> None:
        if not self._typed:
            self.screen.focus.control = self.screen.focus.editing = Action("address")

    def build(self) -> Node:
        return self._form("join", long_field("address", self._typed, phrase("online.join_example"), FIELD))

    def on_nickname(self, typed: str) -> None:
        self.game.change_settings(nickname=typed[:LONGEST_NICKNAME])

    def on_address(self, typed: str) -> None:
        self._typed, self._trouble = typed, None

    def on_entered(self, field: Action) -> None:
        if field.name == "address":
            self.on_confirm()

    def on_confirm(self) -> None:
        try:
            self.game.show(LobbyScreen(self.game, self._connection()))
        except Refused as refusal:
            self._trouble = refusal.reason

    def _connection(self) -> Connection:
        url = as_url(self._typed)
        keep_address(self._typed, self.game.unwritten)
        return Connection(self.game, url, JoinForm)

    def _form(self, way: str, entry: Node) -> Node:
        name = text_field("nickname", self.game.resources.settings.nickname, phrase("online.guest"), grow=1)
        return dialog(
            phrase(f"online.{way}_title"),
            field(phrase("profile.nickname"), name),
            field(phrase(f"online.{way}_field"), entry),
            text("faded", phrase(f"online.{way}_about")),
            warning(self._trouble),
            buttons=[button(f"online_{way}"), button("back")],
            width=WIDTH,
        )


class HostForm(JoinForm):
    def __init__(self, screen: Screen, trouble: Phrase | None = None) -> None:
        super().__init__(screen, trouble)
        self._typed = str(PORT)

    def build(self) -> Node:
        return self._form("host", text_field("address", self._typed, grow=1))

    def _connection(self) -> Connection:
        typed = self._typed.strip()
        if not (typed.isdecimal() and int(typed) in PORTS):
            raise Refused(phrase("online.bad_port", first=PORTS[0], last=PORTS[-1]))
        return Connection(self.game, Hosted(int(typed)), HostForm)
