"""The released campaign. Its recordings have veterans without names, as battles of that time do."""

from itertools import pairwise

import pytest

from components import Map, Ruleset
from tests.campaign.making import CAMPAIGN, MISSIONS, kinds, recording
from tools.record_missions import Idle, is_won, play
from trench_ecs.match import start_mission
from trench_ecs.missions.careers import Career, after_win, is_open, veterans_for
from trench_ecs.mods.loading import load_catalog

MECHANICS = ("shop", "flags", "morale", "synergies", "merge", "doctrines")


def test_each_recorded_win_replays_with_the_veterans_of_the_wins_before_it():
    catalog, career = load_catalog(), Career()
    assert len(MISSIONS) == 8
    for mission in MISSIONS:
        veterans, commands = recording(mission)
        assert is_open(CAMPAIGN, career.usual_run, mission.id)
        assert kinds(veterans_for(CAMPAIGN, career.usual_run, mission.id, catalog)) == kinds(veterans)
        match = start_mission(mission, catalog, veterans)
        for command in commands:
            match.apply(command)
        assert is_won(mission, match), mission.id
        career = after_win(career, False, CAMPAIGN, mission, match.snapshot, catalog)
    assert veterans


@pytest.mark.parametrize("mission", MISSIONS, ids=lambda mission: mission.id)
def test_doing_nothing_loses_even_with_veterans(mission):
    catalog = load_catalog()
    match = play(mission, catalog, start_mission(mission, catalog, recording(mission)[0]), Idle())
    assert match.snapshot.outcome.winner == 1


def test_the_mechanics_come_in_a_few_at_a_time_and_the_last_mission_has_them_all():
    known = [set()]
    for mission in MISSIONS:
        rules = start_mission(mission, load_catalog()).snapshot.ruleset
        known.append(known[-1] | {name for name in MECHANICS if getattr(rules, name)})
    assert [len(after - before) for before, after in pairwise(known)] == [0, 2, 1, 1, 1, 1, 0, 0]
    assert all(getattr(rules, name) for name in MECHANICS)


def test_the_missions_bring_no_ruleset_or_map_into_the_lists():
    catalog = load_catalog()
    assert {one.id for one in catalog.all(Ruleset)} == {"breakthrough", "classic", "frontline"}
    rows = [tuple(mission.scenario["map"]["rows"]) for mission in MISSIONS]
    assert not {one.rows for one in catalog.all(Map)}.intersection(rows)


def test_every_mission_has_three_medals_a_briefing_and_words_for_all_its_keys():
    texts = load_catalog().definitions["en"].texts
    for mission in MISSIONS:
        assert len(mission.medals) == 3 and mission.briefing and mission.debriefing
        said = [one.say for one in (*mission.briefing, *mission.debriefing, *mission.triggers)]
        assert {
            *said,
            *(goal.text for goal in (*mission.goals, *mission.duties, *mission.medals)),
        } <= texts.keys()
