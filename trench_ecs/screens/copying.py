"""Copying a line for another program, and reading what another program has copied."""

from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import button, row, text
from trench_ecs.screens.screen import Screen


def clipboard_text(screen: Screen) -> str:
    """For the handler of a Paste button, which is `button("paste")`."""
    return screen.devices.clipboard.get_clipboard_text()


class Copying:
    """A mixin for a panel that has Copy buttons. Each says "Copied" until something else is."""

    screen: Screen
    copied = ""

    def copy_button(self, line: str, width: int | None = 150) -> Node:
        return button("copied" if line == self.copied else "copy_line", value=line, width=width)

    def copy_line(self, line: str, letters: int = 48) -> Node:
        """So many letters of the line, and the button that copies all of it."""
        start = line if len(line) <= letters else f"{line[: letters - 1]}…"
        shown = node("well", text("small", start), grow=1)
        return row(shown, self.copy_button(line))

    def on_copy_line(self, line: str) -> None:
        self.screen.devices.clipboard.set_clipboard_text(line)
        self.copied = line
