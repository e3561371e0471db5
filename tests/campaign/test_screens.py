"""The campaign as a player meets it."""

import shutil

import esper
import pytest

from components.screen import Marks
from components.veterans import Carries, Soldier
from tests.campaign.making import REMADE, REMAKE, install_feud
from tests.campaign.tour import tour
from tests.content.making import write
from tests.driver import Driver, QuickThinker
from tests.screens.test_layout import screen_faults
from trench_ecs.missions.careers import Honours, careers_file, load_careers
from trench_ecs.missions.difficulties import difficulty_in
from trench_ecs.save_folder import list_saves, unfinished
from trench_ecs.screens.campaign.mission import MissionStory
from trench_ecs.screens.campaign.progress_file import iron_file


@pytest.fixture
def user(home):
    """At the map of a mod's campaign."""
    install_feud()
    write(home, {"settings.json": {"speed": "instant", "auto_phase_end": False}})
    with Driver() as user:
        to_the_feud(user)
        yield user


def to_the_feud(user):
    user.game.open.title()
    user.click("campaign")
    user.choose("campaign", "Feud")


def to_battle(user):
    user.press("space")
    if user.top == "PerkChoice":
        user.press("escape", "space")
    user.press("space")
    assert user.top == "CampaignBattle"


def shoot(user, target=(8, 4)):
    user.click_tile((5, 4))
    user.click_tile(target)
    user.settle()


def pass_a_round(user):
    round = user.view.turn.round
    user.press("e", "enter")
    user.until(lambda: user.top == "MissionReport" or user.view.turn.round > round)


def pause_and(user, choice):
    user.press("escape")
    user.click(choice)
    if user.top == "Question":
        user.click("yes")


def career():
    return load_careers()[0].campaigns["feud"]


def marks(user, name):
    with user.screen.world:
        return next(one.tiles for _, one in esper.get_component(Marks) if one.name == name)


def test_a_win_gives_medals_opens_the_next_mission_and_brings_the_veteran_along(user):
    user.click("stop", "duel_again")
    user.click("next_phase")
    assert user.sees("the mission before this one first")
    user.click("stop", "duel")
    user.click("Briefing")
    assert user.sees("Off you go.") and user.sees("Captain Ashby")
    user.click("To battle")
    assert user.sees("Beat the Gunner") and user.sees("1 left") and marks(user, "goal_target") == {(8, 4)}
    shoot(user)
    assert user.sees("Duel: complete!") and career().honours == {"duel": Honours((0,), 90)}
    user.click("Continue")
    assert user.sees("Well shot.")
    user.click("Go on")
    assert user.sees("1/4") and user.sees(career().usual_run.won["duel"][0].name)
    to_battle(user)
    assert (
        user.screen.part(MissionStory).mission.id == "duel_again"
        and user.match.state()["units"][0]["level"] == 2
    )
    shoot(user)
    assert user.sees("The campaign is won.")


def test_a_defeat_says_why_and_can_be_tried_again(user):
    to_battle(user)
    pass_a_round(user)
    pass_a_round(user)
    assert user.sees("Duel: failed") and user.sees("Time ran out.") and not careers_file().exists()
    user.click("Try again")
    shoot(user)
    assert "duel" in career().usual_run.won


def test_continue_goes_on_in_mid_mission_and_the_replay_shows_the_goals(user):
    to_battle(user)
    pass_a_round(user)
    pause_and(user, "leave")
    user.click("continue")
    shoot(user)
    assert career().honours["duel"].medals == (1,)
    user.click("replay")
    assert user.top == "MissionReplay" and user.sees("1 left") and marks(user, "goal_target") == {(8, 4)}


def test_starting_over_keeps_the_medals_and_makes_a_later_save_practice(user):
    to_battle(user)
    shoot(user)
    user.press("space", "space")
    to_battle(user)
    pass_a_round(user)
    to_the_feud(user)
    user.click("start_over")
    user.click("yes")
    user.game.open.save(list_saves()[0].path)
    shoot(user)
    assert user.sees("only practice") and career().usual_run.won == {} and list(career().honours) == ["duel"]


