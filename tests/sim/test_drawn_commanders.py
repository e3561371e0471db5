"""`--commanders random`, and trials in a ruleset that changes its units."""

from collections import Counter

import pytest

from tests.ai.positions import modded
from trench_ecs.sim.game import GameResult
from trench_ecs.sim.schedule import SimSetup, checked, games_of, modded_units
from trench_ecs.sim.summary import summarise

LEADERS = ASHBY, EMBRY, HOLLIN = "commander_ashby", "commander_embry", "commander_hollin"


@pytest.fixture(scope="module")
def catalog(tmp_path_factory):
    return modded(
        tmp_path_factory.mktemp("mod"),
        {"id": ASHBY, "roster": ["rifleman"]},
        {"id": EMBRY, "roster": ["rifleman", "tank"]},
        {"id": HOLLIN, "roster": ["scout"]},
        {"id": "led", "extends": "frontline", "name": "Led", "commanders": True},
        {"id": "stormier", "extends": "breakthrough", "name": "Stormier"},
        {"id": "sniper", "for": "breakthrough", "components": {"Recruit": {"cost": 777}}},
    )


def a_setup(catalog, ruleset, **more):
    return checked(SimSetup(catalog, ruleset, None, ("rush", "turtle"), 30, 0, 60, 60, **more))


def test_each_game_draws_different_commanders_and_a_trial_one_who_has_the_unit(catalog):
    games = list(games_of(a_setup(catalog, "led", drawn=LEADERS, trials=("tank",))))
    pairs = {game.commanders for game in games if not game.trial}
    assert pairs == {(one, other) for one in LEADERS for other in LEADERS if one != other}
    assert {game.commanders for game in games if game.trial} == {(EMBRY, EMBRY)}


def test_the_summary_has_each_commanders_wins_and_units(catalog):
    setup = a_setup(catalog, "led", drawn=LEADERS)
    games = list(games_of(setup))
    summary = summarise(setup, [GameResult(game, 0) for game in games])
    assert {id: rate.wins for id, rate in summary.commanders.items()} == Counter(
        g.commanders[0] for g in games
    )
    assert set(summary.units) == {"rifleman", "tank", "scout"}


def test_a_unit_that_is_changed_for_one_ruleset_goes_on_trial_there(catalog):
    units = "rifleman", "sniper", "tank"
    trials = {id: modded_units(catalog, id, units) for id in ("frontline", "breakthrough", "stormier")}
    assert trials == {"frontline": (), "breakthrough": ("sniper",), "stormier": ("sniper",)}
    assert summarise(a_setup(catalog, "breakthrough"), []).units["sniper"].cost == 777
