import os
import subprocess
import sys
from functools import partial
from time import monotonic

import pyglet
import pytest
from PIL import Image

from components import Health
from components.theme import Settings
from tests.content.making import write
from tests.driver import Driver, WindowDriver, unit
from trench_ecs import Match
from trench_ecs.save_folder import list_saves
from trench_ecs.saves.file import Details
from trench_ecs.settings import save_settings
from trench_ecs.window import launch
from trench_ecs.window.crash import Rescuer
from trench_ecs.window.opening import NO_DISPLAY, NO_OPENGL

LINUX = sys.platform == "linux"
NO_LIBRARY = """
import ctypes, ctypes.util
load = ctypes.CDLL.__init__
def without_opengl(self, name, *arguments, **keywords):
    if "gl" in str(name).lower():
        raise OSError(f"{name}: cannot open shared object file")
    load(self, name, *arguments, **keywords)
ctypes.CDLL.__init__ = without_opengl
"""


def in_a_process(*arguments, prelude=""):
    """Runs the command line with no display."""
    environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    code = f"{prelude}\nfrom trench_ecs.cli import main\nmain()"
    command = [sys.executable, "-c", code, *map(str, arguments)]
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)


@pytest.fixture
def opengl():
    """Skips the test without it."""
    with WindowDriver((160, 160)):
        pass


@pytest.fixture
def started(trench_ecs, monkeypatch):
    """Runs `play` up to where the window would open, and returns the game's first screen."""

    def play(*arguments):
        starts = []
        monkeypatch.setattr(launch, "play", lambda start, *_: starts.append(start))
        assert trench_ecs("play", *arguments) == (0, "", "")
        with Driver() as user:
            starts[0](user.game)
            return user.screen

    return play


def test_a_screenshot_of_a_scenario_needs_no_display(opengl, screen, tmp_path):
    write(tmp_path, {"one.json": {"ruleset": "classic", "units": [unit("gunner", 1, (11, 6))]}})
    out = tmp_path / "new" / "shot.png"
    done = in_a_process(
        "play", "--scenario", tmp_path / "one.json", "--screenshot", out, "--size", "1000x600"
    )
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    with Image.open(out) as image:
        middle = {colour for _, colour in image.crop((400, 200, 600, 400)).getcolors(2**24)}
        assert image.size == (1000, 600)
    assert screen.resources.shades(1)[1] in middle and screen.resources.shades(0)[1] not in middle


def test_a_screenshot_shows_the_position_as_given_though_nobody_can_act(opengl, tmp_path):
    battles = []

    def start(game):
        game.open.match(Match.from_scenario({"ruleset": "classic", "phase": "move"}), Details())
        battles.append(game.screen)

    launch.take_screenshot(start, [], (160, 160), tmp_path / "out.png")
    assert battles[0].source.match.history.commands == []


def test_a_screenshot_that_cannot_be_written_is_an_error(opengl, trench_ecs, tmp_path):
    status, _, errors = trench_ecs("play", "--screenshot", tmp_path, "--size", "160x160")
    assert status == 1 and f"{tmp_path}: cannot be written" in errors


@pytest.mark.skipif(not LINUX, reason="only Linux can be without a display")
def test_with_no_display_there_is_one_sentence_and_the_details_are_logged(opengl, home):
    done = in_a_process()
    assert (done.returncode, done.stderr) == (1, NO_DISPLAY + "\n")
    assert "Traceback" in (home / "logs" / "trench-ecs.log").read_text("utf-8")


@pytest.mark.parametrize("screenshot", [False, True])
def test_with_no_opengl_there_is_one_sentence(tmp_path, screenshot):
    done = in_a_process("play", *["--screenshot", tmp_path / "shot.png"] * screenshot, prelude=NO_LIBRARY)
    assert (done.returncode, done.stderr) == (1, NO_OPENGL + "\n")


