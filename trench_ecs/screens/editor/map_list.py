"""Choosing a map or mission to edit: the user's own first, then all others."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from components import Map, Mission, Phrase
from components.inputs import Action
from components.screen import Image
from systems.frontend.interface.fitting import dialog_room, rows_that_fit
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import Pages, button, column, dialog, icon, line, row, text
from systems.queries.words import description_of, name_of, phrase, verbatim
from trench_ecs.content.mods import read_mod
from trench_ecs.content.problems import BadInput
from trench_ecs.engine.opening import opening
from trench_ecs.engine.scenario import Scenario
from trench_ecs.files import delete
from trench_ecs.match import DEFAULT_RULESET
from trench_ecs.screens.editor import storage
from trench_ecs.screens.editor.mission_files import as_written, read_mission
from trench_ecs.screens.editor.model.draft import Draft, draft_of, layout_of
from trench_ecs.screens.editor.model.missions import opened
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
    is_mission: bool = False
    neighbours: int = 0
    """How many other entries its file has. Such a file is not the editor's to delete."""


class MapList(Panel):
    def __init__(self, editor: Editing) -> None:
        super().__init__(editor.screen)
        self._editor, self._pages = editor, Pages(COLUMNS * ROWS)
        self._faces: dict[Listed, list[Node]] = {}
        self._listed, self._shelf = self._read(), editor.work.draft.kind
        # Whoever has made only missions looks for those, though the editor begins with a map.
        if {one.is_mission for one in self._listed if one.path} == {True} and not editor.work.files:
            self._shelf = "mission"

    def build(self) -> Node:
        across, down = min(COLUMNS, (dialog_room()[0] + 8) // 252), rows_that_fit(232, ROWS)
        self._pages.size = across * down
        listed = [one for one in self._listed if one.is_mission == (self._shelf == "mission")]
        cards = [self._card(one) for one in self._pages.of(listed)]
        rows = [row(cards[start : start + across], align="start") for start in range(0, len(cards), across)]
        other = button("editor_list_maps" if self._shelf == "mission" else "editor_list_missions")
        buttons = [other, self._pages.chooser(), button("back")]
        return dialog(
            phrase(f"editor.open_{self._shelf}"),
            column(rows, height=down * 232),
            buttons=buttons,
            width=across * 252 + 40,
        )

    def on_open(self, one: Listed) -> None:
        with self.game.telling():
            draft = self._draft(one)
            if one.path:
                work = Work(
                    draft,
                    self.game.resources.say(one.name),
                    [one.path],
                    id=one.id if one.kind == "own" else "",
                )
                work.neighbours = one.neighbours
            else:
                work = new_work(draft, self.game.resources, phrase("editor.copy", name=one.name))
            self._editor.saver.replace_with(work)

    def on_delete(self, one: Listed) -> None:
        detail = phrase("editor.ask.delete_detail", name=one.name)
        self.screen.push(
            Question(
                self.screen,
                phrase("editor.ask.delete_mission" if one.is_mission else "editor.ask.delete"),
                detail,
                partial(self._delete, one),
            )
        )

    def on_other_shelf(self) -> None:
        self._shelf, self._pages.page = "map" if self._shelf == "mission" else "mission", 0

    def on_page(self, step: int) -> None:
        self._pages.turn(step)

    def _read(self) -> list[Listed]:
        catalog, finished = self.game.resources.catalog, [*storage.own_maps(), *storage.own_missions()]
        drafts = [
            Listed("draft", one.id, verbatim(one.name), one.path, one.kind == "mission")
            for one in storage.own_drafts()
        ]
        own = [
            Listed(
                "own",
                one.id,
                verbatim(one.name),
                one.path,
                one.kind == "mission",
                len(read_mod(one.path).entries) - 1,
            )
            for one in finished
        ]
        ids = {one.id for one in own}
        loaded: list[Map | Mission] = [*catalog.all(Map), *catalog.all(Mission)]
        self._others = {one.id: one for one in loaded if one.id not in ids}
        others = (
            Listed("other", id, name_of(one), None, isinstance(one, Mission))
            for id, one in self._others.items()
        )
        return [*drafts, *own, *others]

    def _draft(self, one: Listed) -> Draft:
        """Raises `BadInput`."""
        resources, catalog = self.game.resources, self.game.resources.catalog
        if one.path is None:
            other = self._others[one.id]
            if isinstance(other, Map):
                return draft_of(other)
            # A language describes it by its id, which the copy will not have.
            return opened(
                as_written(replace(other, description=resources.say(description_of(other)))), catalog
            )
        if one.kind == "draft":
            return storage.read_work(one.path)[0]
        if one.is_mission:
            return opened(read_mission(one.path, one.id, catalog), catalog, str(one.path))
        return draft_of(storage.read_map(one.path, catalog))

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
        return column(
            card, one.path and not one.neighbours and button("delete", value=one, height=36), width=244, gap=4
        )

    def _face(self, one: Listed) -> list[Node]:
        resources, picture, kind = (
            self.game.resources,
            icon("warning", "portrait"),
            phrase(f"editor.kind.{one.kind}"),
        )
        about = kind
        with suppress(BadInput):
            draft = self._draft(one)
            layout = layout_of(replace(draft, units=()) if draft.plan else draft, one.id)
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
