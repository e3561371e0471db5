"""The pause menu."""

from collections.abc import Callable
from typing import NamedTuple

from components import Phrase
from components.inputs import Action
from systems.frontend.interface.nodes import Node
from systems.frontend.interface.widgets import column, dialog
from trench_ecs.screens.battle.choices import Choices, choice_buttons, choose
from trench_ecs.screens.copying import Copying
from trench_ecs.screens.screen import Panel, Screen


class Menu(NamedTuple):
    title: Phrase
    choices: Choices
    above: object = None
    below: object = None
    width: int = 340


class Pause(Copying, Panel):
    def __init__(self, screen: Screen, menu: Callable[[], Menu]) -> None:
        """An online battle goes on behind it, so the menu is asked for again and again."""
        super().__init__(screen)
        self._menu = menu

    def build(self) -> Node:
        title, choices, above, below, width = self._menu()
        return dialog(title, above, column(choice_buttons(choices), gap=6), below, buttons=[], width=width)

    def act(self, action: Action) -> None:
        if not choose(self.screen, self._menu().choices, action):
            super().act(action)
