"""A puzzle's battle screen: its aim and tools above the board, and the unit's card below."""

from components import Puzzle, View
from components.inputs import Action
from components.screen import Control
from systems.doctrines.queries import doctrines_of
from systems.frontend.interface.fitting import is_small, room
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import column, emblem, icon, row, text
from systems.queries.words import description_of, joined, name_of, phrase
from trench_ecs.puzzles.opening import ENEMY, PLAYER
from trench_ecs.screens.battle.battle import Battle
from trench_ecs.screens.battle.compact import GAP, action_of, share, tool
from trench_ecs.screens.battle.hud import CARD, EDGE, LEAST_CARD, Hud, board_view
from trench_ecs.screens.battle.parts import Layout
from trench_ecs.screens.puzzles.solving import Solving
from trench_ecs.screens.puzzles.words import aim_words, chapter_of, numbered

TOOLS = ("undo", "redo", "reroll", "hint", "back")
BAR, BAND, GUIDE = 48, 42, 22
WIDEST_CARD, ACTIONS, ENDING = 720, 330, 200
HINT, NAMED, DESCRIBED = 600, 200, 600
"""The width that a hint needs, and those from which a doctrine has its name and its description."""


class PuzzleLayout(Layout[Battle]):
    _hud: Hud | None = None

    def build(self, view: View, shown: View) -> Node:
        self.board_width = width = room()[0] - 2 * EDGE
        self._hud = hud = Hud(self.battle, view, shown)
        solving = self.battle.part(Solving)
        above = [self._bar(hud, solving.puzzle), self._band(solving, shown)]
        return node(
            "whole_screen", above, board_view(), self._dock(hud, width), padding=(EDGE, EDGE), gap=GAP
        )

    def presses(self, action: Action) -> bool:
        return self._hud is not None and self._hud.presses(action)

    def place_banner(self, banner: Node | None) -> Node:
        """There is only one turn, and the power's button shows that it is ready."""
        return node("centred")

    def _bar(self, hud: Hud, puzzle: Puzzle) -> Node:
        small, aim = is_small(), aim_words(puzzle)
        title = column(
            text("aside", chapter_of(puzzle)),
            text("gold" if small else "heading", numbered(puzzle, self.battle.resources.catalog)),
            gap=0,
        )
        by_action = {action_of(one): one for one in hud.tools}
        return row(
            node("hud_panel", title, width=210 if small else 300, padding=(10, 0), justify="centre"),
            node(
                "puzzle_aim",
                Control(Action("about", "aim"), tooltip=aim),
                text("small_aim" if small else "aim", aim, grow=1),
                grow=1,
            ),
            [tool(by_action[name], 62 if small else 76, BAR, labelled=True) for name in TOOLS],
            height=BAR,
            gap=GAP,
            align="stretch",
        )

    def _band(self, solving: Solving, view: View) -> Node:
        """The doctrines and kit in play, and the hint. It keeps its height, or the board would move."""
        means = [(seat, id) for seat in (PLAYER, ENEMY) for id in doctrines_of(view, seat).adopted]
        means += dict.fromkeys((unit.player, id) for unit in solving.puzzle.units for id in unit.carries)
        each = (self.board_width - (HINT if solving.idea else 0)) // max(1, len(means))
        notes = [_note(view, seat, id, each if not solving.idea else min(each, NAMED)) for seat, id in means]
        words = solving.idea and [icon("hint"), text("band", solving.idea, grow=1)]
        hint = words and node("sheet", words, flow="row", align="centre", padding=(12, 0))
        return row(notes, hint or None, height=BAND, gap=GAP, align="stretch", justify="centre")

    def _dock(self, hud: Hud, width: int) -> Node:
        buttons = min(ACTIONS, width - ENDING - LEAST_CARD - 2 * GAP)
        card = min(WIDEST_CARD, width - ENDING - buttons - 2 * GAP)
        half = share(CARD, 2)
        powers = bool(hud.powers) and hud.cells(hud.powers, ENDING, half)
        ending = column(powers, hud.cells(hud.ending, ENDING, half), gap=GAP, width=ENDING, justify="end")
        cells = row(
            row(hud.card(card), hud.action_grid(buttons, CARD), gap=GAP, grow=1),
            ending,
            gap=GAP,
            height=CARD,
            align="stretch",
        )
        return column(hud.guide(width, 36 if is_small() else GUIDE), cells, gap=1)


def _note(view: View, seat: int, id: str, width: int) -> Node:
    """With as many words as this width has room for. Its tooltip has them all."""
    prefab = view.rules.prefabs[id]
    name = name_of(prefab) if seat == PLAYER else phrase("puzzle.of_enemy", name=name_of(prefab))
    return node(
        "hud_panel",
        Control(Action("about", id), tooltip=joined("lines", [name, description_of(prefab)])),
        emblem(id, 24),
        width >= NAMED and text("gold" if seat == PLAYER else "harm", name),
        width >= DESCRIBED and text("band", description_of(prefab)),
        flow="row",
        align="centre",
        gap=8,
        padding=(10, 0),
    )
