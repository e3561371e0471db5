"""The room's chat: what was said, and a line to type in."""

from time import time

from components import Owner, Phrase
from components.history import Paged
from components.inputs import Action
from components.screen import Control
from systems.frontend.interface.fitting import dialog_room
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import button, column, dialog, row, space, text
from systems.queries.words import phrase, verbatim
from trench_ecs.net.absence_messages import WITH_ABSENCE, ReadChat
from trench_ecs.net.client import Client, News
from trench_ecs.net.paces import DAY, HOUR, MINUTE, spoken_time
from trench_ecs.net.replies import Said
from trench_ecs.net.requests import Say
from trench_ecs.screens.battle.battle import Battle
from trench_ecs.screens.online.listener import Listener
from trench_ecs.screens.online.widgets import long_field, wrapped
from trench_ecs.screens.screen import Panel, Screen

LINE, NAME, MARGIN, ARROWS, SEND, CHANNEL = 20, 110, 40, 30, 44, 150
NARROW = 340
"""In a box that is narrower than this, each name stands above its words."""
PAUSE = 10 * MINUTE
"""After so long a silence, the time is given."""


def spoken(said: Said) -> Phrase:
    return said.note or phrase("online.said", name=verbatim(said.nickname), text=_marked(said))


def unread(client: Client) -> list[Said]:
    """An older server does not know what was read before."""
    return [said for said in client.chat.unread if not said.earlier or client.protocol >= WITH_ABSENCE]


def _marked(said: Said) -> Phrase:
    return phrase("chat.marked", text=verbatim(said.text)) if said.allies else verbatim(said.text)


