"""Records count each battle once, and the profile shows them with the runs and the puzzles."""

from pathlib import Path

import pytest

from tests.content.making import write
from tests.driver import Driver, unit
from trench_ecs.records import RECORDS, REMEMBERED, BattleRecords, WinsAndLosses, with_result

TESTS = Path(__file__).parents[1]
LAST_BLOW = {
    "ruleset": "breakthrough",
    "map": "open",
    "hq": [100, 1],
    "units": [unit("rifleman", 0, (18, 4))],
    "commanders": ["commander_embry", "commander_ashby"],
}


def win(user):
    user.click_tile((18, 4))
    user.click_tile(user.view.hqs[1].tiles[0])
    user.until(lambda: user.top == "Results")


def test_a_win_counts_once_for_its_commander_and_level():
    with Driver() as user:
        user.start(["human", "hard"], **LAST_BLOW)
        win(user)
        user.screen.source.restart()
        win(user)
        assert RECORDS.read().battles == {"commander_embry": {"hard": WinsAndLosses(won=1)}}
        user.click("rematch")
        user.press("escape")
        user.click("resign")
        user.click("yes")
        user.game.open.title()
        user.click("profile")
        user.click("records")
        assert user.sees("1 of 2")


@pytest.mark.parametrize(
    ("players", "terms"),
    [(["human", "human"], {}), (["human", "random"], {}), (["human", "hard"], {"handicaps": [200, 100]})],
)
def test_other_battles_do_not_count(players, terms):
    with Driver() as user:
        user.start(players, **LAST_BLOW | terms)
        win(user)
    assert not RECORDS.path.exists()


def test_the_file_does_not_grow_with_each_battle():
    records = BattleRecords()
    for number in range(REMEMBERED + 5):
        records = with_result(records, str(number), "", "easy", won=number % 5 > 0)
    assert (len(records.counted), records.battles) == (REMEMBERED, {"": {"easy": WinsAndLosses(404, 101)}})


def test_the_frozen_samples_are_shown(home):
    samples = {"records": "records_1", "march": "marches_v1", "puzzles": "puzzles_1"}
    for part, name in samples.items():
        write(home, {f"{name.split('_')[0]}.json": (TESTS / part / "samples" / f"{name}.json").read_bytes()})
    with Driver() as user:
        user.click("profile")
        user.click("records")
        assert all(map(user.sees, ("3 of 4", "No commander", "0 of 2", "Rank 1")))
        user.click("tab", "runs")
        assert user.sees("785") and user.sees("2026-03-01")
        user.click("tab", "puzzles")
        assert user.sees("2 of 30 solved, 1 without a hint")
    assert RECORDS.read().battles["commander_ashby"]["gone_with_its_mod"] == WinsAndLosses(won=1)
