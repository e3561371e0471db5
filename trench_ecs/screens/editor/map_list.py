"""Choosing a map to edit: the user's drafts and maps first, then all others."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from components import Map, Phrase
from components.inputs import Action
from components.screen import Image
from systems.frontend.interface.fitting import dialog_room, rows_that_fit
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import Pages, button, column, dialog, icon, line, row, text
from systems.queries.words import name_of, phrase, verbatim
from trench_ecs.content.problems import BadInput
from trench_ecs.engine.opening import opening
from trench_ecs.engine.scenario import Scenario
from trench_ecs.files import delete
from trench_ecs.match import DEFAULT_RULESET
from trench_ecs.screens.editor import storage
from trench_ecs.screens.editor.model.draft import draft_of
from trench_ecs.screens.editor.saving import Editing
from trench_ecs.screens.editor.work import Work, new_work
from trench_ecs.screens.minimap import minimap
from trench_ecs.screens.screen import Panel, Question

COLUMNS, ROWS = 4, 2
PREVIEW = (220, 120)


class Listed(NamedTuple):
    kind: str
    """`draft`, `own`, or `other` for a map that is edited as a copy."""
    id: str
    name: Phrase
    path: Path | None = None


class MapList(Panel):
    def __init__(self, editor: Editing) -> None:
        super().__init__(editor.screen)
        self._editor, self._pages = editor, Pages(COLUMNS * ROWS)
        self._faces: dict[Listed, list[Node]] = {}
        self._listed = self._read()

    def build(self) -> Node:
        across, down = min(COLUMNS, (dialog_room()[0] + 8) // 252), rows_that_fit(232, ROWS)
        self._pages.size = across * down
        cards = [self._card(one) for one in self._pages.of(self._listed)]
        rows = [row(cards[start : start + across], align="start") for start in range(0, len(cards), across)]
        buttons = [self._pages.chooser(), button("back")]
        return dialog(
            phrase("editor.open_map"),
            column(rows, height=down * 232),
            buttons=buttons,
            width=across * 252 + 40,
        )

    def on_open(self, one: Listed) -> None:
        with self.game.telling():
            layout = self._layout(one)
            if one.path:
                work = Work(draft_of(layout), self.game.resources.say(one.name), [one.path])
            else:
                work = new_work(draft_of(layout), self.game.resources, phrase("editor.copy", name=one.name))
            self._editor.saver.replace_with(work)

    def on_delete(self, one: Listed) -> None:
        detail = phrase("editor.ask.delete_detail", name=one.name)
        self.screen.push(
            Question(self.screen, phrase("editor.ask.delete"), detail, partial(self._delete, one))
        )

    def on_page(self, step: int) -> None:
        self._pages.turn(step)

    def _read(self) -> list[Listed]:
        own = [
            Listed(kind, one.id, verbatim(one.name), one.path)
            for kind, stored in (("draft", storage.own_drafts()), ("own", storage.own_maps()))
            for one in stored
        ]
        ids = {one.id for one in own if one.kind == "own"}
        self._others = {one.id: one for one in self.game.resources.catalog.all(Map) if one.id not in ids}
        return [*own, *(Listed("other", id, name_of(one)) for id, one in self._others.items())]

    def _layout(self, one: Listed) -> Map:
        """Raises `BadInput`."""
        if one.path is None:
            return self._others[one.id]
        if one.kind == "draft":
            return storage.read_draft(one.path)
        return storage.read_map(one.path, self.game.resources.catalog)

    def _delete(self, one: Listed) -> None:
        assert one.path
        with self.game.telling():
            delete(one.path)
            self._editor.work.lose(one.path)
            self.game.reload()
        self._listed = self._read()

    def _card(self, one: Listed) -> Node:
        if one not in self._faces:
            self._faces[one] = self._face(one)
        card = line(Action("open", one), self._faces[one], flow="column", height=184, padding=(12, 10), gap=1)
        return column(card, one.path and button("delete", value=one, height=36), width=244, gap=4)

    def _face(self, one: Listed) -> list[Node]:
        resources, picture, kind = (
            self.game.resources,
            icon("warning", "portrait"),
            phrase(f"editor.kind.{one.kind}"),
        )
        about = kind
        with suppress(BadInput):
            layout = self._layout(one)
            size = f"{len(layout.rows[0])} × {len(layout.rows)}"
            about = phrase("editor.listed", kind=kind, size=size, players=len(layout.sides))
            view = opening(Scenario(DEFAULT_RULESET, map=layout), resources.catalog)
            picture = node(
                "portrait",
                Image(minimap(view, resources, PREVIEW, layout.look), None),
                width=PREVIEW[0],
                height=PREVIEW[1],
            )
        return [
            node("editor_backing", picture, width=PREVIEW[0], height=PREVIEW[1]),
            text("label", one.name),
            text("small", about),
        ]
