"""A screen is one world and a stack of panels. The game shows one screen at a time."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

import esper

from components import Command, Event, Phrase, View
from components.inputs import (
    Action,
    Focus,
    Gesture,
    Gestures,
    KeyPressed,
    Outbox,
    Pointer,
    PointerMoved,
    Selection,
)
from components.screen import Camera, Cues, Inbox, Situation
from components.theme import KeySet
from systems import AnimationSystem
from systems.frame import RunRules, run_frame, screen_world
from systems.frontend.acting.effects import clear_effects
from systems.frontend.camera import lens_of
from systems.frontend.devices import Devices
from systems.frontend.handlers.fields import SAME_KEYS
from systems.frontend.handlers.orders import step_selection
from systems.frontend.handlers.scrolling import glide
from systems.frontend.interface.floating import Rect
from systems.frontend.interface.mounting import Interface
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import button, dialog, text
from systems.frontend.resources import Resources
from systems.frontend.rest import Rest
from systems.frontend.screen_world import add_singletons, post, resize
from systems.queries.words import phrase
from systems.world import single
from trench_ecs.screens.meter import SCREEN, WIDGETS
from trench_ecs.screens.overlays import notices, tooltip
from trench_ecs.screens.routes import Routes
from trench_ecs.screens.session import Session


def handle_action(handler: object, action: Action) -> bool:
    """Call the handler's method `on_<action>`, and say whether it has one."""
    if method := getattr(handler, f"on_{action.name}", None):
        method() if action.value is None else method(action.value)
    return method is not None


class Panel:
    """Something that builds widgets, and has a method `on_<action>` for each action that it takes."""

    game: "Game"

    def __init__(self, screen: "Screen") -> None:
        self.screen, self.game = screen, screen.game

    def build(self) -> Node:
        raise NotImplementedError

    def opened(self) -> None:
        """Called when it has been put on the stack."""

    def act(self, action: Action) -> None:
        handle_action(self, action)

    def on_back(self) -> None:
        self.screen.pop()

    def on_fullscreen(self) -> None:
        self.game.change_settings(fullscreen=not self.game.resources.settings.fullscreen)

    def on_meter(self) -> None:
        self.game.meter.on = not self.game.meter.on

    def on_spell(self, field: Action) -> None:
        self.game.open.keyboard(self, field)


class Question(Panel):
    """Asks for a yes before something is done."""

    def __init__(self, screen: "Screen", title: Phrase, detail: Phrase, then: Callable[[], object]) -> None:
        super().__init__(screen)
        self._title, self._detail, self._then = title, detail, then

    def build(self) -> Node:
        return dialog(
            self._title, text("prose", self._detail), buttons=[button("yes"), button("cancel")], width=480
        )

    def on_yes(self) -> None:
        self.screen.pop()
        self._then()

    on_confirm = on_yes


