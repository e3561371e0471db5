"""Trials with a real X server's keyboard. `test_x11.py` runs them in a process that is not headless."""

import json
import subprocess
import sys
import time
import traceback

from components import Buy, EndTurn, Reroll
from systems.frontend.devices import Silence
from tests.driver import Driver, middle
from trench_ecs.folders import home
from trench_ecs.window.opening import open_window

# X's key codes, by what a US keyboard prints.
ONE, EQUALS, Q, E, R, A, V, ALT_GR = 10, 21, 24, 26, 27, 38, 55, 108
SHIFT, CTRL = 50, 37


class Desk(Driver):
    def __init__(self):
        self.window = open_window((1280, 720), fit=True)
        from trench_ecs.window.window import GameWindow

        self.shell = GameWindow(self.window, Silence())
        self.game = self.shell.game
        self.game.open.title()
        self.shell.listen()

    def begin(self, layout):
        self.game.open.title()
        self.game.change_settings(keys={})
        self.window.activate()
        self.run("xdotool", "mousemove", 5, 300, "key", SHIFT)
        self.run("setxkbmap", *layout.split())

    def run(self, *command, **options):
        """Run a program, and handle events until it has ended and the server has sent them all."""
        from pyglet.libs.x11 import xlib

        with subprocess.Popen(list(map(str, command)), **options) as program:
            while program.poll() is None:
                self.window.dispatch_events()
                self.window.display.select()
                time.sleep(0.005)
            xlib.XSync(self.window._x_display, False)
            self.window.display.select()
            self.window.dispatch_events()
            self.shell.frame(1)
            return program.stdout and program.stdout.read().decode()

    def switch_to_group(self, group):
        """As a desktop does. xdotool would undo a switch that it makes by key."""
        from pyglet.libs.x11 import xlib

        xlib._lib.XkbLockGroup(self.window._x_display, 0x100, group)
        xlib.XSync(self.window._x_display, False)

    def keys(self, *codes):
        self.run("xdotool", "key", *codes)

    def chord(self, held, code):
        self.run("xdotool", "keydown", held, "key", code, "keyup", held)

    def played(self):
        return [type(command) for command in self.match.history.commands]

    def open_field(self):
        self.click("new_battle")
        self.fill("seed", "")


def r_rerolls_on_a_russian_layout_and_the_button_says_so(desk):
    desk.begin("ru")
    desk.start()
    desk.keys(R)
    assert desk.played() == [Reroll] and "\N{CYRILLIC CAPITAL LETTER KA}" in desk.texts()


def the_buttons_follow_a_switch_between_two_layouts(desk):
    desk.begin("us,ru")
    desk.start()
    assert "R" in desk.texts()
    desk.switch_to_group(1)
    desk.keys(R)
    assert desk.played() == [Reroll] and "R" not in desk.texts()
    desk.switch_to_group(0)


def one_buys_on_a_french_layout(desk):
    desk.begin("fr")
    desk.start()
    desk.keys(ONE)
    assert desk.played() == [Buy] and "&" not in desk.texts()


def a_key_that_is_let_go_in_another_window_works_again(desk):
    from pyglet.libs.x11 import xlib

    desk.begin("us")
    desk.start()
    desk.run("xdotool", "keydown", R)
    xlib.XSetInputFocus(desk.window._x_display, 0, xlib.RevertToParent, xlib.CurrentTime)
    xlib.XSync(desk.window._x_display, False)
    desk.run("xdotool", "keyup", R)
    desk.window.activate()
    xlib.XSync(desk.window._x_display, False)
    desk.keys(R)
    assert desk.played() == [Reroll, Reroll]


def a_key_that_is_let_go_under_shift_works_again(desk):
    desk.begin("us")
    desk.start()
    desk.game.change_settings(keys={"reroll": "equal"})
    desk.run("xdotool", "keydown", EQUALS, "keydown", SHIFT, "keyup", EQUALS, "keyup", SHIFT, "key", EQUALS)
    assert desk.played() == [Reroll, Reroll]


