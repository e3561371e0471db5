"""A home folder that may not be entered gives a message."""

import pytest

from tests.cli.conftest import trench_ecs  # noqa: F401 (a fixture)
from tests.driver import Driver
from tests.storage.trouble import DENIED, barred
from trench_ecs import Match

COMMANDS = {
    "check": [],
    "schema": [],
    "new-mod": ["mine"],
    "new-map": ["map.json", "--seed", "1"],
    "show": ["gunner"],
    "strings": [],
    "run": ["scenario.json"],
    "replay": ["save.trench", "--verify"],
    "sim": ["--games", "1", "--jobs", "1", "--players", "rush,rush"],
    "play": ["--load", "missing.trench"],
    "serve": ["--port", "0"],
}


def test_the_window_says_so_and_every_part_of_the_game_still_opens(home):
    with barred(home), Driver() as user:
        assert user.sees("cannot enter its folder") and user.sees(DENIED)
        for entry in ("campaign", "load", "mods", "profile", "editor"):
            user.game.open.title()
            user.click(entry)
            assert user.top != "Title"
        user.click("Water")
        user.click_tile((5, 5))
        user.click("save_map")
        user.click("open_map")
        user.game.open.title()
        user.click("together")
        user.click("join_game")
        user.start()
        user.press("e")
        user.game.quit()
        user.frame()
        assert user.sees(f"Your unsaved map: {DENIED}") and user.sees(f"Your battle: {DENIED}")


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_says_so(trench_ecs, home, tmp_path, monkeypatch, command):  # noqa: F811
    monkeypatch.chdir(tmp_path)
    (tmp_path / "scenario.json").write_bytes(b'{"ruleset": "classic"}')
    Match.new("classic").save("save.trench")
    with barred(home):
        status, _, errors = trench_ecs(command, *COMMANDS[command])
    assert f"cannot be entered: {DENIED}" in errors
    assert status == (1 if command in ("play", "serve") else 0), errors
