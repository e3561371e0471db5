"""The size of the window, and the loop that runs it."""

import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import pyglet
import pytest

from tests.content.making import write
from tests.driver import WindowDriver
from trench_ecs.save_folder import list_saves
from trench_ecs.window import launch
from trench_ecs.window.opening import fitted


@pytest.mark.parametrize(
    ("screen", "size"),
    [
        ((1920, 1080), (1280, 720)),
        ((1920 / 1.5, 1080 / 1.5), (1066, 600)),
        ((1366, 768), (1152, 648)),
        ((800, 1280), (768, 432)),
        ((320, 200), (640, 360)),
    ],
)
def test_the_window_fits_the_screen_with_its_title_bar_and_a_task_bar(screen, size):
    assert fitted((1280, 720), screen) == size


def test_pyglet_never_flips_a_frame_that_was_not_drawn(user, monkeypatch):
    """It redraws all windows by itself, as when one is dragged on Windows."""
    calls = []
    monkeypatch.setattr(user.window, "flip", lambda: calls.append("flip"))
    monkeypatch.setattr(user.shell, "draw", lambda draw=user.shell.draw: (calls.append("draw"), draw()))
    user.window.push_handlers(on_refresh=user.shell.frame)
    for _ in range(5):
        user.window.draw(0)
        user.window.dispatch_events()
    assert calls == ["draw", "flip"]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_the_loop_has_an_interval_and_a_signal_ends_it_with_an_autosave(home, monkeypatch, number):
    """Without an interval, pyglet's loop for Apple Silicon wakes 10,000 times a second."""

    def start(game):
        user.game = game
        user.start()
        reroll = user.control("reroll").control.command
        with user.screen.world:
            user.screen.send(reroll)

    def run(interval):
        intervals.append(interval)
        signal.raise_signal(number)
        for window in set(pyglet.app.windows) - others:
            window.draw(0)
            window.dispatch_events()

    with WindowDriver() as user:
        others = set(pyglet.app.windows)
    intervals, before = [], signal.getsignal(number)
    write(home, {"settings.json": {"music": 0, "effects": 0}})
    monkeypatch.setattr(launch, "open_window", partial(launch.open_window, hidden=True))
    monkeypatch.setattr(pyglet.app, "run", run)
    launch.play(start, ())
    assert intervals == [launch.FRAME] and user.game.closed and len(list_saves()) == 1
    assert signal.getsignal(number) == before


def test_a_window_opens_after_a_test_has_imported_pyglets_sound():
    code = "import tests.window.conftest as c, pyglet.media; c.WindowDriver().__exit__()"
    done = subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[2], capture_output=True)
    assert done.returncode == 0, done.stderr
