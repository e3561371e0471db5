"""Rebinding keys."""

from collections import Counter

from components import Phrase
from components.inputs import Action
from systems.frontend.interface.nodes import Node, node
from systems.queries.words import phrase
from trench_ecs.screens.parts import Pages, button, column, dialog, icon, key_name, line, row, text
from trench_ecs.screens.screen import Panel, Screen

ROWS, COLUMNS = 11, 3


class KeyList(Panel):
    def __init__(self, screen: Screen) -> None:
        super().__init__(screen)
        self._pages = Pages(ROWS * COLUMNS)
        self._asking: str | None = None

    def build(self) -> Node:
        keys = self.game.kit.keys
        uses = Counter(keys.values())
        lines = [
            self._line(action, keys[action], uses[keys[action]] > 1) for action in self._pages.of(list(keys))
        ]
        columns = [
            column(lines[start : start + ROWS], gap=2, width=330) for start in range(0, len(lines), ROWS)
        ]
        return dialog(
            phrase("keys.title"),
            text("guide", self._guide(uses)),
            row(columns, align="start", height=ROWS * 38),
            buttons=[self._pages.chooser(), button("default_keys"), button("back")],
            width=1054,
        )

    def act(self, action: Action) -> None:
        """Whatever else the player does calls the question off."""
        if action.name != "key":
            self._asking, self.screen.focus.capturing = None, False
        super().act(action)

    def on_rebind(self, action: str) -> None:
        self._asking, self.screen.focus.capturing = action, True

    def on_key(self, key: str) -> None:
        kit = self.game.kit
        wanted = kit.keys | {self._asking or "": key}
        self.game.change_settings(
            keys={name: bound for name, bound in wanted.items() if bound != kit.theme.keys.get(name)}
        )
        self._asking = None

    def on_default_keys(self) -> None:
        self.game.change_settings(keys={})

    def on_page(self, step: int) -> None:
        self._pages.turn(step)

    def _line(self, action: str, key: str, clashes: bool) -> Node:
        asking = action == self._asking
        return line(
            Action("rebind", action),
            text("small", _action_name(action), grow=1),
            clashes and icon("warning"),
            node("key_cap", text("tiny", "…" if asking else key_name(key))),
            chosen=asking,
        )

    def _guide(self, uses: Counter[str]) -> Phrase:
        if self._asking:
            return phrase("keys.press", action=_action_name(self._asking))
        key, count = uses.most_common(1)[0]
        if count == 1:
            return phrase("keys.choose")
        first, second, *_ = (action for action, bound in self.game.kit.keys.items() if bound == key)
        return phrase("keys.clash", key=key_name(key), first=_action_name(first), second=_action_name(second))


def _action_name(action: str) -> Phrase:
    name, _, number = action.rpartition("_")
    return (
        phrase(f"action.{name}", number=number)
        if number.isdigit()
        else Phrase(f"action.{action}", default=action)
    )