def test_iron_mode_takes_a_life_for_losing_resigning_and_restarting(user):
    user.click("iron")
    to_battle(user)
    pause_and(user, "restart")
    assert (user.top, career().iron_run.defeats) == ("CampaignBattle", 1)
    pause_and(user, "resign")
    user.settle()
    assert user.sees("Lives left: 1")
    user.click("Try again")
    pass_a_round(user)
    pass_a_round(user)
    assert user.sees("This iron run is over.") and not user.sees("Try again")
    user.click("Withdraw")
    user.press("space")
    assert user.top == "CampaignMap" and user.sees("0/3")
    user.click("start_over")
    user.click("yes")
    assert user.sees("3/3")


def test_quitting_an_iron_battle_is_free_and_no_save_goes_back(user, tmp_path):
    user.click("iron")
    to_battle(user)
    shoot(user, (7, 6))
    pause_and(user, "leave")
    early = shutil.copy(list_saves()[0].path, tmp_path / "early.trench")
    to_the_feud(user)
    user.click("Resume the battle")
    pass_a_round(user)
    latest = user.match.hash()
    # A second game finds what a killed one would have left.
    with Driver() as other:
        other.game.open.save(early)
        assert other.match.hash() == latest
    user.game.open.save(early, watch=True)
    user.click("play_on")
    assert user.match.hash() == latest and career().iron_run.defeats == 0
    pass_a_round(user)
    user.game.open.save(early)
    pass_a_round(user)
    shoot(user)
    assert user.sees("complete!") and (career().iron_run.defeats, career().iron_run.won) == (1, {})


def test_an_iron_win_counts_for_the_iron_run_alone(user):
    user.click("iron")
    to_battle(user)
    shoot(user)
    assert (list(career().iron_run.won), career().iron_run.attempt, career().usual_run.won) == (
        ["duel"],
        None,
        {},
    )


def test_deleting_the_iron_battle_costs_a_life(user):
    user.click("iron")
    to_battle(user)
    to_the_feud(user)
    iron_file("feud").unlink()
    user.click("Resume the battle")
    assert user.sees("counts as lost") and user.sees("2/3")


def test_progress_and_saves_outlive_the_mod(user):
    to_battle(user)
    shoot(user)
    user.press("space", "space")
    to_battle(user)
    pass_a_round(user)
    before = career()
    install_feud().unlink()
    user.game.open.title()
    user.game.reload()
    user.click("campaign")
    user.click("iron")
    assert user.sees("The Last Telegram") and career() == before
    user.click("back")
    user.click("continue")
    shoot(user)
    assert user.match.state()["winner"] == 0


def test_editing_a_mod_in_mid_mission_keeps_the_missions_rules(user):
    to_battle(user)
    write(install_feud().parent, {"classic.json": {"id": "classic", "promotions": [50]}})
    user.game.reload(edited=True)
    assert (user.view.ruleset.promotions, user.view.ruleset.round_limit) == ((50,), 2)


def test_a_broken_progress_file_is_told_of(user):
    careers_file().write_text("{")
    to_the_feud(user)
    assert user.sees("campaigns.broken-1.json")


def test_a_campaigns_missions_are_not_among_the_tutorials(user):
    user.game.open.title()
    user.click("tutorial")
    listed = [one.control.action.value for one in user.controls() if one.control.action.name == "mission"]
    assert listed == ["assault_course", "basic_training", "frontline_school"]


def test_the_first_mission_marks_its_place_and_the_enemy_plays_for_it(home):
    write(home, {"settings.json": {"speed": "instant"}})
    with Driver() as user:
        user.game.thinker = QuickThinker()
        user.click("campaign")
        user.click("Briefing")
        user.click("Skip to battle")
        assert marks(user, "goal_barred") == {(5, 4), (5, 5), (6, 4), (6, 5)}
        assert user.sees("0/6") and user.sees("Captain Ashby")
        while user.top != "MissionReport":
            pass_a_round(user)
        assert user.sees("An order was broken: Keep the enemy out of the hospital yard")


