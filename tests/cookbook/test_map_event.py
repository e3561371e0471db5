from pathlib import Path

from components import Mission, Move
from components.scripts import Said
from tests.driver import Driver
from trench_ecs.match import start_mission
from trench_ecs.mods.loading import load_catalog
from trench_ecs.screens.campaign.mission import begin_mission

MOD = Path(__file__).parents[2] / "examples" / "cookbook" / "map_event"


def test_entering_the_ruins_brings_speech_and_reinforcements_once():
    catalog = load_catalog([MOD])
    match = start_mission(catalog.get(Mission, "ambush"), catalog)
    assert [event.event for event in match.apply(Move((6, 6), (7, 6)))] == ["moved"]
    events = match.apply(Move((6, 4), (9, 4)))
    assert [event.by for event in events if isinstance(event, Said)] == [
        "commander_falkrath",
        "commander_ashby",
    ]
    assert [event.event for event in match.apply(Move((6, 5), (9, 5)))] == ["moved"]
    assert [unit.prefab for unit in match.snapshot.army(1)] == ["raider", "rifleman"]
    assert match.snapshot.outcome is None


def test_the_screen_tells_the_story_and_the_new_goal():
    with Driver(mods=[MOD]) as user:
        begin_mission(user.game, user.game.resources.catalog.get(Mission, "ambush"))
        user.frame()
        assert user.sees("Enter the ruins")
        user.click_tile((6, 4))
        user.hover_tile((9, 4))
        assert user.sees("Move: 1 AP")
        assert not (user.sees("Sets off") or user.sees("Raider"))
        user.click_tile((9, 4))
        user.until(lambda: user.sees("Welcome to my ruins"))
        user.click("hear_out")
        user.until(lambda: user.sees("An ambush!"))
        user.settle()
        assert user.sees("Beat off the ambush")
        assert not user.sees("Enter the ruins")