def _ago(seconds: float) -> Phrase:
    if seconds < MINUTE:
        return phrase("chat.just_now")
    unit = MINUTE if seconds < HOUR else HOUR
    if (days := int(seconds // DAY)) > 1:
        return phrase("chat.days_ago", count=days)
    return phrase("chat.ago", time=spoken_time(seconds // unit * unit))


class Chat(Panel):
    def __init__(self, screen: Screen, client: Client) -> None:
        super().__init__(screen)
        self._client, self._draft, self._to_allies = client, "", False
        self._new: list[Said] = []
        """What was unread when it came into sight."""
        self._last: Said | None = None
        """The lowest line that is shown, while it is scrolled back."""
        self._shown = range(0)

    def opened(self) -> None:
        self._new, self._last, self._shown = [], None, range(0)
        self._keep_typing()

    def build(self) -> Node:
        box = self._box(652, min(400, dialog_room()[1] - 80))
        return dialog(phrase("online.chat"), box, self._watchers(), buttons=[button("back")], width=700)

    def on_draft(self, typed: str) -> None:
        self._draft = typed

    def on_say(self) -> None:
        if not self._client.connected:
            self.screen.refuse(phrase("online.reconnecting"))
        elif self._draft.strip():
            self._client.send(Say(self._draft, self._to_allies))
            self._draft, self._last, self._new = "", None, []

    def on_entered(self, _: Action) -> None:
        if self._draft:
            self.on_say()
            self._keep_typing()

    def on_channel(self) -> None:
        self._to_allies = not self._to_allies and self._has_allies()
        if not self.screen.focus.by_keys:
            self._keep_typing()

    def on_chat_wheel(self, notches: float) -> None:
        self._show_up_to(self._shown.stop + (-1 if notches > 0 else 1))

    def on_chat_page(self, way: int) -> None:
        self._show_up_to(self._shown.start if way < 0 else self._shown.stop + len(self._shown))

    def _show_up_to(self, stop: int) -> None:
        if stop > self._shown.stop or self._shown.start:
            self._last = self._client.chat[stop - 1] if 0 < stop < len(self._client.chat) else None

    def _keep_typing(self) -> None:
        if not self.screen.focus.by_pad:
            self.screen.focus.control = self.screen.focus.editing = Action("draft")

    def _has_allies(self) -> bool:
        room, seat = self._client.room, self._client.seat
        if room is None or seat is None or self._client.protocol < WITH_ABSENCE:
            return False
        teams = [room.setup.teams[one.seat] for one in room.people if one.seat is not None]
        return room.setup.teams[seat] is not None and teams.count(room.setup.teams[seat]) > 1

    def _watchers(self) -> Node | None:
        people = self._client.room.people if self._client.room else ()
        names = [one.nickname for one in people if one.seat is None and one.grace is None]
        words = ", ".join(names[:3]) + (f" +{len(names) - 3}" if names[3:] else "")
        return text("faded", phrase("online.watching", names=words)) if names else None

    def _box(self, width: int, height: int) -> Node:
        """The lines that have room, and the field below them."""
        self._read()
        lines = self._lines(width, height)
        if len(self._shown) < len(self._client.chat):
            lines = self._lines(width, height - ARROWS)
            lines = [self._arrows(), space(), *lines]
        shown = lines or text("faded", phrase("online.silence"))
        well = node("well", Paged("chat_wheel"), shown, height=height, justify="end", gap=1)
        return column(well, self._entry(width), width=width)

    def _read(self) -> None:
        room = self._client.room
        # The waiting room is on show for a moment on the way to a battle.
        is_passing = room is None or room.playing or room.people[room.you].unseen
        if (isinstance(self.screen, Battle) or not is_passing) and (new := unread(self._client)):
            self._new += [said for said in new if said.earlier or not self._shown]
            self._client.chat.unread = []
            if self._client.protocol >= WITH_ABSENCE:
                self._client.send(ReadChat())

    def _lines(self, width: int, height: int) -> list[Node]:
        """Those that end with the last one to show. The first page is filled up from below."""
        chat = self._client.chat
        stop = next((index + 1 for index, said in enumerate(chat) if said is self._last), len(chat))
        start, lines = self._lines_up_to(stop, width, height)
        while not start and stop < len(chat) and not (more := self._lines_up_to(stop + 1, width, height))[0]:
            stop, lines = stop + 1, more[1]
        self._shown = range(start, stop)
        return lines

    def _lines_up_to(self, stop: int, width: int, height: int) -> tuple[int, list[Node]]:
        """The index of the first that has room, and the widgets."""
        chat, times, left = self._client.chat, self._client.chat.times, (height - MARGIN // 2) // LINE
        lines: list[Node] = []
        start, top_is_dated = stop, True
        # The topmost line always has its time above it.
        for index in reversed(range(stop)):
            line, rows = self._line(chat[index], width)
            is_first_new = bool(self._new) and chat[index] is self._new[0]
            if left - rows - 1 < 0 and lines:
                break
            is_dated = is_first_new or not index or times[index] - times[index - 1] > PAUSE
            lines[:0] = [self._date(times[index], is_first_new), line] if is_dated else [line]
            start, left, top_is_dated = index, left - rows - is_dated, is_dated
        return start, lines if top_is_dated else [self._date(times[start], False), *lines]

    def _date(self, moment: float, is_new: bool) -> Node:
        new = is_new and text("chat_new", phrase("chat.new", count=len(self._new)))
        return row(new, text("aside", _ago(time() - moment)), justify="centre", gap=10)

    def _line(self, said: Said, width: int) -> tuple[Node, int]:
        """And how many rows it takes."""
        words, is_narrow = said.note or _marked(said), width < NARROW
        across = width - MARGIN - (0 if is_narrow or said.note else NAME)
        rows = len(wrapped(self.screen.resources.say(words), "note", across))
        if said.note:
            return text("chat_deed", words), rows
        team = None if said.seat is None else Owner(said.seat)
        name = text("small" if team else "aside", said.nickname, team, width=None if is_narrow else NAME)
        body = text("chat_allies" if said.allies else "note", words, grow=0 if is_narrow else 1)
        return (column(name, body, gap=0) if is_narrow else row(name, body, align="start")), rows + is_narrow

    def _arrows(self) -> Node:
        def arrow(name: str, way: int) -> Node:
            plain = button(name, width=36, height=ARROWS - 2)
            return plain._replace(parts=(Control(Action("chat_page", way)),))

        chat = self._client.chat
        place = phrase("chat.place", first=self._shown.start + 1, last=self._shown.stop, count=len(chat))
        is_above = bool(self._new) and not any(
            said is self._new[0] for said in list(chat)[self._shown.start :]
        )
        new = is_above and text("chat_new", phrase("chat.new", count=len(self._new)))
        return row(new, space(), arrow("earlier", -1), text("aside", place), arrow("later", 1), gap=8)

    def _entry(self, width: int) -> Node:
        """The channel never changes by itself: a line for allies who have gone must not reach the enemy."""
        to = "allies" if self._to_allies else "all"
        if not (self._to_allies or self._has_allies()):
            return row(
                long_field("draft", self._draft, phrase("online.say"), width - SEND), button("online_say")
            )
        kind, taken = ("", CHANNEL + 8) if width > 2 * NARROW - CHANNEL else ("_small", SEND)
        entry = long_field("draft", self._draft, phrase(f"chat.say_{to}"), width - SEND - taken)
        return row(button(f"chat_{to}{kind}", width=taken - 8), entry, button("online_say"))


class ChatButton(Listener):
    """The add-on that opens the chat, counts what has not been read, and tells what was done meanwhile."""

    def __init__(self, client: Client) -> None:
        self._client = client

    def opened(self) -> None:
        """One panel for the whole battle, so that it keeps its channel and what was typed."""
        self._panel = Chat(self.battle, self._client)

    def watched(self) -> tuple[object, ...]:
        return (len(self._client.chat.unread),)

    def heard(self, news: News) -> None:
        is_open = isinstance(self.battle.panels[-1], Chat)
        if isinstance(news, Said) and not (news.earlier or news.read or is_open):
            self.battle.game.notify(spoken(news), "warning" if news.note else "human")

    def tools(self, buttons: list[Node]) -> list[Node]:
        count = len(unread(self._client))
        badge = bool(count) and node("badge_lit", text("tiny", count))
        return [*buttons[:2], button("online_chat", badge), *buttons[2:]]

    def notes(self, boxes: list[Node]) -> list[Node]:
        missed = [said for said in unread(self._client) if said.earlier]
        if not missed or self.battle.over:
            return boxes
        deeds = [text("chat_deed", said.note) for said in missed if said.note][-2:]
        count = phrase("chat.one_missed" if len(missed) == 1 else "chat.missed", count=len(missed))
        return [*boxes, node("well", deeds, text("faded", count), padding=(8, 6), gap=2)]

    def on_chat(self) -> None:
        game, told = self.battle.game, [spoken(said) for said in self._client.chat.unread]
        # They would cover the very lines that they repeat.
        game.notices = [notice for notice in game.notices if notice.message not in told]
        self.battle.push(self._panel)
