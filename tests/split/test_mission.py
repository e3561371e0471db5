"""A mission's add-on and the split screen's layout know nothing of each other, and work together."""

from tests.content.making import write
from tests.driver import Driver
from tests.frontline import unit
from trench_ecs.mods.library import mods_folder

DUEL = {
    "kind": "mission",
    "id": "pair",
    "name": "For two",
    "players": ["human", "human"],
    "scenario": {
        "ruleset": "classic",
        "phase": "attack",
        "units": [unit("gunner", 0, (8, 4)), unit("gunner", 1, (11, 4), hp=10)],
    },
    "objectives": [{"text": "Open fire", "when": {"event": "attacked", "player": 0}}],
    "goals": [{"text": "Clear the field", "count": "units", "player": 1, "at_most": 0}],
    "triggers": [{"say": "Take aim.", "expect": {"do": "attack", "unit": [8, 4], "target": [11, 4]}}],
}


def test_a_mission_for_two_is_played_to_its_end_on_a_split_screen():
    write(mods_folder(), {"pair.json": DUEL})
    with Driver() as user:
        user.click("own_missions")
        user.click("split_screen", "pair")
        blue, red = user.half(0), user.half(1)
        assert all(
            half.sees(words)
            for half in (blue, red)
            for words in ("Open fire", "Clear the field", "Take aim.")
        )
        blue.click("end_turn")
        assert user.match.history.commands == [] and blue.sees("arrow")
        blue.click_tile((11, 4))
        user.until(lambda: user.top == "MissionReport")
        assert user.sees("For two")
