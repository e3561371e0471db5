"""What `process.py` runs. Imports are inside the functions, as they are part of what is measured."""

import os
import sys
import time
from collections.abc import Callable
from itertools import pairwise
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from trench_ecs.screens.screen import Game
    from trench_ecs.window.window import GameWindow

HEADLESS = sys.platform == "linux" and "DISPLAY" not in os.environ


def bare_window() -> None:
    import pyglet

    pyglet.options.headless, pyglet.options.shadow_window, pyglet.options.debug_gl = HEADLESS, False, False
    window = pyglet.window.Window(1280, 720)
    window.clear()
    window.flip()
    pyglet.gl.glFinish()
    _report(time.time())


def title() -> None:
    from trench_ecs.cli import main

    def stop_at_title(view: "GameWindow") -> None:
        if type(view.game.screen).__name__ == "Title":
            _finish_drawing()
            _report(time.time())

    _after_each_frame(stop_at_title)
    sys.argv[1:] = []
    main()


def idling(seconds: float) -> None:
    from systems.frontend import rest
    from tools.benchmarks._scene import busy
    from trench_ecs.match import Match
    from trench_ecs.saves.file import Details
    from trench_ecs.window.launch import play

    marks = []

    def mark() -> None:
        marks.append((time.perf_counter(), time.process_time()))

    def watch(view: "GameWindow") -> None:
        """A stint to warm up in, one of waiting, one at rest, one minimised, and one of drawing flat out."""
        if marks and time.perf_counter() < marks[-1][0] + seconds:
            return
        mark()
        if len(marks) == 3:
            view.game.rest.tick(rest.AFTER)
        elif len(marks) == 4:
            view.on_hide()
        elif len(marks) == 5:
            while time.perf_counter() < marks[-1][0] + seconds:
                view.game.frame(1 / 60)
                view.draw()
                view.window.flip()
                _finish_drawing()
            mark()
            _report(*((b[1] - a[1]) / (b[0] - a[0]) for a, b in pairwise(marks[1:])))

    _after_each_frame(watch)
    play(lambda game: game.open.match(Match(busy(1, "breakthrough")), Details()), ())


def matches(count: float) -> None:
    import psutil

    from trench_ecs.window.launch import hidden_window

    view, resident = hidden_window(), []
    for seed in range(int(count)):
        view.game.open.title()
        view.frame(0)
        _play_through(view.game, seed, view.draw)
        resident.append(psutil.Process().memory_info().rss)
    _report(*resident)


def _play_through(game: "Game", seed: int, draw: Callable[[], None]) -> None:
    """`normal` beats `rush` on the battle screen, with every event acted out in one long frame."""
    from tools.battles import show_battle
    from trench_ecs.ai.thinker import think
    from trench_ecs.match import Match

    battle = show_battle(game, Match.new(seed=seed))
    while not battle.over:
        turn = battle.view.turn
        for command in think(("normal", "rush")[turn.player], battle.view, game.resources.catalog, seed):
            if battle.view.turn.player == turn.player and not battle.source.why_not(command):
                with battle.world:
                    battle.source.play(command)
        game.frame(60)
        if battle.view.turn.player != turn.player:
            draw()
            _finish_drawing()
    game.frame(60)


def _after_each_frame(call: Callable[["GameWindow"], None]) -> None:
    """Hooks into the real main loop, once its window is open."""
    from trench_ecs.window import launch, opening

    def open_and_hook(size: tuple[int, int], fit: bool) -> object:
        window = opening.open_window(size, hidden=HEADLESS)
        from trench_ecs.window.window import GameWindow

        frame = GameWindow.frame

        def hooked(view: GameWindow, dt: float) -> None:
            frame(view, dt)
            call(view)

        GameWindow.frame = hooked  # type: ignore[method-assign, assignment]
        return window

    vars(launch)["open_window"] = open_and_hook


def _finish_drawing() -> None:
    from pyglet import gl

    gl.glFinish()


def _report(*figures: float) -> None:
    print(list(figures), flush=True)
    os._exit(0)


if __name__ == "__main__":
    globals()[sys.argv[1]](*map(float, sys.argv[2:]))
