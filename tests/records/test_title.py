"""The title has one gold button: the tutorial for a newcomer, and else whatever was played last."""

import os
from pathlib import Path

from tests.content.making import write
from tests.driver import Driver

TESTS = Path(__file__).parents[1]


def test_enter_takes_a_newcomer_to_the_tutorial():
    with Driver() as user:
        assert user.sees("Start here") and not user.sees("Continue")
        user.press("enter")
        assert user.top == "MissionList"


def test_continue_opens_what_was_played_last(home):
    def played(name, sample, at):
        write(home, {name: (TESTS / sample).read_bytes()})
        os.utime(home / name, (at, at))

    def continued():
        user.game.open.title()
        assert not user.sees("Start here")
        user.press("enter")
        return user.top

    with Driver() as user:
        played("campaigns.json", "campaign/samples/campaigns_1.json", 1000)
        assert continued() == "CampaignMap" and user.screen.campaign.replaces == "last_telegram"
        played("puzzles.json", "puzzles/samples/puzzles_1.json", 2000)
        assert continued() == "PuzzleList"
        user.start(round=4)
        user.click("end_turn")
        user.game.leave()
        assert user.sees("Battle, round 4") and continued() == "Battle"


def test_with_nothing_under_way_the_next_mode_is_gold(home):
    write(home, {"records.json": (TESTS / "records/samples/records_1.json").read_bytes()})
    with Driver() as user:
        assert not (user.sees("Start here") or user.sees("Continue"))
        user.press("enter")
        assert user.top == "CampaignMap"
