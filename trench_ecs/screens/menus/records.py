"""The player's records: wins by commander and level, the best runs, and the puzzles that are solved."""

from components import Commander, MarchRules, Mind, Owner, Phrase, Puzzle
from components.inputs import Action
from components.screen import Image
from systems.frontend.interface.fitting import rows_that_fit
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import Pages, button, column, dialog, icon, line, row, stat, text
from systems.queries.words import name_of, phrase, verbatim
from trench_ecs.ai.roster import player_names, player_title
from trench_ecs.march.stored import FinishedRun, stored_marches
from trench_ecs.march.words import rank_name
from trench_ecs.puzzles.solved import stored_puzzles
from trench_ecs.records import RECORDS, WinsAndLosses
from trench_ecs.screens.screen import Panel, Screen

TABS = "battles", "runs", "puzzles"
ROW, MOST_ROWS, NAME, MOST_LEVELS, PUZZLES_ACROSS = 34, 10, 220, 4, 3
NOTHING = verbatim("–")


class Records(Panel):
    def __init__(self, screen: Screen) -> None:
        super().__init__(screen)
        self._tab, self._pages, load = TABS[0], Pages(MOST_ROWS), self.game.unwritten.load
        self._battles, self._marches = load(RECORDS).battles, load(stored_marches())
        self._solved = load(stored_puzzles()).solved

    def build(self) -> Node:
        self._pages.size = rows_that_fit(ROW, MOST_ROWS, besides=150)
        tabs = [
            line(
                Action("tab", tab),
                text("value", phrase(f"records.tab.{tab}")),
                chosen=tab == self._tab,
                grow=1,
            )
            for tab in TABS
        ]
        head, rows = {"battles": self._wins, "runs": self._runs, "puzzles": self._puzzles}[self._tab]()
        # Each tab has the same height, so that the buttons stay where they are.
        table = node("well", head, column(self._pages.of(rows), gap=0, height=self._pages.size * ROW), gap=2)
        return dialog(
            phrase("records.title"),
            row(tabs, gap=4),
            table,
            row(self._tab == TABS[0] and text("faded", phrase("records.battles_about"), grow=1), height=36),
            buttons=[self._pages.chooser(), button("back")],
            width=840,
        )

    def on_tab(self, tab: str) -> None:
        self._tab, self._pages.page = tab, 0

    def on_page(self, step: int) -> None:
        self._pages.turn(step)

    def _wins(self) -> tuple[Node, list[Node]]:
        catalog = self.game.resources.catalog
        levels = [name for name in player_names(catalog) if catalog.find(Mind, name)]
        met = {level for own in self._battles.values() for level in own}
        # Where a mod's computer player has been met, a level that has not gives way to it.
        shown = sorted(levels, key=lambda name: name not in met)[:MOST_LEVELS]
        levels = [name for name in levels if name in shown]
        titles = [*(player_title(level, catalog) for level in levels), phrase("records.march")]
        head = row(
            text("gold", phrase("records.commander"), width=NAME),
            [_cell(title, "guide") for title in titles],
            height=26,
        )
        leaders = [one.id for one in catalog.all(Commander)] + [""] * ("" in self._battles)
        return head, [
            row(
                self._leader(id),
                [_count(self._battles.get(id, {}).get(level)) for level in levels],
                self._best_rank(id),
                height=ROW,
            )
            for id in leaders
        ]

    def _best_rank(self, commander: str) -> Node:
        won = [one.rank for one in self._marches.results if one.commander == commander and one.wins]
        return _cell(phrase("records.rank", rank=max(won)), "value") if won else _cell(NOTHING)

    def _runs(self) -> tuple[Node, list[Node]]:
        runs = self._marches.best_runs
        played, won = (sum(getattr(one, what) for one in self._marches.results) for what in ("runs", "wins"))
        words = phrase("records.runs", won=won, played=played) if runs else phrase("records.no_runs")
        return row(text("gold", words), height=26), [self._run(one) for one in runs]

    def _run(self, run: FinishedRun) -> Node:
        march = self.game.resources.catalog.find(MarchRules, run.march)
        ending = phrase("records.won") if run.ending == "won" else phrase("records.lost", count=run.wins)
        return row(
            stat("trophy", run.score, "label", width=80),
            self._leader(run.commander),
            text(
                "small",
                rank_name(march, run.rank) if march else phrase("records.rank", rank=run.rank),
                width=120,
            ),
            text("gain" if run.ending == "won" else "small", ending, width=110),
            stat("skull", run.fallen, width=44),
            text("aside", run.day or phrase("records.seed", seed=run.seed), grow=1),
            height=ROW,
        )

    def _puzzles(self) -> tuple[Node, list[Node]]:
        puzzles, solved = self.game.resources.catalog.all(Puzzle), self._solved
        done = [solved[one.id] for one in puzzles if one.id in solved]
        unaided = sum(not one.hinted for one in done)
        words = phrase("records.puzzles", solved=len(done), count=len(puzzles), unaided=unaided)
        cells = [
            row(
                icon("ok" if solved[one.id].hinted else "star") if one.id in solved else row(width=16),
                text("small" if one.id in solved else "aside", name_of(one), grow=1),
                width=240,
            )
            for one in puzzles
        ]
        rows = [
            row(cells[at : at + PUZZLES_ACROSS], height=ROW) for at in range(0, len(cells), PUZZLES_ACROSS)
        ]
        return row(text("gold", words), height=26), rows

    def _leader(self, id: str) -> Node:
        found = self.game.resources.catalog.find(Commander, id)
        face = (
            node("portrait", Image(found.portrait), Owner(0), width=32, height=32) if found else row(width=32)
        )
        name = name_of(found) if found else verbatim(id) if id else phrase("records.no_commander")
        return row(face, text("label", name, grow=1), width=NAME)


def _count(count: WinsAndLosses | None) -> Node:
    if count is None:
        return _cell(NOTHING)
    return _cell(phrase("records.count", won=count.won, played=count.won + count.lost), "value")


def _cell(words: Phrase, style: str = "caption") -> Node:
    return text(style, words, width=98)
