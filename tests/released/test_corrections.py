"""Wrong results of release 0.1.0. Its saves keep them, and a new match gets the right ones."""

from pathlib import Path

import orjson
import pytest

from components import EndTurn, Health, Mission, Move
from systems.hooks import HARM_ON_ARRIVAL
from systems.rules.preview import preview
from tests.frontline import field, unit
from trench_ecs import Match
from trench_ecs.engine.editing import reshuffled
from trench_ecs.missions.opening import bare_opening, briefed
from trench_ecs.mods.loading import load_catalog
from trench_ecs.testing import Sandbox

SAMPLES = Path(__file__).with_name("samples") / "wrong_results"
BLAST = {"effect": "damage", "percent": 0, "amount": 100, "on": "all"}


def again(name, new):
    """The save's commands, played from its opening as an old or a new match."""
    history = Match.load(SAMPLES / f"{name}.trench").history
    match = Match(reshuffled(history.opening, 0) if new else history.opening)
    return match, [event for command in history.commands for event in match.apply(command)]


def with_skill(skill, *units, ruleset=(), **scenario):
    prefabs = [
        {"id": "user", "extends": "rifleman", "components": {"Morale": {"skill": "own"}}},
        {"id": "own", "extends": "rally", "components": {"Skill": {"morale": 0, **skill}}},
        {"id": "changed", "extends": "frontline", **dict(ruleset)},
    ]
    return Sandbox(
        prefabs=prefabs, ruleset="changed", map="open", phase="attack", units=list(units), **scenario
    )


@pytest.mark.parametrize("side", ["west", "east"])
def test_a_blast_kills_its_bomber_on_whichever_side_his_victim_stands(side):
    assert again(f"blast_{side}", new=True)[0].snapshot.units == []


def test_an_old_match_keeps_its_rules_when_it_is_saved_again(tmp_path):
    Match.load(SAMPLES / "blast_west.trench").save(tmp_path / "again.trench")
    history = Match.load(tmp_path / "again.trench").history
    match = Match(history.opening)
    match.apply(history.commands[0])
    assert [one[Health].current for one in match.snapshot.units] == [10]


@pytest.mark.parametrize("x", [4, 6])
def test_a_blast_that_ends_both_armies_loses_the_match_for_its_user(x):
    skill = {"target": "enemy", "range": 1, "size": 1, "effects": [BLAST]}
    pair = unit("user", 0, (5, 4)), unit("rifleman", 1, (x, 4))
    world = with_skill(skill, *pair, ruleset={"victory": ["destroy_army"]})
    world.play({"do": "skill", "unit": [5, 4], "target": [x, 4]})
    assert world.view.outcome.winner == 1


@pytest.mark.parametrize(("player", "x", "homeward"), [(0, 8, 7), (1, 13, 14)])
def test_a_summons_with_room_for_one_fills_the_tile_nearest_to_home(player, x, homeward):
    skill = {"target": "self", "size": 1, "effects": [{"effect": "spawn", "unit": "scout"}]}
    world = with_skill(skill, unit("user", player, (x, 5)), ruleset={"reserve": {"slots": 2}}, player=player)
    world.play({"do": "skill", "unit": [x, 5], "target": [x, 5]})
    assert [one.tile for one in world.view.units if one.prefab == "scout"] == [(homeward, 5)]


def test_the_forecast_counts_the_synergy_that_a_tank_completes_by_leaving_the_reserve():
    match, events = again("tank_into_overwatch", new=False)
    match.apply({"do": "undo"})
    view = match.view(0)
    tank = view.occupants[1, 4]
    assert preview(view, Move((1, 4), (2, 4))).harm()[tank.uid] == events[-1].amount == 5
    assert HARM_ON_ARRIVAL(view, tank, [(2, 4)]) == [((2, 4), 5)]
    assert match.history.undone == [Move((1, 4), (2, 4))]


def test_a_wave_lands_on_ground_that_joins_its_place():
    def landed(new):
        return [event.at for event in again("wave_on_island", new)[1] if event.event == "deployed"]

    assert (landed(new=False), landed(new=True)) == ([(7, 2)], [(4, 0)])


def test_a_wave_that_is_sent_to_an_island_lands_there_and_overflows_towards_its_camp(tmp_path):
    moat = {(x, y): "~" for x in (8, 9, 10) for y in (4, 5, 6) if (x, y) != (9, 5)}
    wave = {"round": 1, "player": 1, "units": [{"prefab": "scout", "at": [9, 5]}] * 2}
    scenario = {"ruleset": "frontline", "map": field(moat)}
    goal = {"text": "Last", "count": "rounds", "at_least": 3}
    entry = {"kind": "mission", "id": "moat", "scenario": scenario, "waves": [wave], "goals": [goal]}
    (tmp_path / "moat.json").write_bytes(orjson.dumps(entry))
    catalog = load_catalog([tmp_path / "moat.json"])
    mission = catalog.get(Mission, "moat")
    events = Match(briefed(bare_opening(mission, catalog), mission, catalog)).apply(EndTurn())
    assert [event.at for event in events if event.event == "deployed"] == [(9, 5), (7, 5)]
