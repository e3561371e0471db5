import pytest

from components import Attack
from tests.frontline import unit
from trench_ecs import IllegalCommand, Match


def test_in_frontline_an_hq_is_as_far_away_as_its_nearest_tile():
    units = [unit("rifleman", 0, (16, 5)), unit("rifleman", 0, (15, 6))]
    match = Match.from_scenario({"ruleset": "frontline", "map": "open", "phase": "attack", "units": units})
    assert Attack((16, 5), (21, 6)) in match.legal_commands()
    match.apply(Attack((16, 5), (21, 6)))
    with pytest.raises(IllegalCommand, match="5 tiles away"):
        match.apply(Attack((15, 6), (21, 5)))


def test_a_scenario_unit_with_stars_is_worth_the_units_that_would_have_made_it():
    scenario = {"ruleset": "frontline", "gold": [0, 0], "units": [unit("rifleman", 0, (1, 4), stars=2)]}
    match = Match.from_scenario(scenario)
    match.apply({"do": "sell", "unit": [1, 4]})
    assert match.state()["players"][0]["gold"] == 150
