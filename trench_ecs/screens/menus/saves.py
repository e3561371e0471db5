"""Saving, and the list of saves."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from components import Mission, Phrase, Ruleset
from components.inputs import Action
from components.screen import Image
from systems.frontend.graphics.gallery import is_picture
from systems.frontend.interface.fitting import rows_that_fit
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import (
    Pages,
    button,
    column,
    dialog,
    field,
    line,
    row,
    text,
    text_field,
)
from systems.queries.words import name_of, phrase, verbatim
from trench_ecs.match import Match
from trench_ecs.save_folder import SaveEntry, delete_save, list_saves, save_as
from trench_ecs.saves.file import Details
from trench_ecs.screens.screen import Panel, Question, Screen
from trench_ecs.screens.seats import HUMAN, seat_title

LINE, LINES = 88, 5


class SaveForm(Panel):
    def __init__(self, screen: Screen, match: Match, details: Details) -> None:
        super().__init__(screen)
        self._match, self._details = match, details

    def opened(self) -> None:
        self.screen.focus.editing = Action("title")

    def build(self) -> Node:
        picture = node("portrait", Image(self._details.thumbnail, None), width=352, height=192)
        name = text_field("title", self._details.title, phrase("saves.untitled"), grow=1)
        form = [row(picture, justify="centre"), field(phrase("saves.name"), name)]
        return dialog(phrase("saves.save_title"), form, buttons=[button("save"), button("cancel")], width=520)

    def on_title(self, typed: str) -> None:
        self._details = replace(self._details, title=typed)

    def on_save(self) -> None:
        with self.game.telling():
            path = save_as(self._match, self._details)
            self.game.notify(phrase("notice.saved", name=path.name))
            self.screen.pop()

    def on_entered(self, _: Action) -> None:
        self.on_save()


class LoadList(Panel):
    def __init__(self, screen: Screen, in_battle: bool = False) -> None:
        super().__init__(screen)
        self._in_battle, self._pages = in_battle, Pages(LINES)
        self._entries: list[SaveEntry] = []
        self._read()

    def build(self) -> Node:
        self._pages.size = rows_that_fit(LINE, LINES)
        lines = [self._line(entry) for entry in self._pages.of(self._entries)]
        listing = column(lines or text("faded", phrase("saves.none")), gap=4, height=self._pages.size * LINE)
        return dialog(
            phrase("saves.load_title"), listing, buttons=[self._pages.chooser(), button("back")], width=900
        )

    def on_open(self, path: Path, watch: bool = False) -> None:
        def load() -> None:
            with self.game.telling():
                self.game.open.save(path, watch)

        self.game.leave(load) if self._in_battle else load()

    def on_replay(self, path: Path) -> None:
        self.on_open(path, watch=True)

    def on_delete(self, path: Path) -> None:
        detail = phrase("ask.delete_detail", name=path.name)
        self.screen.push(Question(self.screen, phrase("ask.delete"), detail, partial(self._delete, path)))

    def on_page(self, step: int) -> None:
        self._pages.turn(step)

    def _read(self) -> None:
        with self.game.telling():
            self._entries = list_saves()

    def _delete(self, path: Path) -> None:
        with self.game.telling():
            delete_save(path)
        self._read()

    def _line(self, entry: SaveEntry) -> Node:
        thumbnail = entry.details.thumbnail
        picture = (
            Image(thumbnail, None)
            if is_picture(thumbnail)
            else Image(self.game.resources.picture("icon.warning" if entry.problem else "icon.hq"))
        )
        title = verbatim(entry.details.title) if entry.details.title else phrase(f"saves.{entry.kind}")
        about = column(
            text("label", entry.path.name if entry.problem else title),
            text("note", entry.problem.message) if entry.problem else text("small", self._summary(entry)),
            text("faded", entry.saved_at.strftime("%Y-%m-%d %H:%M")),
            gap=0,
            grow=1,
        )
        broken = verbatim(entry.problem.message) if entry.problem else None
        return row(
            line(
                Action("open", entry.path),
                node("portrait", picture, width=132, height=72),
                about,
                grow=1,
                height=84,
                gap=12,
            ),
            column(
                button("replay", value=entry.path, refusal=broken),
                button("delete", value=entry.path),
                width=160,
                gap=4,
            ),
            gap=4,
        )

    def _summary(self, entry: SaveEntry) -> Phrase:
        resources = self.game.resources
        ruleset = resources.catalog.find(Mission, entry.details.mission) or resources.catalog.find(
            Ruleset, entry.ruleset
        )
        return phrase(
            "saves.finished" if entry.over else "saves.summary",
            ruleset=name_of(ruleset) if ruleset else entry.ruleset,
            round=entry.round,
            players=" – ".join(
                resources.say(seat_title(player, resources))
                for player in entry.details.players or [HUMAN] * 2
            ),
        )