class Screen(Panel):
    """It is its own bottom panel. Its methods run inside its world."""

    key_set: KeySet = "keys"
    span = (0.0, 1.0)
    """Where it begins and ends, as shares of the window's width."""

    def __init__(self, game: "Game", lend: Callable[[Resources], Resources] = lambda own: own) -> None:
        self.game, self.screen, self.lend = game, self, lend
        """Adds content to the game's for this screen alone, such as an online room's."""
        self.resources = self._own(lend(game.resources))
        self.panels: list[Panel] = [self]
        self.devices = game.devices()
        self.world = screen_world()
        self.run_rules: RunRules = esper.process
        self._interface = Interface()
        self._edition = self.resources.gallery.typeface.edition
        self._built_for: tuple[object, ...] = ()
        self._cursor_was: object = None
        self._kept: dict[str, tuple[object, Node]] = {}
        self._pointed: tuple[object, ...] = ()
        with self.world:
            self._stage = add_singletons(
                self.resources, self.devices, *self.area[2:], self.span[1] - self.span[0]
            )
            self.focus, self.selection, self.situation = single(Focus), single(Selection), single(Situation)
            self.camera, self.cues, self._inbox = single(Camera), single(Cues), single(Inbox)
            animation = esper.get_processor(AnimationSystem)
            assert isinstance(animation, AnimationSystem)
            self.animation = animation

    @property
    def area(self) -> tuple[int, int, int, int]:
        """Its left, top, width and height in the window."""
        left, right = (int(self.game.size[0] * share) for share in self.span)
        return left, 0, max(1, right - left), self.game.size[1]

    @property
    def whole(self) -> "Screen":
        """The screen that this one is a part of, or itself."""
        return self

    def layers(self) -> list["Screen"]:
        """Its parts and itself, from back to front."""
        return [self]

    def actions_of(self, key: str) -> list[str]:
        return self.resources.actions_of(key)

    def frame(self, dt: float) -> None:
        self.situation.resting = self.game.rest.is_on
        with self.world:
            run_frame(dt, partial(self._play, dt), self._mount, self.game.meter.timing)

    def handle(self, gesture: Gesture) -> None:
        """A move of the pointer waits for the next frame. All else is handled at once, on fresh widgets."""
        if self.asks_to_paste(gesture) and self.game.open.took_turn(
            self.devices.clipboard.get_clipboard_text()
        ):
            return
        with self.world:
            queue = single(Gestures).queue
            if queue and isinstance(queue[-1], PointerMoved):
                queue.pop()
            queue.append(gesture)
        if not isinstance(gesture, PointerMoved):
            self.frame(0)

    def asks_to_paste(self, gesture: Gesture) -> bool:
        """If so, a turn by post that has been copied is received, even in a text field."""
        if not isinstance(gesture, KeyPressed) or self.focus.capturing:
            return False
        key = SAME_KEYS.get(gesture.key, gesture.key)
        return key == "ctrl+v" if self.focus.editing else "paste" in self.actions_of(gesture.key)

    def tick(self, dt: float) -> None:
        """What this screen does by itself in each frame."""

    def send(self, command: Command) -> None:
        """Carry a command to this screen's match."""

    def leave(self) -> None:
        """Called when another screen takes over, or the window closes."""

    def keep_work(self) -> None:
        """Write whatever would be lost with this screen. It may still be shown afterwards."""

    def ask(self, title: Phrase, detail: Phrase, then: Callable[[], object]) -> Panel:
        """Put a question on top, and return it."""
        self.push(question := Question(self, title, detail, then))
        return question

    def overlays(self) -> list[Node]:
        return []

    def watched(self) -> tuple[object, ...]:
        """The panels are built again whenever one of these or the cursor changes, and after every action."""
        focus, selection, situation = self.focus, self.selection, self.situation
        return (
            *(focus.editing, focus.by_pad, selection.unit, selection.aiming, self.settled),
            focus.caret,
            selection.aim,
            *(situation.view, situation.shown, situation.acting),
            *(notice.message for notice in self.game.notices),
            self.game.meter.on and self.game.meter.reading,
        )

    def kept(self, name: str, build: Callable[[], Node], *inputs: object) -> Node:
        """A part of the widgets that ignores the cursor, and so is not built again when only that has moved.

        It is built again if its `inputs` differ.
        """
        now = inputs, self.focus.by_keys and (self.focus.control,)
        if (known := self._kept.get(name)) is None or known[0] != now:
            known = self._kept[name] = now, build()
        return known[1]

    @property
    def settled(self) -> bool:
        return not self._inbox.queue

    def present(self, events: Iterable[Event], view: View, commanding: bool = False) -> None:
        with self.world:
            post(events, view, commanding)
            step_selection(0)

    def jump_to(self, view: View, commanding: bool = False) -> None:
        """Show a view at once, with no animation."""
        with self.world:
            self.present((), view, commanding)
            self.animation.skip()

    def refuse(self, reason: Phrase) -> None:
        """A refusal replaces the one before it."""
        self.game.notices = [notice for notice in self.game.notices if notice.icon != "refusal"]
        self.game.notify(reason, "refusal")
        self.cues.sounds.append("refusal")

    def push(self, panel: Panel) -> None:
        self.panels.append(panel)
        self._turn_to_top()
        panel.opened()

    def pop(self) -> None:
        del self.panels[max(1, len(self.panels) - 1) :]
        self._turn_to_top()

    def refresh(self) -> None:
        self._built_for = ()

    def let_go(self) -> None:
        """Forget the keys and buttons that are down, as their release will go elsewhere."""
        self.focus.held.clear()
        with self.world:
            pointer = single(Pointer)
        pointer.pressed = pointer.dragged = pointer.grabbed = None
        self.selection.carrying = False
        self.refresh()

    def adopt(self, resources: Resources) -> None:
        """Take on new content, new settings or a new size."""
        resources = self.lend(resources)
        with self.world:
            if resources.catalog is not self.resources.catalog:
                # What is playing has pictures that the new content may lack.
                self.animation.skip()
                clear_effects()
            looks_changed, self.resources = (
                resources.gallery is not self.resources.gallery,
                self._own(resources),
            )
            esper.add_component(self._stage, self.resources)
            if looks_changed and self.situation.view:
                self.situation.shown = None
                self.jump_to(self.situation.view, self.situation.commanding)
            resize(*self.area[2:])
        self.refresh()

    def _own(self, resources: Resources) -> Resources:
        return (
            resources
            if self.key_set == "keys"
            else Resources(resources.catalog, resources.settings, resources, self.key_set)
        )

    def _turn_to_top(self) -> None:
        self.focus.control = self.focus.editing = self.selection.cursor = None
        self.focus.capturing = False
        self._interface.forget_scrolling()
        self.let_go()

    def _play(self, dt: float, run_rules: RunRules) -> None:
        """Deal with what the InputSystem has left in the outbox, then with the screen's own work."""
        outbox, self.run_rules = single(Outbox), run_rules
        with self.game.meter.timing(SCREEN):
            while outbox.refusals:
                self.refuse(outbox.refusals.pop(0))
            while outbox.commands:
                self.send(outbox.commands.pop(0))
            while outbox.actions:
                self.panels[-1].act(outbox.actions.pop(0))
                self.refresh()
            glide(dt)
            self.tick(dt)

    def _mount(self) -> None:
        with self.game.meter.timing(WIDGETS):
            if self._edition != (edition := self.resources.gallery.typeface.edition):
                self._edition = edition
                resize(*self.area[2:])
                self.refresh()
            if stale := (watched := self.watched()) != self._built_for:
                self._built_for, self._kept = watched, {}
            cursor = self.selection.cursor and (self.selection.cursor, lens_of(self.camera))
            if stale := stale or cursor != self._cursor_was:
                self._cursor_was = cursor
                # Panels between the screen and the top one would only be clutter behind it.
                self._interface.show_panels([panel.build() for panel in (self, *self.panels[1:][-1:])])
            stale |= self._interface.follow_scrolling()
            pointed = self.focus.control, self._floats_of_parts() if self.game.notices else []
            if stale or self._pointed != pointed:
                self._pointed, is_whole = pointed, self.whole is self
                meter = [self.game.meter.build()] if self.game.meter.on and is_whole else []
                worlds = [layer.world for layer in self.layers()]
                messages = notices(self.game, len(self.panels) > 1, worlds) if is_whole else node("centred")
                self._interface.show_overlays([tooltip(), *self.overlays(), messages, *meter], pointed[1])

    def _floats_of_parts(self) -> list[Rect]:
        return [
            (x + part.area[0], y, width, height)
            for part in self.layers()
            if part is not self
            for x, y, width, height in part._interface.floats()
        ]