def test_the_games_own_loop_notices_a_saved_mod_and_autosaves_at_its_end(
    opengl, trench_ecs, tmp_path, monkeypatch
):
    def meddle(_):
        """Save a change once the game is running, and close the window when it has arrived."""
        (game,) = games
        if game.screen.view.units[0][Health].max == 200 or monotonic() > deadline:
            game.quit()
        elif not edits:
            edits.append(write(mod, {"gunner.json": {"components": {"Health": {"max": 200}}}}))

    save_settings(Settings(music=0, effects=0))
    games, edits, deadline = [], [], monotonic() + 30
    mod = write(tmp_path / "mod", {"gunner.json": {"components": {"Health": {"max": 80}}}})
    write(tmp_path, {"one.json": {"ruleset": "classic", "units": [unit("gunner", 0, (5, 4), hp=40)]}})
    monkeypatch.setattr(launch, "open_window", partial(launch.open_window, hidden=True))
    monkeypatch.setattr(launch, "Rescuer", lambda game: games.append(game) or Rescuer(game))
    # pyglet's loop switches this off for all windows, and later tests could then open none.
    monkeypatch.setattr("pyglet.window.Window._enable_event_queue", True)
    pyglet.clock.schedule_interval(meddle, 0.05)
    try:
        status, _, _ = trench_ecs(
            "play", "--scenario", tmp_path / "one.json", "--mod", mod, "--size", "320x180"
        )
    finally:
        pyglet.clock.unschedule(meddle)
    (entry,) = list_saves()
    assert (status, entry.kind) == (0, "auto")
    assert Match.load(entry.path).snapshot.units[0][Health] == Health(200, 100)


def test_check_imports_no_pyglet():
    done = in_a_process("check", prelude="import sys; sys.modules['pyglet'] = None")
    assert (done.returncode, done.stderr) == (0, "")


def test_the_options_choose_the_match_and_its_players(started):
    battle = started("--ruleset", "classic", "--seed", 7, "--players", "human, easy")
    assert (battle.source.match.hash(), battle.source.players) == (
        Match.new("classic", 7).hash(),
        ("human", "easy"),
    )


def test_with_no_ruleset_it_is_breakthrough(started):
    assert started("--seed", 7).source.match.hash() == Match.new("breakthrough", 7).hash()


@pytest.mark.parametrize(
    ("entries", "more", "ruleset"),
    [
        ([{"id": "twin", "extends": "rifleman"}], [], "breakthrough"),
        ([{"id": "twin", "extends": "gunner"}], [], "breakthrough"),
        (
            [{"id": "twin", "extends": "rifleman"}, {"id": "breakthrough", "roster": ["tank"]}],
            [],
            "frontline",
        ),
        (
            [
                {"id": "manned", "extends": "open", "units": [unit("rifleman", 0, (5, 4), level=2)]},
                {"id": "breakthrough", "promotions": []},
            ],
            ["--map", "manned"],
            "frontline",
        ),
    ],
)
def test_a_mod_that_fits_only_frontline_is_played_there(
    trench_ecs, tmp_path, monkeypatch, entries, more, ruleset
):
    mod = write(tmp_path / "mod", {"a.json": entries})
    with Driver(mods=[mod]) as user:
        monkeypatch.setattr(launch, "play", lambda start, *_: start(user.game))
        status, _, errors = trench_ecs("play", "--mod", mod, *more)
        assert (status, user.view.ruleset.id, "note:" in errors) == (0, ruleset, ruleset == "frontline")


def test_load_goes_on_from_a_save(started, tmp_path):
    match = Match.new("classic", 7)
    match.apply({"do": "end_turn"})
    match.save(tmp_path / "it.trench")
    assert started("--load", tmp_path / "it.trench").source.match.hash() == match.hash()


@pytest.mark.parametrize(
    ("arguments", "status", "told"),
    [
        (["--ruleset", "clasic"], 1, "classic"),
        (["--ruleset", "classic", "--players", "human"], 1, "2 seats"),
        (["--ruleset", "classic", "--players", "human,hrad"], 1, "hrad"),
        (["--load", "missing.trench"], 1, "missing.trench"),
        (["--scenario", "missing.json"], 1, "missing.json"),
        (["--load", "it.trench", "--seed", "1"], 2, "a save has its own"),
        (["--size", "9x9"], 2, "1280x720"),
    ],
)
def test_bad_options_are_named_before_any_window_opens(trench_ecs, arguments, status, told):
    code, output, errors = trench_ecs("play", *arguments)
    assert (code, output) == (status, "") and told in errors
