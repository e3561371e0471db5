"""A keyboard on the screen, with which a gamepad fills a text field."""

import esper

from components import TextField
from components.inputs import Action
from components.screen import Entry
from systems.frontend.handlers.controls import control_for
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import button, column, dialog, line, row, text
from systems.queries.words import phrase
from trench_ecs.screens.screen import Panel


class Keyboard(Panel):
    """The panel that has the field hears nothing until the text is done."""

    def __init__(self, form: Panel, field: Action) -> None:
        super().__init__(form.screen)
        found = control_for(field)
        assert found
        self._form, self._field, self._capitals = form, field, False
        self._text = esper.component_for_entity(found.entity, Entry).text
        self._limit = esper.component_for_entity(found.entity, TextField).limit

    def build(self) -> Node:
        layout = self.game.resources.texts["keyboard.capitals" if self._capitals else "keyboard.letters"]
        keys = [
            row(
                [
                    line(Action("letter", letter), text("value", letter), width=52, padding=(0, 0))
                    for letter in letters
                ],
                gap=4,
                justify="centre",
            )
            for letters in layout.split()
        ]
        edits = row([button(name, grow=1) for name in ("capitals", "blank", "erase")], gap=4)
        return dialog(
            phrase("keyboard.title"),
            node("well", text("prose", self._text + "|")),
            column(keys, edits, gap=4),
            buttons=[
                button("spelt"),
                button("submit") if hasattr(self._form, "on_entered") else None,
                button("cancel"),
            ],
            width=720,
        )

    def on_letter(self, letter: str) -> None:
        self._text = (self._text + letter)[: self._limit]

    def on_blank(self) -> None:
        self.on_letter(" ")

    def on_capitals(self) -> None:
        self._capitals = not self._capitals

    def on_buttons(self) -> None:
        """Erase and Done share their keys with the battle's actions, so that a pad has a button for each."""
        self._text = self._text[:-1]

    def on_next_phase(self) -> None:
        self.on_back()
        self._form.act(Action(self._field.name, self._text))

    def on_submit(self) -> None:
        self.on_next_phase()
        self._form.act(Action("entered", self._field))

    def on_back(self) -> None:
        super().on_back()
        self.screen.focus.control = self._field
