"""Goals, duties, medals and waves, as the rules settle them, and as computer players pursue them."""

import pytest

from components import (
    MATCH_UID,
    Attack,
    Deployed,
    EndTurn,
    Mission,
    Move,
    NextPhase,
    Operation,
    Reinforce,
    Undo,
)
from components.goals import Newcomer, Wave
from systems import MissionSystem
from systems.economy.queries import income
from systems.missions.queries import medals_earned, operation_of
from systems.queries.board import distance
from tests.driver import unit
from trench_ecs.ai.referee import play_turn
from trench_ecs.ai.roster import make_bot
from trench_ecs.content.validation import validate
from trench_ecs.engine.verifying import verify
from trench_ecs.match import Match, start_mission
from trench_ecs.missions.veterans import Veteran
from trench_ecs.mods.loading import load_catalog

BARE = {"shop": None, "flags": None, "morale": None, "doctrines": None, "phases": ["move", "attack"]}
CORNER = [[3, 0], [4, 1]]


def goal(count, **keys):
    return {"text": "", "count": count, **keys}


FOREVER = [goal("rounds", at_least=20)]


def begun(units, veterans=(), scenario=(), rules=(), **keys):
    scenario = {"ruleset": "frontline", "map": "open", "units": units, **dict(scenario)}
    data = {"id": "test", "scenario": scenario, "rules": BARE | dict(rules), "goals": FOREVER} | keys
    if veterans:
        data["veterans"] = list(veterans)
    return start_mission(validate(Mission, data), load_catalog(), list(dict(veterans).values()))


def turn(match, mind="normal"):
    play_turn(mind, make_bot(mind, load_catalog()), match, 0)


def where(match, prefab):
    return next((one.tile for one in match.snapshot.units if one.prefab == prefab), None)


def test_a_wave_arrives_beside_its_tile_if_that_is_taken(world):
    world.spawn("gunner", player=0, at=(9, 4))
    waves = Wave(1, 1, (Newcomer("gunner", (9, 4), level=2),)), Wave(2, 1, (Newcomer("gunner", (3, 3)),))
    world.set(world.player(0), Operation(0, waves=waves))
    [event] = world.run(MissionSystem, Reinforce(player=1)).events
    assert isinstance(event, Deployed) and event.at == (8, 4)
    assert [(one["player"], one["level"]) for one in world.state()["units"]] == [(1, 2), (0, 1)]


def test_reaching_a_place_wins_at_once_and_earns_the_medals_that_hold():
    medals = [goal("kills", at_least=1), goal("rounds", at_most=1)]
    match = begun([unit("scout", 0, (6, 1))], goals=[goal("units", area=CORNER, at_least=1)], medals=medals)
    match.apply(Move((6, 1), (4, 1)))
    assert match.snapshot.outcome.winner == 0
    assert medals_earned(match.snapshot) == (1,)


@pytest.mark.parametrize(
    ("wanted", "winner"), [(goal("rounds", at_least=2), 0), (goal("kills", at_least=1), 1)]
)
def test_at_the_round_limit_the_goals_decide_and_not_the_hqs(wanted, winner):
    hq = [600, 600]
    hq[winner] = 1
    match = begun([], scenario={"hq": hq}, rules={"round_limit": 2}, goals=[wanted])
    for _ in range(4):
        assert not match.snapshot.outcome
        match.apply(EndTurn())
    assert match.snapshot.outcome.winner == winner


def test_a_broken_duty_loses_even_as_the_goal_is_reached():
    match = begun(
        [unit("rifleman", 0, (6, 1)), unit("scout", 1, (8, 1), hp=1)],
        goals=[goal("kills", at_least=1)],
        duties=[goal("units", player=1, at_least=1)],
        medals=[goal("losses", at_most=0)],
    )
    match.apply(NextPhase())
    match.apply(Attack((6, 1), (8, 1)))
    assert (match.snapshot.outcome.winner, medals_earned(match.snapshot)) == (1, ())


def test_what_the_fog_hides_still_counts_for_undo_and_for_looking_ahead():
    units = [unit("rifleman", 0, (4, 1)), unit("scout", 1, (6, 1), hp=1), unit("scout", 1, (18, 11))]
    match = begun(units, scenario={"fog": True}, goals=[goal("units", player=1, at_most=0)])
    match.apply(NextPhase())
    guess = Match.from_view(match.view(0))
    for one in (match, guess):
        one.apply(Attack((4, 1), (6, 1)))
        assert operation_of(one.view(0)).counts == (1,) and not one.snapshot.outcome
    match.apply(Undo())
    assert operation_of(match.snapshot).counts == (2,)


