"""The landscapes on grass: their crossings and buildings, and when they are offered."""

from collections import Counter

import pytest

from components import Building, Ruleset
from systems.queries.grid import neighbours
from tests.maps.judging import assert_keeps_its_promises, costs_from
from tests.maps.test_generator import generated, terrain
from trench_ecs.engine.opening import opening
from trench_ecs.engine.scenario import Scenario
from trench_ecs.maps.brief import Brief, landscape_for
from trench_ecs.mods.loading import load_catalog

BUILDINGS = {"depots": 200, "aid_posts": 200, "railheads": 200}


@pytest.mark.parametrize("players", [2, 3, 4])
def test_each_player_has_the_same_buildings_equally_far_away(players):
    for seed, landscape in enumerate(("river_meadows", "deep_forest", "high_downs")):
        settings = {"landscape": landscape, "mix": BUILDINGS, "holes": 10 * seed}
        layout = generated(seed, players, **settings)
        assert_keeps_its_promises(layout, Brief(seed, players, **settings))
        view = opening(Scenario("breakthrough", map=layout), load_catalog())
        costs, own = [costs_from(view, player) for player in range(players)], [[] for _ in range(players)]
        for building in view.holding(Building):
            cost, nearest = min((walks[building.tile], player) for player, walks in enumerate(costs))
            own[nearest].append((building.prefab, cost))
        assert len(own[0]) >= 2 and all(sorted(one) == sorted(own[0]) for one in own)


def test_bridges_and_fords_lie_in_the_river_and_bridges_on_the_road():
    seen = Counter()
    for seed in range(8):
        tiles = terrain(generated(seed, landscape="river_meadows"))
        seen.update(tiles.values())
        for at, id in tiles.items():
            near = set(map(tiles.get, neighbours(at)))
            assert id != "bridge" or near & {"road", "bridge"}
            assert id not in ("bridge", "ford") or near & {"water", "ford", "bridge"}
    assert {"grass", "woods", "hill", "road", "bridge", "ford", "depot"} <= seen.keys()


def test_a_ruleset_is_offered_the_ground_of_its_own_map():
    catalog = load_catalog()
    offered = {ruleset.id: landscape_for(catalog, ruleset) for ruleset in catalog.all(Ruleset)}
    assert offered == {"classic": "farmland", "frontline": "farmland", "breakthrough": "river_meadows"}
