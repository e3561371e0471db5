"""Campaign progress and iron saves against a full disk, a second copy and a newer game."""

import pytest

from tests.campaign.making import install_feud
from tests.campaign.test_screens import career, pass_a_round, pause_and, shoot, to_battle, to_the_feud
from tests.driver import Driver
from tests.storage.trouble import DENIED, FULL, OtherCopy, busy, full_disk, make_newer
from trench_ecs import Match
from trench_ecs.missions.careers import careers_file
from trench_ecs.screens.campaign.mission import MissionStory
from trench_ecs.screens.campaign.progress_file import iron_file
from trench_ecs.unwritten import RETRY_SECONDS


@pytest.fixture(autouse=True)
def feud(user):
    install_feud()
    user.game.reload()
    to_the_feud(user)


@pytest.fixture
def iron(user):
    """In an iron battle, after a shot that decides nothing."""
    user.click("iron")
    to_battle(user)
    shoot(user, (7, 6))
    return user


def test_a_win_on_a_full_disk_counts_and_is_written_when_there_is_room(user):
    to_battle(user)
    with full_disk():
        shoot(user)
        assert user.sees("Your campaign progress could not be saved")
        user.press("space", "space")
        to_battle(user)
        assert user.screen.part(MissionStory).mission.id == "duel_again" and not careers_file().exists()
        user.game.quit()
        user.frame()
        assert user.sees(f"Your campaign progress: {FULL}")
        user.click("Cancel")
    user.wait(RETRY_SECONDS)
    assert list(career().usual_run.won) == ["duel"]


def test_an_iron_defeat_on_a_full_disk_costs_one_life(iron):
    with full_disk():
        pause_and(iron, "resign")
        iron.settle()
        assert iron.sees("Lives left: 2")
        iron.click("Try again")
        assert iron.top == "MissionReport"
    iron.click("Try again")
    assert (iron.top, career().iron_run.defeats) == ("CampaignBattle", 1)


def test_an_iron_battle_does_not_go_back_to_an_earlier_file_on_a_full_disk(iron):
    with full_disk():
        pass_a_round(iron)
        latest = iron.match.hash()
        pause_and(iron, "leave")
        to_the_feud(iron)
        iron.click("Resume the battle")
        assert iron.top == "CampaignMap" and iron.sees("once it has been saved")
    iron.click("Resume the battle")
    assert (iron.match.hash(), career().iron_run.defeats) == (latest, 0)


@pytest.mark.parametrize("key", ["format", "rules_version"])
def test_a_newer_iron_save_costs_no_life_and_is_never_written_over(iron, key):
    to_the_feud(iron)
    before, newer = career(), make_newer(iron_file("feud"), key)
    iron.click("Resume the battle")
    assert iron.sees("update the game") and (career(), iron_file("feud").read_bytes()) == (before, newer)
    iron.click("start_over")
    iron.click("yes")
    to_battle(iron)
    assert newer in [path.read_bytes() for path in iron_file("feud").parent.glob("*.trench")]


def test_an_iron_save_that_cannot_be_read_just_now_costs_no_life(iron):
    to_the_feud(iron)
    with busy("read_bytes", times=100, pattern="*.trench"):
        iron.click("Resume the battle")
    assert iron.sees(DENIED) and career().iron_run.defeats == 0
    iron.click("Resume the battle")
    assert iron.top == "CampaignBattle"


def test_newer_progress_makes_no_save_practice_and_is_never_written_over(iron):
    iron.game.open.title()
    saved = iron_file("feud").read_bytes()
    careers_file().write_bytes(newer := b'{"version": 3}')
    iron.click("Continue")
    assert iron.top == "Title" and iron.sees("update the game")
    to_the_feud(iron)
    iron.click("iron")
    iron.press("space", "space")
    assert (careers_file().read_bytes(), iron_file("feud").read_bytes()) == (newer, saved)


def test_a_second_copy_whose_map_is_out_of_date_neither_replaces_a_battle_nor_loses_a_life(user):
    user.click("iron")
    with Driver() as early, Driver() as late:
        to_the_feud(early)
        to_battle(user)
        pass_a_round(user)
        to_the_feud(late)
        to_battle(early)
        assert early.match.hash() == user.match.hash()
        shoot(user)
        late.click("Resume the battle")
    assert (list(career().iron_run.won), career().iron_run.defeats) == (["duel"], 0)


def test_two_copies_keep_each_others_progress(user, other):
    other.click("campaign")
    to_battle(user)
    other.click("iron")
    shoot(user)
    other.click("iron")
    other.click("iron")
    to_the_feud(other)
    assert "duel" in other.screen.run.won


def test_an_iron_battle_is_open_in_one_copy_at_a_time(iron):
    code = """
        from tests.driver import Driver
        user = Driver()
        user.click("Continue")
        assert user.top == "CampaignBattle"
        pause()
    """
    to_the_feud(iron)
    with OtherCopy(code):
        iron.click("Resume the battle")
        assert iron.top == "CampaignMap" and iron.sees("open in another copy")
    iron.click("Resume the battle")
    assert iron.match.hash() == Match.load(iron_file("feud")).hash() and career().iron_run.defeats == 0
