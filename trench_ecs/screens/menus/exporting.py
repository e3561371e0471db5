"""Exporting a map, mission or campaign, and the panel that says where the file is."""

import typer

from components import Phrase
from systems.frontend.interface.nodes import Node
from systems.frontend.interface.widgets import button, dialog, text
from systems.queries.words import joined, phrase
from trench_ecs.folders import home
from trench_ecs.mods.exporting import ExportedFile, export_work
from trench_ecs.screens.screen import Panel, Screen

MOST_NAMED = 6


def export(screen: Screen, id: str) -> None:
    game = screen.game
    with game.telling():
        done = export_work(id, game.library, home() / "exports", game.resources.settings.nickname)
        screen.push(Exported(screen, done))


class Exported(Panel):
    def __init__(self, screen: Screen, done: ExportedFile) -> None:
        super().__init__(screen)
        self._done = done

    def build(self) -> Node:
        path, brought, changed = self._done
        return dialog(
            phrase("export.title"),
            text("prose", phrase("export.send", file=path.name)),
            text("faded", phrase("export.folder", folder=str(path.parent))),
            bool(brought) and text("note", phrase("export.brought", names=self._names(brought))),
            bool(changed) and text("warning", phrase("export.changed", names=self._names(changed))),
            buttons=[button("show_export"), button("ok")],
            width=680,
        )

    def on_show_export(self) -> None:
        with self.game.telling():
            typer.launch(str(self._done.path.parent))

    def on_confirm(self) -> None:
        self.screen.pop()

    def _names(self, ids: list[str]) -> Phrase:
        known = self.game.resources.catalog.definitions
        names = joined(
            "list",
            [
                Phrase(f"name.{id}", default=getattr(known.get(id), "name", "") or id)
                for id in ids[:MOST_NAMED]
            ],
        )
        return phrase("export.more", names=names, count=len(ids) - MOST_NAMED) if ids[MOST_NAMED:] else names
