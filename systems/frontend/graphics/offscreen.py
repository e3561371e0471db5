"""A picture that is drawn once, and copied to the window in each frame."""

from collections.abc import Callable

from pyglet import gl
from pyglet.image.buffer import Framebuffer, Renderbuffer

from systems.frontend.graphics.quads import Tint

Area = tuple[int, int, int, int]
"""Left, bottom, width and height in the window."""


class Offscreen:
    def __init__(self, size: tuple[int, int]) -> None:
        self.size = size
        # With the window's own depth of colour, the copy is exact and needs no converting.
        assert gl.current_context
        config = gl.current_context.config
        is_deep = (getattr(config, "red_size", None) or 8) > 8
        self._pixels = Renderbuffer(*size, gl.GL_RGB10 if is_deep else gl.GL_RGB8)
        self._buffer = Framebuffer()
        self._buffer.attach_renderbuffer(self._pixels)
        # Asked of OpenGL and not of the config, as a driver's settings can force it on a window.
        multisampled = gl.GLint()
        gl.glGetIntegerv(gl.GL_SAMPLE_BUFFERS, multisampled)
        self._buffer.bind()
        self.works = self._buffer.is_complete and not multisampled.value
        """If not, draw straight to the window."""
        self._buffer.unbind()

    def paint(self, backdrop: Tint, draw: Callable[[], None]) -> None:
        self._buffer.bind()
        try:
            gl.glViewport(0, 0, *self.size)
            gl.glClearColor(*backdrop)
            gl.glClear(gl.GL_COLOR_BUFFER_BIT)
            draw()
        finally:
            self._buffer.unbind()

    def copy_to(self, area: Area) -> None:
        """Cover this part of the window, and go on drawing there."""
        left, bottom, width, height = area
        corners = left, bottom, left + width, bottom + height
        gl.glViewport(*area)
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self._buffer.id)
        gl.glBlitFramebuffer(0, 0, *self.size, *corners, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST)
        self._buffer.unbind()