class Game(Session):
    """A session, and the screen that is shown."""

    screen: Screen

    def __init__(
        self,
        router: Callable[["Game"], Routes],
        devices: Callable[[], Devices],
        size: tuple[int, int],
        mods: Sequence[Path] = (),
    ) -> None:
        super().__init__(mods)
        self.open, self.devices, self.size = router(self), devices, size
        self.rest = Rest()
        self._question: Panel | None = None

    def show(self, screen: Screen) -> None:
        screen = screen.whole
        if earlier := getattr(self, "screen", None):
            by_pad = any(layer.focus.by_pad for layer in earlier.layers())
            for layer in screen.layers():
                layer.focus.by_pad = by_pad
            self.thinker.cancel()
            earlier.leave()
        self.screen = screen
        self.rest.end()
        screen.frame(0)

    def frame(self, dt: float) -> None:
        for notice in self.notices:
            notice.seconds -= dt
        self.notices = [notice for notice in self.notices if notice.seconds > 0]
        self.unwritten.tick(dt)
        for work in list(self.background.values()):
            work.tick(dt)
        self.screen.frame(dt)
        if self.meter.is_due(dt):
            self.meter.read(
                sum(layer.world.entity_count() for layer in self.screen.layers()) if self.meter.on else 0
            )

    def resize(self, width: int, height: int) -> None:
        self.size = max(1, width), max(1, height)
        self.screen.adopt(self.resources)

    def quit(self) -> None:
        """Close the game. If work or guests would be lost, it asks first, and `closed` waits for that."""
        self._keep_work_then("quit", self._ask_and_close)

    def leave(self, then: Callable[[], object] | None = None) -> None:
        """Go to the title screen, or wherever `then` leads. If work cannot be written, it asks first."""
        self._keep_work_then("leave", then or self.open.title)

    def _keep_work_then(self, way: str, then: Callable[[], object]) -> None:
        self.screen.keep_work()
        self.unwritten.retry()
        if self._question is self.screen.panels[-1]:
            self.screen.pop()
        if self.unwritten:
            # The question says it all.
            self.notices = [notice for notice in self.notices if notice.message.key != "notice.unwritten"]
            detail = phrase(f"ask.{way}_unwritten_detail", list=self.unwritten.summary())
            self._question = self.screen.ask(phrase(f"ask.{way}_unwritten"), detail, then)
        else:
            then()

    def _ask_and_close(self) -> None:
        if question := next(filter(None, (work.objection() for work in self.background.values())), None):
            self._question = self.screen.ask(*question, self._close)
        else:
            self._close()

    def _close(self) -> None:
        self.screen.leave()
        while self.background:
            self.background.popitem()[1].close()
        self.unwritten.retry()
        self.unwritten.give_up()
        self.thinker.close()
        self.closed = True

    def _tell_screen(self) -> None:
        self.screen.adopt(self.resources)
