"""The campaign on Breakthrough. After a change of rules, `python -m tools.record_missions` records it."""

import pytest

from components import Mission
from components.scripts import Said
from systems.queries.modifiers import stats
from tests.campaign.making import MISSIONS, REMADE, REMAKE, kinds, recording
from tests.content.making import write
from tools.record_missions import Idle, is_won, play
from trench_ecs.match import start_mission
from trench_ecs.missions.careers import Career, after_win, veterans_for
from trench_ecs.missions.difficulties import at_difficulty, difficulty_in
from trench_ecs.missions.medal_check import why_forfeited
from trench_ecs.missions.opening import bare_opening
from trench_ecs.mods.loading import load_catalog


def test_each_recorded_win_replays_through_its_turn_of_events_with_the_veterans_before_it():
    catalog, career = load_catalog(), Career()
    for mission in REMADE:
        veterans, commands = recording(mission)
        assert kinds(veterans_for(REMAKE, career.usual_run, mission.id, catalog)) == kinds(veterans)
        match = start_mission(mission, catalog, veterans)
        events = [event for command in commands for event in match.apply(command)]
        assert is_won(mission, match), mission.id
        assert any(isinstance(event, Said) and ".turn_" in event.text for event in events), mission.id
        career = after_win(career, False, REMAKE, mission, match.snapshot, catalog)
    assert {one.difficulty for one in career.honours.values()} == {"telegram_regular"}


@pytest.mark.parametrize("mission", [REMADE[0], REMADE[5]], ids=lambda mission: mission.id)
def test_doing_nothing_loses_a_defence_at_the_easiest_difficulty(mission):
    """The other missions are won only by going somewhere."""
    catalog = load_catalog()
    mission = at_difficulty(mission, REMAKE.difficulties[0], catalog)
    match = play(mission, catalog, start_mission(mission, catalog, recording(mission)[0]), Idle())
    assert match.snapshot.outcome.winner == 1


def test_no_medal_counts_kills_or_needs_the_battle_to_last():
    for mission in REMADE:
        opening = bare_opening(mission, load_catalog())
        assert len(mission.medals) == 3
        assert not any(one.count == "kills" or why_forfeited(one, mission, opening) for one in mission.medals)
    mills = MISSIONS[1]
    assert "only 3 enemies" in why_forfeited(mills.medals[2], mills, bare_opening(mills, load_catalog()))


def test_seven_commanders_lead_in_turn_against_the_eighth():
    own, enemy = zip(*(mission.scenario["commanders"] for mission in REMADE), strict=True)
    assert len(set(own[:7])) == 7 and len({*own, *enemy}) == 8


def test_a_difficulty_changes_the_enemy_alone_and_is_told_from_the_match():
    catalog, seen = load_catalog(), []
    for difficulty in REMAKE.difficulties:
        view = start_mission(at_difficulty(REMADE[0], difficulty, catalog), catalog).snapshot
        assert difficulty_in(view, REMAKE, REMADE[0], catalog) == difficulty
        seen.append([stats(view, view.army(seat)[0]).damage for seat in (0, 1)])
    own, enemy = zip(*seen, strict=True)
    assert len(set(own)) == 1 and enemy[0] < enemy[1] < enemy[2]


def test_a_mod_that_patches_a_released_mission_leaves_the_remake_alone(tmp_path):
    write(tmp_path, {"ford.json": {"id": "tanners_ford", "rules": {"round_limit": 9}}})
    assert load_catalog([tmp_path]).get(Mission, REMADE[0].id) == REMADE[0]
