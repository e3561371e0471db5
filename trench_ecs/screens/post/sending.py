"""The panel of a match by post: the message to send, the notes, and what to do about an absent player."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import typer

from components import Phrase
from components.inputs import Action
from systems.frontend.interface.fitting import is_small, scroll
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import button, checkbox, column, dialog, row, text, text_field
from systems.queries.words import phrase, team_name
from trench_ecs.post.lines import CHAT_LINE, line_of
from trench_ecs.post.order import choosing, people_in, writer_of
from trench_ecs.post.records import PostMatch, Ruling
from trench_ecs.post.sending import message_of
from trench_ecs.post.store import write_message
from trench_ecs.post.writing import as_sent, with_note
from trench_ecs.screens.copying import Copying, clipboard_text
from trench_ecs.screens.post import words
from trench_ecs.screens.post.source import PostSource
from trench_ecs.screens.screen import Panel, Screen

MOST_SHOWN = 100
"""Of the notes, the newest first."""


class PostPanel(Copying, Panel):
    def __init__(self, screen: Screen, source: PostSource, receive: Callable[[str], None]) -> None:
        super().__init__(screen)
        self._source, self._receive = source, receive
        # These stay as they are, so that nothing moves under the pointer when Copy is clicked.
        self._title, self._is_waiting = words.situation(source.post) or phrase("post.title"), source.post.sent
        self._is_whole = False
        self._file: Path | None = None

    @property
    def _post(self) -> PostMatch:
        return self._source.post

    def opened(self) -> None:
        """A gamepad starts on Copy, and not in the note."""
        if (focus := self.screen.focus).by_pad:
            focus.control, focus.by_keys = Action("copy_line", self._text()), True

    def build(self) -> Node:
        post, is_writing = self._post, self._source.is_writing
        has_board, awaits = not choosing(post.standing), not is_writing and writer_of(post) is not None
        return dialog(
            self._title,
            self._is_waiting and self._absence(),
            self._conversation(),
            text_field("note", post.note, phrase("post.note_hint"), prefab="text_field_long"),
            self._message(),
            buttons=[
                button("post_paste") if awaits else None,
                button("post_board") if has_board else None,
                None if is_writing else button("post_leave" if has_board else "post_close"),
            ],
            width=820,
        )

    def on_note(self, typed: str) -> None:
        self._file = None
        self._source.change(partial(with_note, typed=typed))

    def on_whole(self) -> None:
        self._is_whole, self._file = not self._is_whole, None

    def on_copy_line(self, line: str) -> None:
        super().on_copy_line(line)
        self._source.change(as_sent)

    def on_confirm(self) -> None:
        self.on_copy_line(self._text())

    def on_save_turn(self) -> None:
        with self.game.telling():
            self._file = write_message(self._post, self._text(with_rules=True))
            self.copied = ""
            self._source.change(as_sent)

    def on_show_export(self) -> None:
        with self.game.telling():
            if self._file:
                typer.launch(str(self._file.parent))

    def on_paste(self) -> None:
        self._receive(clipboard_text(self.screen))

    def on_rule(self, ruling: Ruling) -> None:
        def rule() -> None:
            self.screen.pop()
            self._source.rule(ruling)

        name, kind = words.absent_name(self._post), self._kind_of(ruling)
        self.screen.ask(
            phrase(f"post.ask.{kind}", name=name), phrase(f"post.ask.{kind}_detail", name=name), rule
        )

    def on_back(self) -> None:
        """Until all commanders are chosen, the board behind it is only a guess."""
        self.on_leave() if choosing(self._post.standing) else self.screen.pop()

    def on_leave(self) -> None:
        self.game.leave()

    def _text(self, with_rules: bool = False) -> str:
        heading = words.without_markdown(self.game.resources.say(words.heading(self._post)))
        return f"{heading} {line_of(message_of(self._post, with_rules, self._is_whole))}"

    def _message(self) -> Node:
        line, file = self._text(), self._file
        where = phrase("post.saved", file=file.name, folder=str(file.parent)) if file else None
        whole = checkbox(Action("whole"), self._is_whole, text("small", phrase("post.whole")))
        return column(
            text("prose", self._advice(line)),
            self.copy_line(line),
            len(line) > CHAT_LINE and text("warning", phrase("post.long", count=len(line))),
            bool(self._post.looks and message_of(self._post).setup and not self._is_whole)
            and text("post_aside", phrase("post.long_pictures")),
            row(button("show_export" if file else "post_save"), whole, gap=16),
            where and text("post_aside", where),
            gap=8,
        )

    def _advice(self, line: str) -> Phrase:
        post, writer = self._post, writer_of(self._post)
        name = words.reader_of(post)
        if line == self.copied:
            return phrase("post.copied", name=name)
        if self._file:
            return phrase("post.saved_how", name=name)
        if self._is_waiting or writer == post.seat:
            return phrase("post.again")
        is_group = words.is_group(post)
        if is_group and (post.resigned or any(letter.ruling for letter in post.letters[-2:])):
            return phrase("post.how_all")
        if is_group and writer is not None and not post.standing.seats[writer].name:
            return phrase("post.how_open", side=team_name(writer))
        return phrase("post.how_group" if is_group and writer is not None else "post.how", name=name)

    def _conversation(self) -> Node | None:
        said = [words.spoken(self._post, *one) for one in words.conversation(self._post)[::-1][:MOST_SHOWN]]
        height = {"height": 60 if is_small() else 110} if len(said) > 3 else {}
        return node("well", scroll("post_notes", said, gap=2, **height), padding=(14, 8)) if said else None

    def _absence(self) -> Node | None:
        if not (left := words.time_left(self._post)):
            return None
        rulings: tuple[Ruling, ...] = ("skip", "computer", "claim") if words.is_overdue(self._post) else ()
        ways = [button(f"post_{self._kind_of(one)}", value=one, grow=1) for one in rulings]
        # In a group, the turn may have been played, and lie with the next player.
        doubt = phrase("post.maybe_stuck", name=words.absent_name(self._post))
        is_unsure = bool(ways) and people_in(self._post.standing).index(self._post.seat) > 1
        return column(text("guide", left), is_unsure and text("post_aside", doubt), bool(ways) and row(ways))

    def _kind_of(self, ruling: Ruling) -> str:
        """Where others play on, putting one player out wins nothing yet."""
        standing = self._post.standing
        return "put_out" if ruling == "claim" and len(standing.playing) > 2 else ruling
