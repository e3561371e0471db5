"""Who is blamed for a hit, how a match ended, and where it turned."""

import pytest

from components import Chronicle, Language, Outcome
from systems.features import add_displays
from systems.queries.words import say
from tests.driver import unit
from trench_ecs.match import Match
from trench_ecs.mods.loading import load_catalog
from trench_ecs.screens.battle.history.recorder import Recorder
from trench_ecs.screens.battle.history.story import ending, turning_point

TEXTS = load_catalog().get(Language, "en").texts
END = {"do": "end_turn"}
STORMING = {
    "phase": "attack",
    "hq": [300, 1],
    "units": [unit("gunner", 0, (17, 5))],
    "commands": [*[END] * 6, {"do": "next_phase"}, {"do": "next_phase"}],
}


def record_of(**scenario):
    add_displays()
    recorder = Recorder(Match.from_scenario({"ruleset": "classic", **scenario}), [0])
    recorder.catch_up()
    return recorder.record(0)


def hits(record):
    return [say(one.words, TEXTS) for played in record.commands for one in played.entries if one.hit]


def test_guards_and_war_weariness_are_told_apart_in_one_wave():
    hq = Match.new("breakthrough").snapshot.hqs[1].tile
    units = [unit("rifleman", 0, (hq[0] - 1, hq[1]))]
    guards, weariness = sorted(hits(record_of(ruleset="breakthrough", round=15, units=units, commands=[END])))
    assert guards.startswith("Red HQ hit Blue Rifleman for ") and guards.endswith("(HQ Guards)")
    assert weariness == "Red HQ loses 40 HP, leaving 410 HP (War Weariness)"


@pytest.mark.parametrize(
    ("scenario", "words"),
    [
        ({"commands": [{"do": "resign"}]}, "Blue resigned"),
        (
            {"ruleset": "breakthrough", "round": 30, "hq": [1, 400], "commands": [END, END]},
            "The round limit: Red had more HQ health left, 360 to 1",
        ),
    ],
)
def test_the_ending_names_its_cause(scenario, words):
    record = record_of(**scenario)
    assert say(ending(record.view, record), TEXTS) == words


@pytest.mark.parametrize(
    ("armies", "kind", "round"),
    [
        ([100, 50, 50, 200, 210, 220, 230], "comeback", 4),
        ([100, 100, 105, 100, 200, 200, 200], "ahead", 5),
        ([100, 50, 50, 50, 50, 110, 200], "comeback", 6),
        ([200, 200, 400, 410, 420, 430, 440], "throughout", 3),
        ([100, 100, 90, 110, 100, 100, 100], "close", 4),
        ([100, 40, 30, 30, 60, 50, 50], "behind", 5),
    ],
)
def test_the_turning_point_goes_by_the_charts(armies, kind, round):
    record = record_of(commands=[END] * 14)
    view = record.view
    lines = (
        Chronicle(tuple((at + 1, army, 100) for at, army in enumerate(one))) for one in (armies, [100] * 7)
    )
    view = view.having(
        view.entities[0].having(Outcome(0)), *map(type(view.players[0]).having, view.players, lines)
    )
    turning = turning_point(view, record)
    assert (turning.words.key, turning.round, turning.position) == (f"turning.{kind}", round, 2 * round - 2)


def test_the_results_tell_the_story_and_open_the_replay_where_it_turned(user):
    user.start(**STORMING)
    user.click_tile((20, 5))
    user.until(lambda: user.top == "Results" and user.sees("Where it turned"))
    assert user.sees("Blue Gunner destroyed Red’s HQ") and user.sees("Blue led throughout")
    user.click("turning_point")
    assert user.top == "ReplayViewer" and (user.view.turn.round, user.view.turn.player) == (3, 0)


def test_a_burst_is_one_line_with_the_name_of_its_skill():
    units = [unit("rifleman", 0, (8, 5), morale=100), unit("tank", 1, (10, 5))]
    fire = {"do": "skill", "unit": [8, 5], "target": [10, 5]}
    record = record_of(ruleset="frontline", phase="attack", units=units, commands=[fire])
    amounts = [event.amount for event in record.events() if event.event == "damaged"]
    [line] = hits(record)
    assert len(amounts) == 3 and line.startswith(f"Blue Rifleman hit Red Tank for {sum(amounts)}, ")
    assert line.endswith("(Rapid Fire)")
