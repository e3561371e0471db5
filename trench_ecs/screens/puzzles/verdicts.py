"""What a puzzle says when its turn is over: the lesson, or the offer of another try."""

from collections.abc import Callable

from components import Phrase, Puzzle
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import button, dialog, row, text
from systems.queries.words import key_or_words, phrase
from trench_ecs.screens.campaign.goals import medal_icon, tick_box
from trench_ecs.screens.puzzles.words import aim_words
from trench_ecs.screens.screen import Panel, Screen

Way = Callable[[], None]


def solved_sign(hinted: bool, side: int = 16) -> Node:
    """A medal is for a puzzle that was solved with no hint."""
    return (
        tick_box(True)._replace(layout={"width": side, "height": side}) if hinted else medal_icon(True, side)
    )


def solved_words(hinted: bool) -> Phrase:
    return phrase("puzzle.solved_with_hint" if hinted else "puzzle.solved_alone")


class Solved(Panel):
    def __init__(
        self,
        screen: Screen,
        puzzle: Puzzle,
        hinted: bool,
        tally: Phrase,
        onward: Way | None,
        again: Way,
        leave: Way,
    ) -> None:
        super().__init__(screen)
        self._puzzle, self._hinted, self._tally = puzzle, hinted, tally
        self._onward, self._again, self._leave = onward, again, leave

    def build(self) -> Node:
        lesson = self._puzzle.lesson and node("sheet", text("lesson", key_or_words(self._puzzle.lesson)))
        standing = row(
            solved_sign(self._hinted, 24),
            text("body", solved_words(self._hinted), grow=1),
            text("gold", self._tally),
        )
        buttons = [self._onward and button("puzzle_next"), button("puzzle_again"), button("puzzle_leave")]
        return dialog(phrase("puzzle.solved"), lesson or None, standing, buttons=buttons, width=680)

    def on_next_phase(self) -> None:
        (self._onward or self._leave)()

    on_confirm = on_next_phase

    def on_reroll(self) -> None:
        self.screen.pop()
        self._again()

    def on_back(self) -> None:
        self._leave()


class Unsolved(Panel):
    def __init__(self, screen: Screen, puzzle: Puzzle, again: Way, go_on: Way, leave: Way) -> None:
        super().__init__(screen)
        self._puzzle, self._again, self._go_on, self._leave = puzzle, again, go_on, leave

    def build(self) -> Node:
        return dialog(
            phrase("puzzle.unsolved"),
            text("citation", aim_words(self._puzzle)),
            text("missed", phrase("puzzle.unsolved_detail")),
            buttons=[button("puzzle_retry"), button("puzzle_go_on"), button("puzzle_list")],
            width=680,
        )

    def on_reroll(self) -> None:
        self.screen.pop()
        self._again()

    on_confirm = on_next_phase = on_reroll

    def on_back(self) -> None:
        self.screen.pop()
        self._go_on()

    on_undo = on_back

    def on_puzzle_list(self) -> None:
        self._leave()
