"""A screen: one world, the frontend systems, and a stack of panels."""

from collections.abc import Callable, Iterable

import esper

from components import Command, Event, Phrase, View
from components.inputs import Action, Focus, Gesture, Gestures, Outbox, Pointer, PointerMoved, Selection
from components.screen import Camera, Cues, Inbox, Situation
from components.theme import KeySet
from systems import INPUT_SYSTEMS, MOTION_SYSTEMS, OUTPUT_SYSTEMS, AnimationSystem
from systems.frontend.acting.effects import clear_effects
from systems.frontend.camera import lens_of
from systems.frontend.handlers.orders import step_selection
from systems.frontend.interface.mounting import Interface
from systems.frontend.interface.nodes import Node
from systems.frontend.kit import Kit
from systems.frontend.stage import furnish, post, resize
from systems.world import World, single
from trench_ecs.screens.game import Game
from trench_ecs.screens.meter import RULES, WIDGETS
from trench_ecs.screens.overlays import notices, tooltip
from trench_ecs.screens.parts import button, dialog, text


class Panel:
    """Something that builds widgets, and has a method `on_<action>` for each action that it takes."""

    game: Game

    def __init__(self, screen: "Screen") -> None:
        self.screen, self.game = screen, screen.game

    def build(self) -> Node:
        raise NotImplementedError

    def opened(self) -> None:
        """Called when it has been put on the stack."""

    def act(self, action: Action) -> None:
        if handler := getattr(self, f"on_{action.name}", None):
            handler() if action.value is None else handler(action.value)

    def on_back(self) -> None:
        self.screen.pop()

    def on_fullscreen(self) -> None:
        self.game.change_settings(fullscreen=not self.game.kit.settings.fullscreen)

    def on_meter(self) -> None:
        self.game.meter.on = not self.game.meter.on

    def on_spell(self, field: Action) -> None:
        from trench_ecs.screens.keyboard import Keyboard

        self.screen.push(Keyboard(self, field))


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

    def __init__(self, game: Game) -> None:
        self.game, self.screen = game, self
        self.kit = self._own(game.kit)
        self.panels: list[Panel] = [self]
        self.devices = game.devices()
        self.world = World(system() for system in (*INPUT_SYSTEMS, *MOTION_SYSTEMS, *OUTPUT_SYSTEMS))
        self._interface = Interface()
        self._built_for: tuple[object, ...] = ()
        self._pointed: Action | None = None
        with self.world:
            self._stage = furnish(self.kit, self.devices, *self.area[2:], self.span[1] - self.span[0])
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
        return self.kit.actions_of(key)

    def frame(self, dt: float) -> None:
        """One frame, along the line that `systems` lays down."""
        with self.world:
            self._run(INPUT_SYSTEMS, dt)
            with self.game.meter.timing(RULES):
                self._carry(single(Outbox))
                self.tick(dt)
            self._run(MOTION_SYSTEMS, dt)
            with self.game.meter.timing(WIDGETS):
                self._mount()
            self._run(OUTPUT_SYSTEMS, dt)

    def handle(self, gesture: Gesture) -> None:
        """A move of the pointer waits for the next frame. All else is handled at once, on fresh widgets."""
        with self.world:
            queue = single(Gestures).queue
            if queue and isinstance(queue[-1], PointerMoved):
                queue.pop()
            queue.append(gesture)
        if not isinstance(gesture, PointerMoved):
            self.frame(0)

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

    def messages(self) -> Node:
        return notices(self.game)

    def watched(self) -> tuple[object, ...]:
        """The panels are built again whenever one of these changes, and after every action."""
        focus, selection, situation = self.focus, self.selection, self.situation
        return (
            *(focus.editing, focus.by_pad, selection.unit, selection.aiming, selection.cursor, self.settled),
            focus.caret,
            *(situation.view, situation.shown, situation.acting, selection.cursor and lens_of(self.camera)),
            *(notice.message for notice in self.game.notices),
            self.game.meter.on and self.game.meter.reading,
        )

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

    def adopt(self, kit: Kit) -> None:
        """Take on new content, new settings or a new size."""
        with self.world:
            if kit.catalog is not self.kit.catalog:
                # What is playing has pictures that the new content may lack.
                self.animation.skip()
                clear_effects()
            looks_changed, self.kit = kit.gallery is not self.kit.gallery, self._own(kit)
            esper.add_component(self._stage, self.kit)
            if looks_changed and self.situation.view:
                self.situation.shown = None
                self.jump_to(self.situation.view, self.situation.commanding)
            resize(*self.area[2:])
        self.refresh()

    def _own(self, kit: Kit) -> Kit:
        return kit if self.key_set == "keys" else Kit(kit.catalog, kit.settings, kit, self.key_set)

    def _turn_to_top(self) -> None:
        self.focus.control = self.focus.editing = self.selection.cursor = None
        self.focus.capturing = False
        self.let_go()

    def _run(self, systems: Iterable[type[esper.Processor]], dt: float) -> None:
        for kind in systems:
            system = esper.get_processor(kind)
            assert system
            with self.game.meter.timing(kind.__name__):
                system.process(dt)

    def _carry(self, outbox: Outbox) -> None:
        while outbox.refusals:
            self.refuse(outbox.refusals.pop(0))
        while outbox.commands:
            self.send(outbox.commands.pop(0))
        while outbox.actions:
            self.panels[-1].act(outbox.actions.pop(0))
            self.refresh()

    def _mount(self) -> None:
        if stale := (watched := self.watched()) != self._built_for:
            self._built_for = watched
            # Panels between the screen and the top one would only be clutter behind it.
            self._interface.show_panels([panel.build() for panel in (self, *self.panels[1:][-1:])])
        if stale or self._pointed != self.focus.control:
            self._pointed = self.focus.control
            meter = [self.game.meter.build()] if self.game.meter.on and self.whole is self else []
            self._interface.show_overlays([tooltip(), *self.overlays(), self.messages(), *meter])
