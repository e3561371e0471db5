"""The Mods screen: what is installed, what is on, and what is wrong."""

from dataclasses import replace
from pathlib import Path

import typer

from components import Ruleset
from components.inputs import Action
from systems.frontend.interface.fitting import is_small, rows_that_fit
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import (
    Pages,
    button,
    checkbox,
    chooser,
    column,
    dialog,
    icon,
    line,
    row,
    space,
    stepped,
    text,
)
from systems.queries.words import name_of, phrase
from trench_ecs.content.offering import first_ruleset
from trench_ecs.content.problems import Problem
from trench_ecs.match import Match
from trench_ecs.mods.library import ModReport, mods_folder
from trench_ecs.mods.switches import set_enabled
from trench_ecs.screens.screen import Panel, Screen


class ModList(Panel):
    def __init__(self, screen: Screen) -> None:
        super().__init__(screen)
        self._pages, self._problem_pages = Pages(8), Pages(3)
        self._chosen: Path | None = None
        self._ruleset = first_ruleset(self.game.resources.catalog).id

    def build(self) -> Node:
        mods = self.game.library.mods
        self._pages.size, self._problem_pages.size = rows_that_fit(40, 8, besides=68), 2 if is_small() else 3
        chosen = next((mod for mod in mods if mod.path == self._chosen), mods[0] if mods else None)
        lines = [self._line(mod, mod is chosen) for mod in self._pages.of(mods)]
        listing = column(
            lines or text("prose", phrase("mods.none")), space(), self._pages.chooser(), width=380, gap=4
        )
        details = node("well", self._details(chosen) if chosen else text("prose", phrase("mods.how")), grow=1)
        return dialog(
            phrase("mods.title"),
            row(listing, details, align="stretch", height=400, gap=16),
            text("faded", phrase("mods.folder", folder=str(mods_folder()))),
            buttons=[
                button("open_folder"),
                chooser("ruleset", name_of(self._rules())),
                button("sandbox"),
                button("back"),
            ],
            width=1000,
        )

    def on_choose(self, path: Path) -> None:
        self._chosen = path

    def on_switch(self, path: Path) -> None:
        self._chosen = path
        with self.game.telling():
            set_enabled(path, not any(mod.enabled for mod in self.game.library.mods if mod.path == path))
            self.game.reload()

    def on_page(self, step: int) -> None:
        self._pages.turn(step)

    def on_problems(self, step: int) -> None:
        self._problem_pages.turn(step)

    def on_open_folder(self) -> None:
        with self.game.telling():
            mods_folder().mkdir(parents=True, exist_ok=True)
            typer.launch(str(mods_folder()))

    def on_ruleset(self, step: int) -> None:
        self._ruleset = stepped(
            [one.id for one in self.game.resources.catalog.all(Ruleset)], self._ruleset, step
        )

    def on_sandbox(self) -> None:
        ruleset = self._rules()
        phase = "move" if "move" in ruleset.phases else None
        match = Match.from_catalog(self.game.resources.catalog, {"ruleset": ruleset.id, "phase": phase})
        self.game.open.sandbox(match)

    def _rules(self) -> Ruleset:
        catalog = self.game.resources.catalog
        return catalog.find(Ruleset, self._ruleset) or first_ruleset(catalog)

    def _line(self, mod: ModReport, chosen: bool) -> Node:
        state = "skull" if mod.broken else "warning" if mod.problems else None
        return row(
            checkbox(Action("switch", mod.path), mod.enabled) if mod.installed else icon("ok", "big_icon"),
            line(
                Action("choose", mod.path),
                text("label", mod.name, grow=1),
                state and icon(state),
                chosen=chosen,
                grow=1,
            ),
        )

    def _details(self, mod: ModReport) -> list[Node | None]:
        state = "off" if not mod.enabled else "broken" if mod.broken else "on" if mod.installed else "given"
        return [
            text("heading", f"{mod.name} {mod.version}"),
            text("harm" if state == "broken" else "gold", phrase(f"mods.{state}")),
            text("faded", mod.description) if mod.description else None,
            *(_problem(problem) for problem in self._problem_pages.of(mod.problems)),
            space(),
            self._problem_pages.chooser("problems"),
        ]


def _problem(problem: Problem) -> Node:
    words = str(replace(problem, file=Path(problem.file).name, warning=False))
    return row(icon("warning" if problem.warning else "skull"), text("detail", words, grow=1), align="start")
