"""What the game's window does on every system."""

from collections.abc import Sequence
from typing import Any

from pyglet.window import BaseWindow

from trench_ecs.window.keys import US_CAPS, Keycap


class CommonWindow(BaseWindow):
    """It comes before pyglet's own window among the bases of each system's."""

    def keycaps(self) -> Sequence[Keycap]:
        """The keys of the layout that is in use just now."""
        return US_CAPS

    def draw(self, dt: float) -> None:
        """pyglet's would flip the buffers even when nothing was drawn, which flickers."""
        self.dispatch_event("on_refresh", dt)

    def set_fullscreen(self, fullscreen: bool = True, *arguments: Any, **options: Any) -> None:
        """Come back to the size that the window had. pyglet takes its first size, or pixels for points."""
        if not self.fullscreen:
            self._requested_width, self._requested_height = (
                round(side / self.scale) for side in self.get_size()
            )
        if self.fullscreen and not fullscreen:
            options["width"], options["height"] = self.get_requested_size()
        super().set_fullscreen(fullscreen, *arguments, **options)