def a_double_click_ends_one_turn(desk):
    desk.begin("us")
    desk.start()
    x, y = map(int, middle(desk.control("end_turn").rect))
    desk.run("xdotool", "mousemove", "--window", desk.window._window, x, y, "click", "--repeat", 2, 1)
    assert desk.played() == [EndTurn]


def dead_keys_and_alt_gr_type_in_a_window_and_after_full_screen(desk):
    desk.begin("de")
    desk.open_field()
    for fullscreen in (False, True, False):
        desk.window.set_fullscreen(fullscreen)
        desk.window.activate()
        desk.keys(EQUALS, E)
        desk.chord(ALT_GR, Q)
    assert desk.typed_in("seed") == "é@" * 3


def a_key_that_types_two_letters_types_both(desk):
    desk.begin("ara")
    desk.open_field()
    desk.keys(56)
    assert desk.typed_in("seed") == "\N{ARABIC LETTER LAM}\N{ARABIC LETTER ALEF}"


def text_goes_to_and_from_other_programs_whole(desk):
    desk.begin("ru")
    desk.open_field()
    desk.type("Żółć")
    desk.chord(CTRL, A)
    desk.chord(CTRL, 54)
    assert desk.run("xclip", "-o", "-selection", "clipboard", stdout=subprocess.PIPE) == "Żółć"
    copy = ["xclip", "-quiet", "-selection", "clipboard"]
    with subprocess.Popen(copy, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL) as other:
        other.stdin.write("Привет\n".encode())
        other.stdin.close()
        while desk.window._clipboard_str is not None:
            desk.run("true")
        desk.chord(CTRL, V)
        other.terminate()
    assert desk.typed_in("seed") == "Привет"


def full_screen_comes_back_to_the_size_that_the_player_chose(desk):
    desk.begin("us")
    desk.run("xdotool", "windowsize", "--sync", desk.window._window, 900, 600)
    desk.window.set_fullscreen(True)
    desk.window.set_fullscreen(False)
    assert desk.window.get_size() == (900, 600)


def a_file_is_dropped_in_however_many_forms_and_text_is_refused(desk):
    desk.begin("us")
    home().mkdir(parents=True, exist_ok=True)
    for number, (forms, answer) in enumerate(
        [("text/plain text/uri-list", "taken"), ("a b c text/uri-list", "taken"), ("text/plain", "refused")]
    ):
        (path := home() / f"Mön mod ({number}).json").write_text(f'{{"id": "u{number}", "extends": "scout"}}')
        dragger = sys.executable, "-m", "tests.window.x11_drag", desk.window._window, path.as_uri()
        assert desk.run(*dragger, *forms.split(), stdout=subprocess.PIPE).strip() == answer
        assert (f"u{number}" in desk.game.resources.catalog.definitions) == (answer == "taken")


TRIALS = [
    r_rerolls_on_a_russian_layout_and_the_button_says_so,
    the_buttons_follow_a_switch_between_two_layouts,
    one_buys_on_a_french_layout,
    a_key_that_is_let_go_in_another_window_works_again,
    a_key_that_is_let_go_under_shift_works_again,
    a_double_click_ends_one_turn,
    dead_keys_and_alt_gr_type_in_a_window_and_after_full_screen,
    a_key_that_types_two_letters_types_both,
    text_goes_to_and_from_other_programs_whole,
    full_screen_comes_back_to_the_size_that_the_player_chose,
    a_file_is_dropped_in_however_many_forms_and_text_is_refused,
]

if __name__ == "__main__":
    failures = {}
    with Desk() as desk:
        for trial in TRIALS:
            try:
                trial(desk)
                failures[trial.__name__] = ""
            except Exception:
                failures[trial.__name__] = traceback.format_exc() + repr(desk.texts())
    print(json.dumps(failures))
