import pytest

from components import Attack, Dig, Move, ShellHit, TerrainChanged, TrenchCollapsed
from systems import TerrainSystem
from systems.movement.queries import destinations, is_sprint, reachable, route
from systems.queries.board import terrain_at
from tests.frontline import field, front, refusal, unit
from trench_ecs import Match


@pytest.mark.parametrize(
    ("mark", "cost"), [(".", 1), ("=", 1), (",", 2), ("o", 2), ("#", 2), ("x", 3), ("~", None)]
)
def test_each_terrain_has_its_cost(mark, cost):
    view = front(unit("rifleman", 0, (5, 4)), map=field({(6, 4): mark})).view
    assert reachable(view, view.occupants[5, 4]).get((6, 4)) == cost


def test_a_unit_walks_the_cheapest_path_and_a_sprint_adds_two():
    view = front(unit("rifleman", 0, (5, 4)), map=field({(6, 4): "x", (7, 4): "x", (6, 3): "~"})).view
    rifleman = view.occupants[5, 4]
    assert route(view, rifleman, (8, 4)) == ((5, 4), (5, 5), (6, 5), (7, 5), (8, 5), (8, 4))
    assert is_sprint(view, rifleman, (8, 4))
    assert [destinations(view, rifleman).get(tile) for tile in ((6, 4), (8, 4), (9, 4))] == [1, 2, None]


@pytest.mark.parametrize(("owner", "cost"), [(0, 2), (1, 4)])
def test_friends_are_passed_and_enemies_block(owner, cost):
    view = front(unit("rifleman", 0, (5, 4)), unit("sapper", owner, (6, 4))).view
    assert reachable(view, view.occupants[5, 4])[7, 4] == cost


def test_a_spawn_zone_is_no_short_cut():
    world = front(unit("scout", 0, (2, 0)), map=field({(3, 0): "~", (2, 1): "~"}), phase="move")
    assert refusal(world, Move((2, 0), (2, 2))) == "no path there is within the 7 movement of a Scout"


def test_a_trench_replaces_the_cost_of_its_tile():
    view = front(unit("rifleman", 0, (5, 4)), map=field({(6, 4): ","}), trenches=[[6, 4]]).view
    assert reachable(view, view.occupants[5, 4])[6, 4] == 1


@pytest.mark.parametrize("mark", "=#x")
def test_hard_ground_cannot_be_dug(mark):
    world = front(unit("sapper", 0, (5, 4)), map=field({(5, 4): mark}), phase="move")
    assert refusal(world, Dig((5, 4))) == "this ground cannot be dug"


@pytest.mark.parametrize(("prefab", "left"), [("tank", "mud"), ("rifleman", "wire")])
def test_only_a_vehicle_crushes_wire(prefab, left):
    world = front(unit(prefab, 0, (5, 4)), map=field({(6, y): "x" for y in range(12)}), phase="move")
    world.play(Move((5, 4), (7, 4)))
    assert terrain_at(world.view.board, (6, 4)) == left


def test_the_second_shell_turns_a_trench_into_a_crater():
    world = front(trenches=[[9, 4]])
    uid = world.view.trenches[9, 4].uid
    assert world.run(TerrainSystem, ShellHit((9, 4))).events == []
    assert world.run(TerrainSystem, ShellHit((9, 4))).events == [
        TrenchCollapsed(uid, (9, 4)),
        TerrainChanged((9, 4), "crater"),
    ]
    assert not world.view.trenches


def test_shells_count_against_a_trench_and_bullets_do_not():
    guns = [unit(prefab, 0, (6, y)) for y, prefab in enumerate(["rifleman", "bomber", "mortar"], 3)]
    world = front(*guns, unit("tank", 1, (9, 4)), trenches=[[9, 4]], phase="attack")
    standing = [world.play(Attack((6, y), (9, 4))) and bool(world.view.trenches) for y in (3, 4, 5)]
    assert standing == [True, True, False]


def test_classic_heeds_only_water_and_leaves_the_flags_out():
    scenario = {"ruleset": "classic", "phase": "move", "units": [unit("gunner", 0, (5, 4))]}
    view = Match.from_scenario(scenario | {"map": field({(6, 4): "~", (7, 4): "x"})}).view(0)
    assert [destinations(view, view.occupants[5, 4]).get((x, 4)) for x in (6, 7, 9)] == [None, 1, 1]
    assert Match.new("classic", map="no_mans_land").view(0).flags == []