@pytest.mark.parametrize("language", ["en", "de"])
def test_everything_fits(home, language):
    write(home, {"settings.json": {"language": language, "speed": "instant"}})
    found, visited = set(), set()
    with Driver() as user:
        for _ in tour(user, REMADE):
            visited.add(user.top)
            found |= {f"{user.top}: {fault}" for fault in screen_faults(user)}
    assert not found, "\n".join(sorted(found))
    panels = {"CampaignMap", "Briefing", "Debriefing", "CampaignBattle", "IronPause", "MissionReport"}
    assert visited >= panels | {"MissionReplay", "Stores"}


def test_resigning_holds_out_no_round(home):
    write(home, {"settings.json": {"speed": "instant"}})
    with Driver() as user:
        user.click("campaign")
        user.click("Briefing")
        user.click("Skip to battle")
        pause_and(user, "resign")
        user.settle()
        user.click("back")
        assert "0/6" in user.texts() and "1/6" not in user.texts()


def test_back_from_a_replay_leads_to_the_map(user):
    to_battle(user)
    shoot(user)
    user.click("replay")
    user.press("escape")
    assert user.top == "CampaignMap" and user.screen.campaign.id == "feud"


@pytest.mark.parametrize("way", ["restart", "start_over"])
def test_continue_does_not_offer_an_abandoned_iron_battle(user, way):
    user.click("iron")
    to_battle(user)
    pass_a_round(user)
    if way == "restart":
        pause_and(user, "restart")
        pause_and(user, "resign")
        user.settle()
    else:
        to_the_feud(user)
        user.click("start_over")
        user.click("yes")
    user.game.open.title()
    assert list_saves() and not any(unfinished(list_saves()))
    user.click("continue")
    assert user.top == "CampaignMap"


def test_hammering_space_stops_at_the_battle_until_the_player_pauses(user):
    user.press(*["space"] * 8)
    assert user.top == "CampaignBattle" and not user.match.history.commands
    for _ in range(10):
        user.game.frame(0.1)
    user.press("space")
    assert user.top == "Question"


def test_medals_buy_kit_that_a_veteran_carries_into_battle_with_its_perk(user):
    write(install_feud().parent, {"more.json": {"id": "feud", "stores": {"kit_rum": 1, "kit_grapnel": 1}}})
    user.game.reload()
    to_battle(user)
    shoot(user)
    user.press("space", "space")
    user.click("stores")
    user.click("kit", "kit_grapnel")
    user.click("kit", "kit_rum")
    assert user.sees("one more medal") and career().bought == ("kit_grapnel",)
    user.click("kit", "kit_grapnel")
    user.click("kit", "kit_rum")
    user.click("company")
    user.click("kit", "kit_rum")
    user.click("soldier", 0)
    user.press("escape", "space")
    perk = next(one.control.action.value for one in user.controls() if one.control.action.name == "perk")
    user.click("perk", perk)
    user.click("To battle")
    unit = user.view.occupants[5, 4]
    assert set(unit[Carries].ids) == {"kit_rum", perk}
    assert unit[Soldier].name == career().usual_run.won["duel"][0].name != ""


def test_a_newcomer_sees_one_campaign_and_chooses_its_difficulty(home):
    write(home, {"settings.json": {"speed": "instant"}})
    with Driver() as user:
        user.click("campaign")
        assert user.screen.campaign.id == "telegram" and user.sees("Difficulty: Regular")
        assert not [one for one in user.controls() if one.control.action.name == "campaign"]
        user.click("roll_of_honour")
        assert user.top == "RollOfHonour"
        user.press("escape")
        user.click("difficulty", 1)
        user.click("Briefing")
        user.click("Skip to battle")
        catalog = user.game.resources.catalog
        assert difficulty_in(user.view, REMAKE, REMADE[0], catalog).name == "Old Guard"
        before = user.view.ruleset
        user.game.reload(edited=True)
        assert user.view.ruleset == before


def test_an_iron_battle_of_the_earlier_campaign_goes_on(home):
    write(home, {"settings.json": {"speed": "instant"}})
    with Driver() as user:
        user.game.open.campaign("last_telegram")
        user.click("iron")
        user.click("Briefing")
        user.click("Skip to battle")
        user.game.open.campaign()
        assert user.screen.campaign.id == "telegram"
        user.choose("campaign", "The Last Telegram (old)")
        user.click("Resume the battle")
        assert user.screen.part(MissionStory).mission.id == "tanners_ford"
