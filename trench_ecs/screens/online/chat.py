"""The room's chat: what was said, and a line to type in."""

from components import Owner, Phrase
from components.inputs import Action
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import button, column, dialog, row, text
from systems.queries.words import phrase, verbatim
from trench_ecs.net.client import Client
from trench_ecs.net.replies import Said
from trench_ecs.net.requests import Say
from trench_ecs.screens.battle.battle import Battle
from trench_ecs.screens.battle.parts import AddOn
from trench_ecs.screens.online.widgets import long_field, wrapped
from trench_ecs.screens.screen import Panel, Screen

LINE, NAME, MARGIN = 20, 110, 40
NARROW = 340
"""In a box that is narrower than this, each name stands above its words."""


def spoken(said: Said) -> Phrase:
    return phrase("online.said", name=verbatim(said.nickname), text=verbatim(said.text))


class Chat(Panel):
    def __init__(self, screen: Screen, client: Client) -> None:
        super().__init__(screen)
        self._client, self._draft = client, ""

    def opened(self) -> None:
        self._keep_typing()

    def build(self) -> Node:
        watchers = self._watchers()
        return dialog(
            phrase("online.chat"), self._box(592, 280), watchers, buttons=[button("back")], width=640
        )

    def on_draft(self, typed: str) -> None:
        self._draft = typed

    def on_say(self) -> None:
        if self._draft.strip() and self._client.connected:
            self._client.send(Say(self._draft))
            self._draft = ""

    def on_entered(self, _: Action) -> None:
        if self._draft:
            self.on_say()
            self._keep_typing()

    def _keep_typing(self) -> None:
        if not self.screen.focus.by_pad:
            self.screen.focus.control = self.screen.focus.editing = Action("draft")

    def _watchers(self) -> Node | None:
        people = self._client.room.people if self._client.room else ()
        names = [one.nickname for one in people if one.seat is None and one.grace is None]
        words = ", ".join(names[:3]) + (f" +{len(names) - 3}" if names[3:] else "")
        return text("faded", phrase("online.watching", names=words)) if names else None

    def _box(self, width: int, height: int) -> Node:
        """The latest lines that have room."""
        lines: list[Node] = []
        left, is_narrow = (height - MARGIN // 2) // LINE, width < NARROW
        for said in reversed(self._client.chat):
            left -= is_narrow + len(wrapped(said.text, "note", width - MARGIN - (0 if is_narrow else NAME)))
            if left < 0 and lines:
                break
            team = None if said.seat is None else Owner(said.seat)
            name = text("small" if team else "aside", said.nickname, team, width=None if is_narrow else NAME)
            words = text("note", said.text, grow=0 if is_narrow else 1)
            lines.insert(0, column(name, words, gap=0) if is_narrow else row(name, words, align="start"))
        shown = lines or text("faded", phrase("online.silence"))
        entry = long_field("draft", self._draft, phrase("online.say"), width - 44)
        return column(
            node("well", shown, height=height, justify="end", gap=1),
            row(entry, button("online_say")),
            width=width,
        )


class ChatButton(AddOn[Battle]):
    """The add-on that opens the chat, and counts what has not been read."""

    def __init__(self, client: Client) -> None:
        self._client, self._unread = client, 0

    def hear(self, said: Said) -> None:
        if not (isinstance(self.battle.panels[-1], Chat) or said.earlier):
            self._unread += 1
            self.battle.game.notify(spoken(said), "human")

    def tools(self, buttons: list[Node]) -> list[Node]:
        count = bool(self._unread) and node("badge_lit", text("tiny", self._unread))
        return [*buttons[:2], button("online_chat", count), *buttons[2:]]

    def on_chat(self) -> None:
        self._unread = 0
        self.battle.push(Chat(self.battle, self._client))
