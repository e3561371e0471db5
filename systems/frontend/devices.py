"""Where a screen world's pictures and sounds go. The window brings real devices, and a test its own."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

from components.screen import Drawn
from systems.frontend.graphics.quads import Lens, Quad


class Surface(Protocol):
    def put(self, entity: int, drawn: Drawn, quads: Sequence[Quad]) -> None: ...

    def drop(self, entity: int) -> None: ...

    def aim(self, lens: Lens) -> None:
        """Where the board is, and how large."""


class Speaker(Protocol):
    def play(self, sound: bytes, volume: float) -> None: ...

    def loop(self, music: bytes | None, volume: float) -> None:
        """Keep this music playing. Asking again for the same one does not restart it."""

    def surround(self, loops: Sequence[bytes], volume: float) -> None:
        """Keep these loops playing under the music, and no others."""


class Silence:
    def play(self, sound: bytes, volume: float) -> None:
        pass

    def loop(self, music: bytes | None, volume: float) -> None:
        pass

    def surround(self, loops: Sequence[bytes], volume: float) -> None:
        pass


class Clipboard(Protocol):
    def get_clipboard_text(self) -> str: ...

    def set_clipboard_text(self, text: str) -> None: ...


class OwnClipboard:
    """A clipboard that no other program sees."""

    _copied = ""

    def get_clipboard_text(self) -> str:
        return self._copied

    def set_clipboard_text(self, text: str) -> None:
        self._copied = text


@dataclass(slots=True)
class Devices:
    surface: Surface
    speaker: Speaker = field(default_factory=Silence)
    clipboard: Clipboard = field(default_factory=OwnClipboard)
