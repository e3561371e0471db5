"""Plays the game as a user does: by pointer and keys, going by what is on the screen.

    with Driver() as user:  # or WindowDriver(), for real pyglet events and pixels
        user.new_battle("classic")
        user.click("offer_1")  # a control's action, or its label
        user.press("space")
        user.click_tile((3, 4))
        assert user.sees("Round 1")

Both start on the title screen. `start(scenario)` goes straight into a battle.
"""

from dataclasses import replace
from importlib import import_module
from pkgutil import walk_packages
from typing import NamedTuple

import esper
import pytest

from components import Position, Ruleset, Size
from components.inputs import (
    Action,
    KeyPressed,
    KeyReleased,
    PadPressed,
    PadReleased,
    PointerGesture,
    PointerMoved,
    PointerPressed,
    PointerReleased,
    Scrolled,
    Typed,
)
from components.screen import Caption, Drawn, Entry, Widget
from systems.frontend.camera import rect_of
from systems.frontend.devices import Devices, OwnClipboard
from systems.frontend.handlers.controls import controls
from systems.frontend.handlers.scrolling import hidden_by, reveal
from systems.missions.queries import operation_of
from systems.queries.words import name_of
from trench_ecs import screens
from trench_ecs.ai.thinker import think
from trench_ecs.content.problems import BadInput
from trench_ecs.match import Match
from trench_ecs.saves.file import Details
from trench_ecs.screens.router import Router
from trench_ecs.screens.screen import Game, Panel
from trench_ecs.testing.screen import Recorder
from trench_ecs.window.launch import hidden_window
from trench_ecs.window.opening import NO_DISPLAY, NO_OPENGL, choose_backend
from trench_ecs.window.presses import DOUBLE_CLICK

# Before any test can import a part of pyglet that would look for a display.
choose_backend(hidden=True)

ANY = object()
LONG_FRAME = 0.25

NEVER_ON_TOP = "Panel", "Screen", "Sheet", "_Form"
VARIANTS = {
    "campaign": ("CampaignBattle", "IronPause", "MissionReport", "MissionReplay"),
    "editor": ("MapTest", "MapTestPause", "MapTestResults"),
    "online": ("OnlineBattle", "OnlineMenu", "OnlineResults"),
    "battle": ("MissionBattle", "ReplayViewer", "Sandbox"),
}
"""What its parts make of the battle screen and its menus, by the package whose tour must reach each."""


def name_of_panel(panel):
    """A panel's class name or, for the battle screen and its menus, what its parts make of it."""
    kind, battle = type(panel).__name__, panel.screen.layers()[0]
    if kind not in ("Battle", "Pause", "Results"):
        return kind
    parts, stage = (
        {type(part).__name__: part for part in battle.parts},
        ("Battle", "Pause", "Results").index(kind),
    )
    if "RemoteSource" in parts or "MapTest" in parts:
        return VARIANTS["editor" if "MapTest" in parts else "online"][stage]
    if "ReplaySource" in parts:
        return "MissionReplay" if operation_of(battle.view) else "ReplayViewer"
    if kind == "Results":
        with panel.screen.world:
            return kind if panel._report().charts else "MissionReport"
    if kind == "Pause":
        return "IronPause" if "CampaignMission" in parts and parts["CampaignMission"].iron else kind
    names = {
        "HalfLayout": "Half",
        "CampaignMission": "CampaignBattle",
        "MissionStory": "MissionBattle",
        "SandboxTools": "Sandbox",
    }
    return next((name for part, name in names.items() if part in parts), kind)


class Text(NamedTuple):
    words: str
    rect: tuple[int, int, int, int]
    layer: int


class QuickThinker:
    """A `Thinker` that answers in this process, at once. Put it in `game.thinker`."""

    def __init__(self, player=None):
        self._player, self._answer = player, None

    def ask(self, name, view, catalog, seed):
        self._answer = think(self._player or name, view, catalog, seed)

    def answer(self):
        answer, self._answer = self._answer, None
        return answer

    def cancel(self):
        self._answer = None

    close = cancel


