"""Getting an OpenGL window, or one clear sentence on why not."""

import logging
import sys
from typing import TYPE_CHECKING

import pyglet

from trench_ecs.content.problems import BadInput, Problem

if TYPE_CHECKING:
    from pyglet.window import BaseWindow

log = logging.getLogger(__name__)

SMALLEST = (640, 360)
PACKAGES = "libgl1 libegl1 libglu1-mesa libgl1-mesa-dri libfontconfig1"
NO_DISPLAY = (
    "Trench ECS cannot open a window, as there is no display; `play --screenshot` and `run` need none."
)
NO_OPENGL = "Trench ECS needs OpenGL 3.3, which this computer does not offer; " + (
    f"on Debian or Ubuntu, install {PACKAGES}."
    if sys.platform == "linux"
    else "a newer graphics driver may help."
)


def open_window(size: tuple[int, int], hidden: bool = False) -> "BaseWindow":
    """A hidden window needs no display on Linux, where it draws through EGL."""
    pyglet.options.headless = hidden and sys.platform == "linux"
    pyglet.options.shadow_window = False
    pyglet.options.debug_gl = "pytest" in sys.modules
    pyglet.options.dpi_scaling = "real" if hidden else "scaled"
    try:
        from pyglet.gl import Config
        from pyglet.window import Window

        # Unless it is asked for more, EGL gives 16-bit colour.
        depth = {"red_size": 8, "green_size": 8, "blue_size": 8}
        config = Config(major_version=3, minor_version=3, double_buffer=True, **depth)  # type: ignore[abstract]
        window: BaseWindow = Window(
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
