"""Asks which soldier gets a piece of kit, or takes on what an event asks."""

from collections.abc import Callable

from components import Phrase
from components.inputs import Action
from components.screen import Control
from systems.frontend.interface.fitting import dialog_room
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import button, column, dialog, row
from trench_ecs.march.choices import Choice
from trench_ecs.march.playing import why_not
from trench_ecs.march.state import MarchRun
from trench_ecs.march.words import Line
from trench_ecs.missions.veterans import Veteran
from trench_ecs.screens.company.cards import soldier_card
from trench_ecs.screens.march.lines import battle_ruleset, toned
from trench_ecs.screens.screen import Panel, Screen

WIDTH, ACROSS, GAP = 840, 3, 6


class SoldierPicker(Panel):
    """It closes, and then calls `decide` with the `choice` for the soldier's number."""

    def __init__(
        self,
        screen: Screen,
        run: MarchRun,
        title: Phrase,
        lines: list[Line],
        choice: Callable[[int], Choice],
        decide: Callable[[Choice], object],
    ) -> None:
        super().__init__(screen)
        self._run, self._title, self._lines, self._choice, self._decide = run, title, lines, choice, decide

    def opened(self) -> None:
        # A pad would start on the first soldier.
        self.screen.focus.control = Action("back") if self.screen.focus.by_pad else None

    def build(self) -> Node:
        width = min(WIDTH, dialog_room()[0] - 12)
        cards = [self._card(one, (width + GAP) // ACROSS - GAP) for one in self._run.company]
        rows = [row(cards[at : at + ACROSS], gap=GAP) for at in range(0, len(cards), ACROSS)]
        about = bool(self._lines) and node("well", toned(self._lines), gap=2)
        return dialog(
            self._title, about, column(rows, gap=GAP), buttons=[button("choose_later")], width=width + 48
        )

    def on_soldier(self, number: int) -> None:
        self.screen.pop()
        self._decide(self._choice(number))

    def _card(self, soldier: Veteran, width: int) -> Node:
        refusal = why_not(self._run, self._choice(soldier.number), self.game.resources.catalog)
        control = Control(Action("soldier", soldier.number), refusal=refusal)
        look = "soldier_card_dim" if refusal else "soldier_card"
        return soldier_card(soldier, control, battle_ruleset(self._run), look, width=width)
