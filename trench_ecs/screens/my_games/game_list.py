"""My games: every match by post and on a server, with whose turn it is."""

from functools import partial
from time import time

from components import Phrase
from components.inputs import Action
from systems.frontend.interface.fitting import is_small, rows_that_fit
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import Pages, button, column, dialog, emblem, line, row, space, text
from systems.queries.words import phrase, verbatim
from trench_ecs.net.client_parts.tickets import Ticket, drop_ticket, read_wallet
from trench_ecs.net.paces import MINUTE, spoken_time
from trench_ecs.post import forget
from trench_ecs.screens.copying import clipboard_text
from trench_ecs.screens.my_games.entries import Entry
from trench_ecs.screens.my_games.watching import watcher_of
from trench_ecs.screens.online.forms import open_seat
from trench_ecs.screens.screen import Panel, Screen

LINE, LINES = 62, 6
CALLING = "yours", "unsent", "over", "awaited"
"""The states in which a match waits for the player."""
ENDED = "seen", "gone"


class GameList(Panel):
    def __init__(self, screen: Screen) -> None:
        super().__init__(screen)
        self._matches, self._pages = watcher_of(self.game).matches, Pages(LINES)
        # This tells of a file that cannot be read.
        read_wallet(self.game.unwritten)
        self.on_ask_servers()

    def build(self) -> Node:
        entries = self._matches.entries
        self._pages.size = rows_that_fit(LINE, min(LINES, max(3, len(entries))), besides=110)
        lines = [self._line(entry) for entry in self._pages.of(entries)]
        empty = [space(), text("value", phrase("my_games.none"), grow=0), space()]
        has_seats = any(isinstance(entry.source, Ticket) for entry in entries)
        busy = phrase("my_games.asking") if self._matches.asking else None
        return dialog(
            phrase("my_games.title"),
            node("well", lines or empty, height=self._pages.size * LINE + 16, gap=4),
            text("faded", phrase("my_games.about")),
            self._pages.chooser(),
            buttons=[
                button("paste"),
                button("ask_servers", refusal=busy) if has_seats else None,
                button("back"),
            ],
            width=900,
        )

    def on_open_game(self, key: str) -> None:
        for entry in self._with_key(key):
            self._matches.fall_silent()
            if isinstance(entry.source, Ticket):
                open_seat(self.game, entry.source)
            else:
                self.game.open.post_game(entry.source.id)

    def on_confirm(self) -> None:
        """Enter opens the match that has most need of the player."""
        for entry in self._matches.entries[:1]:
            self.on_open_game(entry.key)

    def on_forget_game(self, key: str) -> None:
        for entry in self._with_key(key):
            kind = "ended" if entry.state in ENDED else "seat" if isinstance(entry.source, Ticket) else "post"
            detail = phrase(f"my_games.forget_{kind}", title=entry.title)
            self.screen.ask(phrase("my_games.forget"), detail, partial(self._forget, entry))

    def on_paste(self) -> None:
        self.game.open.pasted(clipboard_text(self.screen))

    def on_ask_servers(self) -> None:
        self._matches.read()
        self._matches.ask(of_all=True)

    def on_page(self, step: int) -> None:
        self._pages.turn(step)

    def _with_key(self, key: str) -> list[Entry]:
        """None, if it has left the list since the widgets were built."""
        return [entry for entry in self._matches.entries if entry.key == key][:1]

    def _forget(self, entry: Entry) -> None:
        with self.game.telling():
            if isinstance(entry.source, Ticket):
                drop_ticket(entry.source, self.game.unwritten)
            else:
                forget(entry.source.id, self.game.unwritten)
        self._matches.read()

    def _line(self, entry: Entry) -> Node:
        is_calling = entry.state in CALLING and not entry.trouble
        names = verbatim(", ".join(entry.rivals))
        about = column(
            text(
                "label",
                phrase("my_games.with", title=entry.title, names=names) if entry.rivals else entry.title,
            ),
            text("loss" if entry.trouble else "aside", entry.trouble or _whereabouts(entry)),
            gap=0,
            grow=1,
        )
        standing = column(
            text("gold" if is_calling else "body", _standing(entry)),
            (when := _when(entry)) and text("aside", when),
            gap=0,
            width=190 if is_small() else 250,
        )
        sign = emblem("button_join_game" if isinstance(entry.source, Ticket) else "button_by_post", 32)
        return row(
            line(Action("open_game", entry.key), sign, about, standing, grow=1, height=LINE - 4, gap=12),
            button("forget_game", value=entry.key, height=LINE - 4),
            gap=4,
        )


def _whereabouts(entry: Entry) -> Phrase:
    return phrase("my_games.in_round", round=entry.round, place=entry.place) if entry.round else entry.place


def _standing(entry: Entry) -> Phrase:
    if entry.state == "theirs" and entry.mover:
        return phrase("my_games.waits_for", name=verbatim(entry.mover))
    return phrase(f"my_games.state.{entry.state}")


def _when(entry: Entry) -> Phrase | None:
    """In whole minutes, as the list is not built again each second."""
    if entry.due is not None and entry.state in ("yours", "theirs"):
        left = entry.due - time()
        return (
            phrase("my_games.left", time=spoken_time(max(MINUTE, left)))
            if left > 0
            else phrase("my_games.late")
        )
    age = time() - entry.changed
    return phrase("my_games.ago", time=spoken_time(age)) if entry.changed and age > MINUTE else None
