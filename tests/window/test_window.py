import logging

import pytest
from PIL import ImageChops

from components import Prefab
from systems.frontend.camera import rect_of
from tests.content.making import MARKSMAN, picture, write
from tests.driver import WindowDriver, unit
from trench_ecs import Match
from trench_ecs.content.problems import BadInput
from trench_ecs.logs import log_path, start_log
from trench_ecs.mods.library import mods_folder
from trench_ecs.save_folder import list_saves
from trench_ecs.screens.battle.battle import Battle
from trench_ecs.window.crash import Rescuer


@pytest.fixture
def rescuer(user, monkeypatch):
    """Errors are handled and logged as in a real game."""
    logger = logging.getLogger("trench_ecs")
    monkeypatch.setattr(logger, "handlers", [])
    start_log()
    user.shell.on_error = Rescuer(user.game)
    yield user.shell.on_error
    logger.handlers[0].close()
    logger.setLevel(logging.NOTSET)


def fail(*_):
    raise RuntimeError("a fault in the game")


@pytest.mark.parametrize(
    ("size", "ratio"),
    [((1280, 720), 1), ((803, 601), 1), ((1500, 500), 1), ((1600, 900), 1.25), ((1920, 1080), 2)],
)
def test_the_pointer_is_exact_at_the_corners_of_tiles_and_buttons(size, ratio, monkeypatch):
    def point(x, y):
        """At a pixel of the screenshot, in pyglet's terms: from the bottom, in the window's units."""
        user.event("on_mouse_motion", x / ratio, (size[1] - y) / ratio, 0, 0)
        user.frame()

    with WindowDriver(size) as user:
        monkeypatch.setattr(user.window, "get_framebuffer_size", lambda: size)
        monkeypatch.setattr(user.window, "get_size", lambda: (size[0] / ratio, size[1] / ratio))
        user.start()
        bare = user.screenshot()
        for column, row in ((2, 1), (11, 6), (19, 10)):
            left, top, side, _ = rect_of(user.screen.camera, (column, row))
            for (x, y), step in (
                ((-2, -2), -1),
                ((1, 1), 0),
                ((side + 1, side + 1), 1),
                ((side - 2, side - 2), 0),
            ):
                point(left + x, top + y)
                assert user.screen.selection.cursor == (column + step, row + step)
            drawn = ImageChops.difference(bare, user.screenshot()).getbbox()
            # Its brackets lie just outside the tile, so that they hide nothing of a unit.
            rim = side / 8
            around = left - rim, top - rim, left + side + rim, top + side + rim
            assert drawn == pytest.approx(around, abs=side / 15)
        left, top, width, height = user.control("reroll").rect
        for x, y, inside in ((0, 0, True), (-1, 0, False), (width - 1, height - 1, True), (width, 0, False)):
            point(left + x + 0.5, top + y + 0.5)
            assert (user.screen.focus.control is not None) == inside


def test_closing_the_window_autosaves(user):
    user.start()
    user.press("1")
    user.event("on_close")
    (entry,) = list_saves()
    assert user.game.closed and Match.load(entry.path).hash() == user.match.hash()


def test_the_window_stays_open_while_quitting_asks_a_question(user, monkeypatch):
    monkeypatch.setattr(user.game, "quit", lambda: None)
    user.event("on_close")
    assert not user.game.closed


def test_a_fault_in_quitting_still_closes_the_window(user, rescuer, monkeypatch):
    monkeypatch.setattr(user.game, "quit", fail)
    user.event("on_close")
    assert user.game.closed


def test_a_dropped_mod_is_installed_and_a_broken_one_is_refused_by_name(user, tmp_path):
    write(tmp_path, {"Mön mod/marksman.json": MARKSMAN, "bad.json": "{"})
    user.event("on_file_drop", 0, 0, [str(tmp_path / "Mön mod"), str(tmp_path / "bad.json")])
    user.frame()
    assert user.sees("Installed Mön mod.") and user.sees("bad.json")
    assert user.game.resources.catalog.find(Prefab, "marksman")
    assert [path.name for path in mods_folder().iterdir()] == ["Mön mod"]


def test_a_saved_picture_shows_in_the_running_match(user):
    entry = MARKSMAN | {"components": {"Sprite": {"image": "it.png"}}}
    for colour in ((0, 200, 0), (200, 200, 0)):
        write(mods_folder() / "mod", {"it.json": entry, "it.png": picture(colour=colour)})
        user.game.reload(edited=True)
        if user.top == "Title":
            user.start(units=[unit("marksman", 0, (5, 4))])
        assert user.screenshot().getpixel(tuple(map(int, user.pixel_of((5, 4))))) == colour


def test_an_unexpected_error_rescues_the_match_and_says_where(user, rescuer, monkeypatch):
    user.start()
    user.press("1")
    before = user.match.hash()
    monkeypatch.setattr(Battle, "on_threats", fail)
    user.press("t")
    user.frame()
    assert user.top == "Message" and user.sees("Your match is saved in")
    assert all(
        name in "".join(user.texts()).replace(" ", "") for name in ("rescue-1.trench", log_path().name)
    )
    assert "RuntimeError: a fault in the game" in log_path().read_text("utf-8")
    user.click("OK")
    user.click("Continue")
    assert user.match.hash() == before
    rescuer.report()


def test_an_error_that_comes_again_at_once_ends_the_game_with_the_same_news(user, rescuer, monkeypatch):
    monkeypatch.setattr("trench_ecs.window.crash.monotonic", lambda: 100)
    user.start()
    user.shell.guarded(fail)
    assert not user.game.closed
    user.shell.guarded(fail)
    assert user.game.closed
    with pytest.raises(BadInput, match=r"rescue-1\.trench"):
        rescuer.report()
