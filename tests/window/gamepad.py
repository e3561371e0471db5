"""pyglet's own `Controller` and `ControllerManager`, over a device whose controls a test sets."""

import sys

BUTTONS = [
    "a",
    "b",
    "x",
    "y",
    "back",
    "start",
    "leftshoulder",
    "rightshoulder",
    "leftstick",
    "rightstick",
    "dpup",
    "dpdown",
    "dpleft",
    "dpright",
]
AXES = ["leftx", "lefty", "rightx", "righty", "lefttrigger", "righttrigger"]


def pyglet_input():
    """On Linux it cannot be imported beside a headless window until the X11 one has been."""
    if sys.platform == "linux":
        import pyglet.window.xlib
    import pyglet.input
    from pyglet.input import base, controller

    # After a first import that failed halfway, the package lacks them.
    pyglet.input.base, pyglet.input.controller = base, controller
    return pyglet.input


class Socket:
    """Where pads are plugged in."""

    def __init__(self, user, present=0):
        self.user, self.manager = user, pyglet_input().base.ControllerManager()
        self.pads = [Gamepad(user) for _ in range(present)]
        self.manager.get_controllers = lambda: [pad.controller for pad in self.pads]
        user.shell.pads.watch(self.manager)

    def plug(self, pad=None):
        pad = pad or Gamepad(self.user)
        self.manager.dispatch_event("on_connect", pad.controller)
        self.user.frame()
        return pad

    def unplug(self, pad):
        self.manager.dispatch_event("on_disconnect", pad.controller)
        self.user.frame()


class Gamepad:
    def __init__(self, user):
        base, relation = pyglet_input().base, pyglet_input().controller.Relation
        self.user = user
        self._controls = {name: base.Button(name) for name in BUTTONS}
        self._controls |= {name: base.AbsoluteAxis(name, 0 if "trigger" in name else -1, 1) for name in AXES}
        device = base.Device(None, "Test pad")
        device.get_controls = lambda: list(self._controls.values())
        mapping = {name: relation("button", index) for index, name in enumerate(BUTTONS)}
        mapping |= {name: relation("axis", index) for index, name in enumerate(AXES)}
        self.controller = base.Controller(device, mapping | {"name": "Test pad"})

    def set(self, **values):
        """As on the hardware, a stick's y grows downwards."""
        for name, value in values.items():
            self._controls[name].value = value

    def tap(self, *names):
        for name in names:
            self.set(**{name: 1})
            self.set(**{name: 0})
            self.user.frame()

    def use(self, name, value=None, user=None):
        """Walk to a control with the d-pad, by a way that the pad has found, and confirm."""
        user, tried = user or self.user, {}
        goal = user.control(name, value)
        for _ in range(200):
            here = next(
                (one for one in user.controls() if one.control.action == user.screen.focus.control), None
            )
            if here and here.control.action == goal.control.action:
                return self.tap("a")
            across, down = (goal.rect[axis] - (here or goal).rect[axis] for axis in (0, 1))
            ways = {"dpdown": down, "dpright": across, "dpup": -down, "dpleft": -across}
            counts = tried.setdefault(here and here.control.action, dict.fromkeys(ways, 0))
            way = min(ways, key=lambda way: (counts[way], -ways[way]))
            counts[way] += 1
            self.tap(way)
        raise AssertionError(f"the d-pad does not reach {name!r} on {user.top}")

    def point(self, tile, user=None):
        selection = (user or self.user).screen.selection
        for _ in range(100):
            if selection.cursor == tile:
                return
            x, y = selection.cursor or (-1, -1)
            self.tap(
                "dpright" if x < tile[0] else "dpleft" if x > tile[0] else "dpdown" if y < tile[1] else "dpup"
            )
        raise AssertionError(f"the cursor does not reach {tile}")
