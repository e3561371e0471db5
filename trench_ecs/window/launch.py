"""Running the game: in a window until it is closed, or for one screenshot."""

import gc
import logging
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

import pyglet

from components import Theme
from systems.frontend.devices import Silence
from systems.frontend.resources import Resources
from trench_ecs.content.problems import BadInput, Problem
from trench_ecs.files import write_atomically
from trench_ecs.logs import start_log
from trench_ecs.match import read_save
from trench_ecs.mods.library import mods_folder
from trench_ecs.mods.loading import load_catalog
from trench_ecs.screens.menus.preloading import Preloader
from trench_ecs.screens.my_games.watching import watcher_of
from trench_ecs.screens.screen import Game
from trench_ecs.window.crash import Rescuer
from trench_ecs.window.opening import open_window

if TYPE_CHECKING:
    from trench_ecs.window.window import GameWindow

log = logging.getLogger(__name__)

Start = Callable[[Game], None]
"""Shows the first screen."""
FRAME = 1 / 60
LONGEST_FRAME = 0.1
"""After a stall, animation goes on from where it was."""


def play(start: Start | None, mods: Sequence[Path], size: tuple[int, int] | None = None) -> None:
    start_log()
    window = open_window(size or load_catalog().get(Theme, "theme").window, fit=size is None)
    # These import OpenGL, which only `open_window` may do first.
    from trench_ecs.mods.watching import ModWatcher
    from trench_ecs.window.speaker import PygletSpeaker
    from trench_ecs.window.window import GameWindow

    speaker = PygletSpeaker()
    view = GameWindow(window, speaker, mods)
    game = view.game
    set_heap_aside()
    rescuer = view.on_error = Rescuer(game)
    if start:
        start(game)
    else:
        view.guarded(game.open.title)
        game.background[Preloader] = Preloader(game.resources)
    view.listen()
    view.pads.watch()
    watcher_of(game)
    watcher = ModWatcher([mods_folder(), *mods])
    signalled: list[int] = []

    def frame(dt: float) -> None:
        if signalled:
            view.on_close()
            # Nobody may be there to answer a question, so the terminal is told of what could not be written.
            game.closed = True
        if game.closed:
            pyglet.app.exit()
            return
        if watcher.changed():
            game.reload(edited=True)
        if window.fullscreen != game.resources.settings.fullscreen:
            window.set_fullscreen(game.resources.settings.fullscreen)
        view.frame(min(dt, LONGEST_FRAME))

    window.push_handlers(on_refresh=lambda dt: view.guarded(frame, dt))
    try:
        # With no interval pyglet spins on Apple Silicon, and draws by itself while a window is dragged.
        with _noting_signals(signalled):
            pyglet.app.run(FRAME)
    finally:
        # After a signal a question may be unanswered, and a hosted server would keep the process alive.
        for work in game.background.values():
            work.close()
        for closable in (watcher, view.pads, game.thinker, speaker, window):
            closable.close()
    rescuer.report()


@contextmanager
def _noting_signals(received: list[int]) -> Iterator[None]:
    """Ctrl-C and a request to terminate wait for the next frame. A second one ends the program at once."""

    def note(number: int, _: object) -> None:
        received.append(number)
        signal.signal(number, signal.SIG_DFL)

    earlier = {number: signal.signal(number, note) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)


def set_heap_aside() -> None:
    """Modules and shipped content stay for good. Walking them would cost a full collection three frames."""
    gc.freeze()


def watch_replay(path: Path, mods: Sequence[Path]) -> None:
    # A bad file is reported before a window opens.
    read_save(path)
    play(lambda game: game.open.save(path, watch=True), mods)


def hidden_window(size: tuple[int, int] | None = None, mods: Sequence[Path] = ()) -> "GameWindow":
    """The whole game in a window that nobody sees, for screenshots, tests and tools."""
    window = open_window(size or load_catalog().get(Theme, "theme").window, hidden=True)
    from trench_ecs.window.window import GameWindow

    return GameWindow(window, Silence(), mods)


def take_screenshot(start: Start, mods: Sequence[Path], size: tuple[int, int] | None, path: Path) -> None:
    from trench_ecs.screens.battle.battle import Battle
    from trench_ecs.screens.battle.local_source import LocalSource

    start_log()
    view = hidden_window(size, mods)
    try:
        # The picture is of the position as given, so no phase may end by itself.
        resources = view.game.resources
        view.game.resources = Resources(
            resources.catalog, replace(resources.settings, auto_phase_end=False), resources
        )
        start(view.game)
        if isinstance(battle := view.game.screen, Battle) and isinstance(battle.source, LocalSource):
            battle.source.recorder.catch_up()
        view.game.frame(0)
        file = BytesIO()
        view.screenshot().save(file, "PNG")
    finally:
        view.game.thinker.close()
        view.window.close()
    try:
        write_atomically(path, file.getvalue())
    except OSError as error:
        raise BadInput(Problem(str(path), "", f"cannot be written: {error.strerror}")) from None
