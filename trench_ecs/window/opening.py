"""Getting an OpenGL window, or one clear sentence on why not."""

import logging
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

import pyglet

from trench_ecs.content.problems import BadInput, Problem

if TYPE_CHECKING:
    from trench_ecs.window.native.common import CommonWindow

log = logging.getLogger(__name__)

SMALLEST = (640, 360)
MARGINS = (32, 120)
"""Room on the screen for the window's frame and title bar, and for a task bar or dock."""
PACKAGES = "libgl1 libegl1 libglu1-mesa libgl1-mesa-dri libfontconfig1"
NO_DISPLAY = (
    "Trench ECS cannot open a window, as there is no display; `play --screenshot` and `run` need none."
)
NO_OPENGL = "Trench ECS needs OpenGL 3.3, which this computer does not offer; " + (
    f"on Debian or Ubuntu, install {PACKAGES}."
    if sys.platform == "linux"
    else "a newer graphics driver may help."
)


def choose_backend(hidden: bool) -> None:
    """pyglet reads these once, when any of its drawing or sound modules is first imported."""
    pyglet.options.headless = hidden and sys.platform == "linux"
    pyglet.options.shadow_window = False
    pyglet.options.debug_gl = "pytest" in sys.modules


def fitted(size: tuple[int, int], screen: tuple[float, float]) -> tuple[int, int]:
    """The size, shrunk in proportion until it fits a screen. Both are before the display's scaling."""
    share = min(
        1, *((room - margin) / side for side, room, margin in zip(size, screen, MARGINS, strict=True))
    )
    return max(SMALLEST[0], int(size[0] * share)), max(SMALLEST[1], int(size[1] * share))


def open_window(size: tuple[int, int], hidden: bool = False, fit: bool = False) -> "CommonWindow":
    """A hidden window needs no display on Linux, where it draws through EGL."""
    choose_backend(hidden)
    pyglet.options.dpi_scaling = "real" if hidden else "scaled"
    try:
        from pyglet.gl import Config

        if fit and not hidden:
            screen = pyglet.display.get_display().get_default_screen()
            # macOS measures its screens in points, and the others in pixels.
            scale = 1 if sys.platform == "darwin" else screen.get_scale()
            size = fitted(size, (screen.width / scale, screen.height / scale))
        # Unless it is asked for more, EGL gives 16-bit colour.
        depth = {"red_size": 8, "green_size": 8, "blue_size": 8}
        config = Config(major_version=3, minor_version=3, double_buffer=True, **depth)  # type: ignore[abstract]
        window = _window_class()(
            *size, "Trench ECS", resizable=True, visible=not hidden, config=config, file_drops=not hidden
        )
        if not window.context.get_info().have_version(3, 3):
            raise RuntimeError(f"OpenGL {window.context.get_info().get_version()}")
    # Each platform's missing library, display or driver raises something else.
    except Exception as error:
        log.error("no window", exc_info=error)
        no_display = type(error).__name__ == "NoSuchDisplayException"
        raise BadInput(Problem("", "", NO_DISPLAY if no_display else NO_OPENGL)) from None
    log.info("OpenGL: %s", window.context.get_info().get_renderer())
    if not hidden:
        window.set_minimum_size(*SMALLEST)
    return window


def _window_class() -> Callable[..., "CommonWindow"]:
    """Each of these modules can be imported only on its own system."""
    if pyglet.options.headless:
        from trench_ecs.window.native import headless

        return headless.Window
    if pyglet.compat_platform == "darwin":
        from trench_ecs.window.native import macos

        return macos.Window
    if pyglet.compat_platform == "win32":
        from trench_ecs.window.native import windows

        return windows.Window
    from trench_ecs.window.native import x11

    return x11.Window
