"""Gestures in a text field: typing, the keys that edit, and selecting with the pointer."""

from dataclasses import replace

import esper

from components import Position
from components.inputs import Action, Caret, Focus, Outbox, PointerPressed
from components.screen import Caption, Entry, TypedLine
from components.widgets import Text, TextField
from systems.frontend import editing
from systems.frontend.devices import Devices
from systems.frontend.graphics.directions import LEFTWARDS, runs_leftwards
from systems.frontend.handlers import actions, controls
from systems.frontend.resources import Resources
from systems.world import single

MOTIONS = {
    "left": "left",
    "right": "right",
    "home": "home",
    "end": "end",
    "ctrl+left": "word_left",
    "ctrl+right": "word_right",
    "ctrl+home": "home",
    "ctrl+end": "end",
}
ERASURES = {
    "backspace": "left",
    "delete": "right",
    "ctrl+backspace": "word_left",
    "ctrl+delete": "word_right",
}
MAC_MOTIONS = MOTIONS | {
    "alt+left": "word_left",
    "alt+right": "word_right",
    "ctrl+left": "home",
    "ctrl+right": "end",
    "ctrl+up": "home",
    "ctrl+down": "end",
}
MAC_ERASURES = ERASURES | {
    "alt+backspace": "word_left",
    "alt+delete": "word_right",
    "ctrl+backspace": "home",
    "ctrl+delete": "end",
}
SAME_KEYS = {
    "shift+insert": "ctrl+v",
    "ctrl+shift+v": "ctrl+v",
    "ctrl+insert": "ctrl+c",
    "shift+delete": "ctrl+x",
}
MIRRORED = {"left": "right", "right": "left", "word_left": "word_right", "word_right": "word_left"}
"""In a text that runs from right to left, the left arrow goes on."""
STEPS = {"tab": 1, "down": 1, "shift+tab": -1, "up": -1}


def caret_in(field: Action, text: str) -> Caret | None:
    """The caret, if this field takes typing. It goes to the end of a text that it did not type."""
    focus = single(Focus)
    if focus.editing != field:
        return None
    kept = focus.caret
    return (
        kept
        if kept and (kept.field, kept.text) == (field, text)
        else Caret(field, text, len(text), len(text))
    )


def repeats(key: str) -> bool:
    """Whether a key that is held in a field acts again and again."""
    return key.rpartition("+")[2].removeprefix("num_") in ("left", "right", "backspace", "delete")


def type_text(text: str) -> None:
    if (field := _open()) and (typed := editing.one_line(text)):
        field.insert(typed)


def press_key(key: str) -> bool:
    """Whether a field took the key. Whatever the bindings, letters type."""
    field, focus = _open(), single(Focus)
    if field is None:
        return False
    if key in ("enter", "escape"):
        focus.editing = None
        if key == "enter":
            single(Outbox).actions.append(Action("entered", field.caret.field))
    elif key in STEPS:
        focus.control, focus.by_keys = focus.editing, True
        controls.cycle(STEPS[key])
        if reached := _open():
            reached.keep(editing.select_all(reached.caret))
    # AltGr is Ctrl+Alt on Windows, and types.
    elif not field.edit(key.replace("num_", "")) and key.startswith("ctrl+") and "alt+" not in key:
        for action, bound in single(Resources).keys.items():
            if bound == key:
                actions.act(action)
    return True


def press_pointer(found: controls.Found, press: PointerPressed) -> None:
    """One click places the caret, two select a word, and three select all."""
    if found.control.refusal or not esper.has_component(found.entity, TextField):
        return
    single(Focus).editing = found.control.action
    field = OpenField(found)
    if press.clicks == 1:
        field.keep(editing.place(field.caret, round(field.index_at(press.x)), press.shift))
    elif press.clicks == 2:
        field.keep(editing.select_word(field.caret, int(field.index_at(press.x)), field.shown))
    else:
        field.keep(editing.select_all(field.caret))


def drag_pointer(x: float) -> None:
    if field := _open():
        field.keep(editing.place(field.caret, round(field.index_at(x)), extend=True))


class OpenField:
    """The field that takes typing, for the length of one gesture."""

    def __init__(self, found: controls.Found) -> None:
        self._entity, action = found.entity, found.control.action
        self._entry = esper.component_for_entity(found.entity, Entry)
        self._line = next(
            (line for line, part in esper.get_component(TypedLine) if part.field == action), None
        )
        caret = caret_in(action, self._entry.text)
        assert caret
        first = esper.component_for_entity(self._line, Caption).first if self._line else 0
        self.caret, self.shown = replace(caret, first=first), self._entry.shown

    def edit(self, key: str) -> bool:
        """Whether this is one of the keys that edit."""
        caret, clipboard, mac = self.caret, single(Devices).clipboard, single(Resources).keyboard.mac
        key = SAME_KEYS.get(key, key)
        unshifted = key.replace("shift+", "")
        if motion := (MAC_MOTIONS if mac else MOTIONS).get(unshifted):
            motion = MIRRORED.get(motion, motion) if runs_leftwards(self.shown) else motion
            self.keep(editing.move(caret, motion, self.shown, extend=unshifted != key))
        elif motion := (MAC_ERASURES if mac else ERASURES).get(unshifted):
            self.keep(editing.erase(caret, motion, self.shown))
        elif key == "ctrl+a":
            self.keep(editing.select_all(caret))
        elif key == "ctrl+z":
            self.keep(editing.undo(caret))
        elif key == "ctrl+v":
            type_text(clipboard.get_clipboard_text())
        elif key not in ("ctrl+c", "ctrl+x"):
            return False
        elif editing.selected(caret) and not self._entry.secret:
            clipboard.set_clipboard_text(editing.selected(caret))
            if key == "ctrl+x":
                self.insert("")
        return True

    def insert(self, typed: str) -> None:
        self.keep(
            editing.insert(self.caret, typed, esper.component_for_entity(self._entity, TextField).limit)
        )

    def keep(self, caret: Caret) -> None:
        """Make this the field's caret, and tell its panel if the text has changed."""
        single(Focus).caret = caret
        if caret.text != self._entry.text:
            esper.add_component(self._entity, replace(self._entry, text=caret.text))
            single(Outbox).actions.append(Action(caret.field.name, caret.text))

    def index_at(self, x: float) -> float:
        """How many characters come before a pixel. Beyond the field's ends are those out of sight."""
        if self._line is None:
            return len(self.shown)
        caption, first = esper.component_for_entity(self._line, Caption), self.caret.first
        bold, typeface = esper.component_for_entity(self._line, Text).bold, single(Resources).gallery.typeface
        x -= esper.component_for_entity(self._line, Position).x
        if not LEFTWARDS.search(self.shown):
            whole = typeface.line(self.shown, caption.size, bold)
            return whole.index_at(x + whole.caret_at(first))
        # What is out of sight may lie on either side, so it is reached a character at a time.
        seen = typeface.line(caption.lines[0], caption.size, bold)
        index = seen.index_at(x)
        beyond = 0 if 0 <= x <= seen.width else (index == len(seen.spans)) - (index == 0)
        return max(0, min(first + index + beyond, len(self.shown)))


def _open() -> OpenField | None:
    found = controls.control_for(single(Focus).editing)
    return OpenField(found) if found else None