class Driver:
    """Sends gestures, and needs no OpenGL. Places are pixels from the top left."""

    def __init__(self, size=(1280, 720), mods=()):
        self.speaker, self.clipboard = Recorder(), OwnClipboard()
        self.game = Game(Router, lambda: Devices(Recorder(), self.speaker, self.clipboard), size, mods)
        self.game.open.title()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.game.thinker.close()

    def send(self, gesture):
        self.screen.handle(gesture)

    def frame(self, dt=0):
        self.game.frame(dt)

    # What is on the screen.

    @property
    def screen(self):
        return self.game.screen

    @property
    def top(self):
        """The name of the panel that takes the input."""
        return name_of_panel(self.screen.panels[-1])

    @property
    def match(self):
        return self.screen.layers()[0].source.match

    @property
    def view(self):
        return self.screen.situation.view

    def captions(self):
        with self.screen.world:
            found = sorted(
                esper.get_components(Drawn, Caption, Position, Size, Widget), key=lambda one: one[1][0].order
            )
        return [
            Text(" ".join(caption.lines), (at.x, at.y, size.width, size.height), widget.layer)
            for _, (_, caption, at, size, widget) in found
        ]

    def texts(self):
        return [text.words for text in self.captions()]

    def sees(self, words):
        return any(words in text for text in self.texts())

    def controls(self):
        """Those of the top panel, each with its `control` and `rect`."""
        with self.screen.world:
            return controls()

    def control(self, name, value=ANY):
        """The control that has this action, or else this label. It is scrolled into sight."""
        found = self._control(name, value)
        with self.screen.world:
            if not hidden_by(found.entity):
                return found
            reveal(found.entity)
        self.frame()
        return self._control(name, value)

    def _control(self, name, value):
        offered, layer = self.controls(), self.screen.focus.layer
        for found in offered:
            action = found.control.action
            if action.name == name and value in (ANY, action.value):
                return found
        for text in self.captions():
            for found in offered if (text.words, text.layer) == (name, layer) else ():
                if holds(found.rect, middle(text.rect)):
                    return found
        raise AssertionError(f"{self.top} has no {name!r}: {[one.control.action for one in offered]}")

    def pixel_of(self, tile):
        return middle(rect_of(self.screen.camera, tile))

    # What a user does.

    def point(self, pixel):
        self.send(PointerMoved(*pixel))
        self.frame()

    def click_at(self, pixel, button="left"):
        self.send(PointerPressed(*pixel, button))
        self.send(PointerReleased(*pixel, button))
        self.frame()

    def click(self, name, value=ANY):
        self.click_at(middle(self.control(name, value).rect))

    def hover(self, name, value=ANY):
        self.point(middle(self.control(name, value).rect))

    def click_tile(self, tile, button="left"):
        self.click_at(self.pixel_of(tile), button)

    def hover_tile(self, tile):
        self.point(self.pixel_of(tile))

    def drag(self, start, end, button="left"):
        self.send(PointerPressed(*start, button))
        self.point(end)
        self.send(PointerReleased(*end, button))

    def slide(self, name, share):
        """Drag a slider's knob."""
        left, top, width, knob = rect = self.control(name).rect
        self.drag(middle(rect), (left + knob / 2 + share * (width - knob), top + knob / 2))

    def scroll(self, notches):
        self.send(Scrolled(notches))

    def press(self, *keys):
        """Keys by name, one after another: `press("shift+tab", "enter")`."""
        for key in keys:
            self.send(KeyPressed(key))
            self.send(KeyReleased(key))
        self.frame()

    def push(self, *buttons, pad=0):
        """Gamepad buttons by name, one after another: `push("dpad_down", "a")`."""
        for button in buttons:
            self.send(PadPressed(button, pad))
            self.send(PadReleased(button, pad))
            self.frame()

    def type(self, text):
        self.send(Typed(text))

    def fill(self, name, text):
        """Replace what a text field holds."""
        self.click(name)
        self.press("ctrl+a", "backspace")
        self.type(text)

    def typed_in(self, name):
        with self.screen.world:
            return esper.component_for_entity(self.control(name).entity, Entry).text

    def choose(self, name, label, subject=None):
        """Click a chooser's right arrow until it shows this label."""
        step = 1 if subject is None else (subject, 1)
        for _ in range(50):
            left, top, _, height = self.control(name, step).rect
            beside = left - height / 2, top + height / 2
            if any(text.words == label and holds(text.rect, beside) for text in self.captions()):
                return
            self.click(name, step)
        raise AssertionError(f"{name!r} never shows {label!r}")

    def walk_to(self, name, value=None):
        """Press Tab until this control has the focus."""
        for _ in range(len(self.controls()) + 1):
            if self.screen.focus.by_keys and self.screen.focus.control == Action(name, value):
                return
            self.press("tab")
        raise AssertionError(f"Tab does not reach {name!r} on {self.top}")

    def wait(self, seconds):
        for _ in range(round(seconds / LONG_FRAME)):
            self.frame(LONG_FRAME)

    def until(self, done, frames=2000):
        for _ in range(frames):
            if done():
                return
            self.frame(LONG_FRAME)
        raise AssertionError(f"still waiting, on {self.top}: {self.texts()}")

    def settle(self):
        """Let the animation finish, and whatever then follows by itself."""
        self.frame()
        self.until(lambda: self.screen.settled)
        self.frame()

    # Short cuts.

    def half(self, seat):
        """A driver that sees one half of a split screen, and counts pixels from its corner."""
        return HalfDriver(self, seat)

    def new_battle(self, ruleset, players=("Human", "Human"), seed=1):
        """From the title screen through match set-up. Players are named as the screen names them."""
        resources = self.game.resources
        self.click("new_battle")
        self.choose("ruleset", resources.say(name_of(resources.catalog.get(Ruleset, ruleset))))
        for seat, player in enumerate(players):
            self.choose("seat", player, seat)
        self.fill("seed", str(seed))
        self.click("start")

    def start(self, players=(), **scenario):
        """Straight into a scenario, as `play --scenario` goes. The ruleset is Classic unless it names one."""
        match = Match.from_catalog(self.game.resources.catalog, {"ruleset": "classic", **scenario})
        self.game.open.match(match, Details(players=tuple(players)))
        self.frame()

    def start_split(self, **scenario):
        match = Match.from_catalog(self.game.resources.catalog, {"ruleset": "classic", **scenario})
        self.game.open.match(match, Details(split=True))


