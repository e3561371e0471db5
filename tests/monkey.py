"""A user who does anything at all."""

from collections import Counter

from components.inputs import (
    KeyPressed,
    KeyReleased,
    PadPressed,
    PadReleased,
    PointerMoved,
    PointerPressed,
    PointerReleased,
    Typed,
)
from tests.driver import Driver, QuickThinker, middle

SIZES = [(1280, 720), (640, 360), (1920, 1080), (801, 1203), (3000, 400), (1, 1), (0, 0)]
STRAY_KEYS = ["backspace", "q", "ctrl+z", "alt+f5", "shift+enter"]
LETTERS = "aZ9 .{}/\\\t\r\0é中😀"


class Monkey:
    """It prefers the controls that it has used least, so that it gets everywhere."""

    def __init__(self, chance, user=None):
        self.chance, self.used = chance, Counter()
        self.habits = {
            self.use_control: 22,
            self.click_board: 22,
            self.click_anywhere: 15,
            self.press_key: 26,
            self.move: 5,
            self.drag: 3,
            self.scroll: 3,
            self.type: 3,
            self.half_click: 1,
            self.push_pad: 3,
            self.resize: 0.3,
        }
        self.user = user
        if user is None:
            self.open_game()

    def open_game(self):
        self.user = Driver()
        self.user.game.thinker = QuickThinker("rush")
        self.user.game.open.title()

    def act(self):
        self.chance.choices(list(self.habits), self.habits.values())[0]()
        if self.user.game.closed:
            self.open_game()
        elif self.chance.random() < 0.2:
            self.user.frame(self.chance.choice((1 / 60, 0.1, 1)))

    def use_control(self):
        if found := self.user.controls():
            names = [(self.user.top, one.control.action.name) for one in found]
            weights = [1 / (1 + self.used[name]) for name in names]
            [(name, chosen)] = self.chance.choices(list(zip(names, found, strict=True)), weights)
            self.used[name] += 1
            self.click(middle(chosen.rect))

    def click_board(self):
        """Near the selected unit, where a click is most likely to be a command."""
        view = self.user.view
        selected = view and view.entities.get(self.user.screen.selection.unit)
        if not selected:
            return self.click_anywhere()
        return self.click(self.user.pixel_of([part + self.chance.randint(-4, 4) for part in selected.tile]))

    def click_anywhere(self):
        self.click(self.pixel(), self.button())

    def press_key(self):
        key = self.chance.choice([*self.user.game.resources.keys.values(), *STRAY_KEYS])
        self.user.send(KeyPressed(key))
        if self.chance.random() < 0.5:
            self.user.send(KeyReleased(key))

    def push_pad(self):
        button = (
            self.chance.choice(list(self.user.game.resources.theme.gamepad.buttons)),
            self.chance.randrange(2),
        )
        self.user.send(PadPressed(*button))
        self.user.send(PadReleased(*button))

    def move(self):
        self.user.send(PointerMoved(*self.pixel()))

    def drag(self):
        self.user.drag(self.pixel(), self.pixel(), self.button())

    def scroll(self):
        self.user.scroll(self.chance.choice((-300, -1, 0, 0.1, 1, 2, 300)))

    def type(self):
        self.user.send(Typed(self.chance.choice(LETTERS)))

    def half_click(self):
        self.user.send(self.chance.choice((PointerPressed, PointerReleased))(*self.pixel(), self.button()))

    def resize(self):
        self.user.game.resize(*self.chance.choice(SIZES))
        self.user.frame()
        if min(self.user.game.size) == 1:
            self.click_anywhere()
            self.user.game.resize(*SIZES[0])

    def click(self, pixel, button="left"):
        self.user.send(PointerPressed(*pixel, button))
        self.user.send(PointerReleased(*pixel, button))

    def pixel(self):
        return tuple(self.chance.uniform(-20, side + 20) for side in self.user.game.size)

    def button(self):
        return self.chance.choice(("left", "left", "middle", "right"))
