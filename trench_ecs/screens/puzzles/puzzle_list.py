"""The list of puzzles by chapter, with a preview of the chosen one."""

from functools import partial
from itertools import groupby

from components import Puzzle
from components.inputs import Action
from components.screen import Control
from systems.frontend.interface.fitting import is_small, room, scroll
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import button, column, row, text
from systems.frontend.resources import Resources
from systems.queries.words import key_or_words, name_of, phrase
from trench_ecs.match import Match
from trench_ecs.missions.checking import PASSIVE
from trench_ecs.puzzles.opening import opening_of
from trench_ecs.puzzles.solved import stored_puzzles
from trench_ecs.saves.file import Details
from trench_ecs.screens.battle.battle import Battle
from trench_ecs.screens.battle.compact import GAP, grid, share
from trench_ecs.screens.battle.local_source import LocalSource
from trench_ecs.screens.campaign.goals import GoalDisplay, medal_icon
from trench_ecs.screens.puzzles.layout import PuzzleLayout
from trench_ecs.screens.puzzles.preview import Preview
from trench_ecs.screens.puzzles.solving import Solving
from trench_ecs.screens.puzzles.verdicts import solved_sign, solved_words
from trench_ecs.screens.puzzles.words import aim_words, chapter_of, in_order, numbered
from trench_ecs.screens.screen import Game, Screen
from trench_ecs.screens.seats import HUMAN

COLUMNS, WITH_NAME = 5, 120
"""How many puzzles are in a row, and the width from which each shows its name."""


def begin_puzzle(game: Game, puzzle: Puzzle) -> None:
    """It has no autosave: a puzzle takes a minute, and must not push out the saves of battles."""
    with game.telling():
        opening, begin = opening_of(puzzle, game.resources.catalog), partial(begin_puzzle, game)
        source = LocalSource(
            Match(opening), Details(players=(HUMAN, PASSIVE), look=puzzle.look), lambda _: None
        )
        game.show(Battle(game, source, PuzzleLayout(), [GoalDisplay(), Solving(puzzle, opening, begin)]))


class PuzzleList(Screen):
    def __init__(self, game: Game, id: str = "") -> None:
        """Without an id, it opens on the first puzzle that is not solved."""
        super().__init__(game)
        self.cues.music = "music_title"
        self._solved = game.unwritten.load(stored_puzzles()).solved
        self._choose(id)
        self.focus.control = Action("puzzle", self._chosen.id)

    def build(self) -> Node:
        small = is_small()
        side = 340 if small else 480
        chapters = [
            self._chapter(list(puzzles), min(900, room()[0] - side - 48))
            for _, puzzles in groupby(self._puzzles, key=lambda one: one.chapter)
        ]
        listed = node("centred", scroll("puzzles", chapters, gap=4 if small else 8), grow=1, padding=(0, 8))
        below = row(listed, self._dossier(side), align="stretch", grow=1, gap=0)
        return node("whole_screen", self._bar(), below)

    def adopt(self, resources: Resources) -> None:
        super().adopt(resources)
        self._choose(self._chosen.id)

    def tick(self, dt: float) -> None:
        """The preview follows the keys' focus."""
        focused = self.focus.control
        if self.focus.by_keys and focused and focused.name == "puzzle" and focused.value != self._chosen.id:
            self._choose(str(focused.value))
            self.refresh()

    def on_puzzle(self, id: str) -> None:
        """A second click opens it."""
        self.on_next_phase() if id == self._chosen.id else self._choose(id)

    def on_next_phase(self) -> None:
        begin_puzzle(self.game, self._chosen)

    on_confirm = on_next_phase

    def on_back(self) -> None:
        self.game.open.title()

    def _choose(self, id: str) -> None:
        self._puzzles = puzzles = in_order(self.resources.catalog)
        due = next((one for one in puzzles if one.id not in self._solved), puzzles[0])
        self._chosen = next((one for one in puzzles if one.id == id), due)
        self._preview: Preview | None = None
        with self.game.telling():
            self._preview = Preview(self._chosen, self.resources)

    def _bar(self) -> Node:
        solves = [self._solved[one.id] for one in self._puzzles if one.id in self._solved]
        medals = row(
            Control(Action("about", "medals"), tooltip=phrase("puzzle.medals_about")),
            medal_icon(True, 24),
            text("gold", sum(not one.hinted for one in solves)),
            gap=4,
        )
        about = not is_small() and text("aside", phrase("puzzle.about"))
        return node(
            "strip",
            column(text("title", phrase("puzzle.title")), about, align="start", gap=0, grow=1),
            text("gold", phrase("puzzle.tally", count=len(solves), total=len(self._puzzles))),
            medals,
            button("back"),
            height=56 if is_small() else 76,
            gap=18,
            padding=(20, 6),
        )

    def _chapter(self, puzzles: list[Puzzle], width: int) -> Node:
        done = sum(one.id in self._solved for one in puzzles)
        heading = row(text("gold", chapter_of(puzzles[0]), grow=1), text("aside", f"{done}/{len(puzzles)}"))
        cells = [self._entry(one, share(width, COLUMNS)) for one in puzzles]
        return column(heading, grid(cells, COLUMNS), gap=GAP if not is_small() else 0, width=width)

    def _entry(self, puzzle: Puzzle, width: int) -> Node:
        solve, named = self._solved.get(puzzle.id), width >= WITH_NAME
        number = text("label", self._puzzles.index(puzzle) + 1)
        sign = solve and solved_sign(solve.hinted)
        return node(
            "button_line_chosen" if puzzle is self._chosen else "button_line",
            Control(Action("puzzle", puzzle.id), tooltip=None if named else name_of(puzzle)),
            [column(number, sign, gap=0, align="centre", width=22), text("band", name_of(puzzle), grow=1)]
            if named
            else [number, sign],
            width=width,
            height=40 if is_small() else 68,
            padding=(8, 0),
            gap=6,
            justify="centre",
        )

    def _dossier(self, width: int) -> Node:
        puzzle, solve = self._chosen, self._solved.get(self._chosen.id)
        length = len(puzzle.solution)
        known = scroll(
            "dossier",
            self._preview and row(self._preview.board(width - 72), justify="centre"),
            text("citation", aim_words(puzzle)),
            length > 1 and text("missed", phrase("puzzle.length", count=length)),
            self._preview and self._preview.forces(width - 72),
            solve
            and node(
                "well",
                row(solved_sign(solve.hinted), text("body", solved_words(solve.hinted))),
                bool(puzzle.lesson) and text("note", key_or_words(puzzle.lesson)),
            ),
            gap=4 if is_small() else 10,
            grow=1,
        )
        title = text("heading" if is_small() else "title", numbered(puzzle, self.resources.catalog))
        return node("panel", title, known, button("puzzle_play", height=48), width=width, gap=8)