class HalfDriver(Driver):
    def __init__(self, whole, seat):
        self.game, self._whole, self._seat = whole.game, whole, seat

    @property
    def screen(self):
        return self.game.screen.halves[self._seat]

    def send(self, gesture):
        if isinstance(gesture, PointerGesture):
            gesture = replace(gesture, x=gesture.x + self.screen.area[0])
        self._whole.send(gesture)


class WindowDriver(Driver):
    """Sends pyglet's own events to a hidden window. Without OpenGL, the test is skipped."""

    def __init__(self, size=(1280, 720), mods=()):
        try:
            self.shell = hidden_window(size, mods)
        except BadInput as error:
            if str(error) not in (NO_OPENGL, NO_DISPLAY):
                raise
            pytest.skip(str(error))
        self.game, self.window = self.shell.game, self.shell.window
        self.game.open.title()
        self.shell.listen()

    def __exit__(self, *_):
        self.game.thinker.close()
        self.window.remove_handlers(self.shell)
        self.window.close()

    def event(self, name, *arguments):
        self.window.dispatch_event(name, *arguments)
        self.window.dispatch_events()

    def frame(self, dt=0):
        self.shell.presses.tick(dt)
        super().frame(dt)

    def screenshot(self):
        self.frame()
        return self.shell.screenshot()

    def send(self, gesture):
        """Each press is a deliberate one, made after a look at the screen. `event` sends hasty ones."""
        from pyglet.window import mouse

        self.shell.presses.tick(DOUBLE_CLICK)
        match gesture:
            case PointerMoved(x, y):
                self.event("on_mouse_motion", *self._place(x, y), 0, 0)
            case PointerPressed(x, y, button):
                self.event("on_mouse_press", *self._place(x, y), getattr(mouse, button.upper()), 0)
            case PointerReleased(x, y, button):
                self.event("on_mouse_release", *self._place(x, y), getattr(mouse, button.upper()), 0)
            case Scrolled(notches):
                self.event("on_mouse_scroll", 0, 0, 0, notches)
            case KeyPressed(name):
                self.event("on_key_press", *_key(name))
            case KeyReleased(name):
                self.event("on_key_release", *_key(name))
            case Typed(text):
                self.event("on_text", text)

    def _place(self, x, y):
        (width, height), (across, down) = self.window.get_framebuffer_size(), self.window.get_size()
        return x * across / width, (height - y) * down / height


def all_panels(kind=Panel):
    """The class name and module of every screen and panel that can be shown."""
    for found in walk_packages(screens.__path__, f"{screens.__name__}.") if kind is Panel else ():
        import_module(found.name)
    below = {name: module for child in kind.__subclasses__() for name, module in all_panels(child).items()}
    if kind is Panel:
        below |= {
            name: f"trench_ecs.screens.{part}.battle" for part, names in VARIANTS.items() for name in names
        }
    shown = kind.__module__.startswith("trench_ecs.") and kind.__name__ not in NEVER_ON_TOP
    return below | {kind.__name__: kind.__module__} if shown else below


def unit(prefab, player, at, **condition):
    """An entry of a scenario's `units`."""
    return {"prefab": prefab, "player": player, "at": at, **condition}


def middle(rect):
    return rect[0] + rect[2] / 2, rect[1] + rect[3] / 2


def holds(rect, pixel):
    return rect[0] <= pixel[0] < rect[0] + rect[2] and rect[1] <= pixel[1] < rect[1] + rect[3]


def _key(name):
    from pyglet.window import key

    *held, bare = name.upper().split("+")
    modifiers = sum(getattr(key, f"MOD_{one}") for one in held)
    return getattr(key, f"_{bare}" if bare.isdigit() else bare), modifiers
