"""Rebinding keys, and what a gamepad's buttons do."""

from collections import defaultdict
from typing import get_args

from components import Phrase
from components.inputs import Action
from components.theme import KeySet
from systems.frontend.interface.fitting import rows_that_fit
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import (
    Pages,
    button,
    chooser,
    column,
    dialog,
    icon,
    key_name,
    line,
    pad_name,
    row,
    stepped,
    text,
)
from systems.queries.words import joined, phrase
from trench_ecs.screens.screen import Panel, Screen

ROWS, COLUMNS = 11, 3
RIVALS: dict[KeySet, KeySet] = {"left_keys": "right_keys", "right_keys": "left_keys"}
"""The halves of a split screen share a keyboard, so their keys can clash too."""


class KeyList(Panel):
    def __init__(self, screen: Screen) -> None:
        super().__init__(screen)
        self._pages = Pages(ROWS * COLUMNS)
        self._set: KeySet = "keys"
        self._asking: str | None = None

    def build(self) -> Node:
        keys, clashes = self.game.resources.keys_in(self._set), self._clashes()
        rows = rows_that_fit(38, ROWS, besides=65)
        self._pages.size = rows * COLUMNS
        lines = [
            self._line(action, keys[action], keys[action] in clashes) for action in self._pages.of(list(keys))
        ]
        columns = [
            column(lines[start : start + rows], gap=2, width=330) for start in range(0, len(lines), rows)
        ]
        return dialog(
            phrase("keys.title"),
            row(chooser("key_set", phrase(f"keys.{self._set}"), width=440), justify="centre"),
            text("guide", self._guide(clashes)),
            row(columns, align="start", height=rows * 38),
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
        """Both halves of a split screen are stored, as a choice in either stops both following the layout."""
        resources, changes = self.game.resources, {}
        for key_set in (self._set, *([RIVALS[self._set]] if self._set in RIVALS else [])):
            wanted, usual = resources.keys_in(key_set), resources.usual_keys(key_set)
            if key_set == self._set:
                wanted[self._asking or ""] = key
            changes[key_set] = {name: bound for name, bound in wanted.items() if bound != usual.get(name)}
        self.game.change_settings(**changes)
        self._asking = None

    def on_default_keys(self) -> None:
        self.game.change_settings(**{self._set: {}})

    def on_key_set(self, step: int) -> None:
        self._set = stepped(get_args(KeySet), self._set, step)

    def on_page(self, step: int) -> None:
        self._pages.turn(step)

    def _line(self, action: str, key: str, clashes: bool) -> Node:
        asking = action == self._asking
        return line(
            Action("rebind", action),
            text("small", _action_name(action), grow=1),
            clashes and icon("warning"),
            node("key_cap", text("tiny", "…" if asking else key_name(key) if key else "–")),
            chosen=asking,
        )

    def _clashes(self) -> dict[str, list[Phrase]]:
        """The keys with more than one use, and those uses."""
        resources, uses = self.game.resources, defaultdict(list)
        usual, shared = resources.usual_keys(self._set), set[str]()
        for action, key in resources.keys_in(self._set).items():
            # The theme gives one key to actions of different screens, such as the editor and a battle.
            if key != usual[action] or key not in shared:
                uses[key].append(_action_name(action))
            shared |= {key} if key == usual[action] else set()
        for action, key in resources.keys_in(RIVALS[self._set]).items() if self._set in RIVALS else ():
            if key in uses:
                uses[key].append(phrase("keys.of_other_half", action=_action_name(action)))
        return {key: names for key, names in uses.items() if key and len(names) > 1}

    def _guide(self, clashes: dict[str, list[Phrase]]) -> Phrase:
        if self._asking:
            return phrase("keys.press", action=_action_name(self._asking))
        for key, (first, second, *_) in clashes.items():
            return phrase("keys.clash", key=key_name(key), first=first, second=second)
        return phrase("keys.choose")


class PadList(Panel):
    def build(self) -> Node:
        buttons = defaultdict(list)
        for name, action in self.game.resources.theme.gamepad.buttons.items():
            buttons[action].append(pad_name(name))
        lines = [
            row(text("small", _action_name(action), grow=1), text("gold", joined("list", names)))
            for action, names in buttons.items()
        ]
        half = (len(lines) + 1) // 2
        columns = [node("well", part, grow=1) for part in (lines[:half], lines[half:])]
        return dialog(
            phrase("pad.title"),
            row(columns, align="stretch"),
            text("faded", phrase("pad.about")),
            buttons=[button("back")],
            width=1000,
        )


def _action_name(action: str) -> Phrase:
    name, _, number = action.rpartition("_")
    return (
        phrase(f"action.{name}", number=number)
        if number.isdigit()
        else Phrase(f"action.{action}", default=action)
    )
