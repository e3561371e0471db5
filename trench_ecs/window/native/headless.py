"""The window that needs no display."""

from pyglet.window.headless import HeadlessWindow

from systems.frontend.devices import OwnClipboard
from trench_ecs.window.native.common import CommonWindow


class Window(OwnClipboard, CommonWindow, HeadlessWindow):
    pass