def test_a_save_holds_the_whole_mission_and_replays(tmp_path):
    waves = [{"round": 2, "player": 1, "units": [{"prefab": "shell_dump", "at": [9, 9]}]}]
    match = begun([], goals=[goal("rounds", at_least=2)], waves=waves)
    match.apply(EndTurn())
    match.save(tmp_path / "half.trench")
    match = Match.load(tmp_path / "half.trench")
    for _ in range(3):
        match.apply(EndTurn())
    assert (where(match, "shell_dump"), match.snapshot.outcome.winner) == ((9, 9), 0)
    verify(match)


def test_a_mission_can_pay_each_side_its_own_share():
    view = begun([], scenario={"gold": [0, 0]}, income=[100, 30]).snapshot
    assert (income(view, 0), income(view, 1)) == (100, 30)


def test_veterans_relieve_recruits_with_as_many_stars_as_the_rules_have():
    places = {(5, 5): Veteran("sniper", level=3, stars=2), (6, 6): Veteran("gunner")}
    match = begun([unit("rifleman", 0, (5, 5))], places, rules={"merge": None})
    found = [(one["prefab"], one["level"], one["stars"]) for one in match.state()["units"]]
    assert found == [("sniper", 3, 1), ("gunner", 1, 1)]


def test_a_tutorial_is_left_to_the_usual_rules():
    catalog = load_catalog()
    assert (
        Operation
        not in start_mission(catalog.get(Mission, "basic_training"), catalog).snapshot.entities[MATCH_UID]
    )


MINDS = pytest.mark.parametrize("mind", ["easy", "normal", "hard"])


@MINDS
@pytest.mark.parametrize("seat", [0, 1])
def test_a_computer_player_marches_away_from_the_hq_to_a_place_that_wins(mind, seat):
    """Seat 0 has it as a goal, and seat 1 as the other side's duty."""
    area, at = (CORNER, (9, 5)) if seat == 0 else ([[17, 0], [18, 1]], (12, 5))
    aim = {"goals": [goal("units", area=area, at_least=1)]}
    denial = {"duties": [goal("units", player=1, area=area, at_most=0)]}
    match = begun([unit("scout", seat, at)], scenario={"player": seat}, **(denial if seat else aim))
    for _ in range(3):
        if not match.snapshot.outcome:
            turn(match, mind)
        if not match.snapshot.outcome:
            match.apply(EndTurn())
    assert match.snapshot.outcome.winner == seat


@pytest.mark.parametrize("mind", ["normal", "hard"])
def test_a_computer_player_shoots_the_unit_that_the_mission_turns_on(mind):
    units = [
        unit("rifleman", 1, (10, 5)),
        unit("sniper", 0, (8, 5), hp=20),
        unit("sapper", 0, (10, 7), hp=20),
    ]

    def survivor(**keys):
        match = begun(units, scenario={"player": 1, "phase": "attack"}, **keys)
        turn(match, mind)
        return [one.prefab for one in match.snapshot.army(0)]

    assert survivor() == ["sapper"]
    assert survivor(duties=[goal("units", prefab="sapper", at_least=1)]) == ["sniper"]


@MINDS
def test_a_computer_player_looks_for_a_hidden_target_where_the_goal_says(mind):
    units = [unit("rifleman", 0, (12, 9)), unit("shell_dump", 1, (3, 0))]
    target = goal("units", player=1, prefab="shell_dump", area=CORNER, at_most=0)
    match = begun(units, scenario={"fog": True}, goals=[target])
    turn(match, mind)
    assert distance(where(match, "rifleman"), (3, 0)) <= 15


@MINDS
def test_a_computer_player_guards_what_the_other_side_must_destroy(mind):
    units = [unit("rifleman", 1, (10, 2)), unit("shell_dump", 1, (18, 10))]
    match = begun(
        units, scenario={"player": 1}, goals=[goal("units", player=1, prefab="shell_dump", at_most=0)]
    )
    turn(match, mind)
    assert distance(where(match, "rifleman"), (18, 10)) <= 13


def test_a_computer_player_turns_back_for_a_threat_to_its_allys_hq():
    units = [unit("rifleman", 0, (15, 2)), unit("raider", 1, (12, 10))]
    layout = load_catalog().get(Mission, "hollins_bridge").scenario["map"]
    gaps = []
    for duties in ([], [goal("hq", player=2, at_least=1)]):
        match = begun(units, scenario={"map": layout, "teams": [0, 1, 0]}, duties=duties)
        turn(match)
        gaps.append(distance(where(match, "rifleman"), (12, 10)))
    assert gaps[1] < distance((15, 2), (12, 10)) <= gaps[0]


def test_a_computer_player_takes_flags_that_are_worth_nothing_but_the_mission():
    rules = {"flags": {"damage": 0}, "income": None}
    match = begun([unit("scout", 0, (13, 3))], rules=rules, goals=[goal("flags", at_least=1)])
    turn(match)
    assert match.snapshot.outcome.winner == 0
