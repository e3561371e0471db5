import pytest

from components import Attack, Attacked, EndTurn, Move
from systems.overwatch.queries import watched_tiles
from systems.rules.preview import preview
from tests.frontline import field, front, hp, unit


def watched(*others, prefab="machine_gunner", trenches=((8, 4),), ap=2, **scenario):
    world = front(unit(prefab, 0, (8, 4), ap=ap), *others, trenches=list(trenches), **scenario)
    world.play(EndTurn())
    world.set_turn("move")
    return world


def test_the_first_enemy_to_end_a_move_in_range_takes_half_damage():
    world = watched(unit("sapper", 1, (15, 4)), unit("sapper", 1, (14, 5)))
    assert list(preview(world.view, Move((15, 4), (13, 4))).harm().values()) == [20]
    events = world.play(Move((15, 4), (13, 4)))
    world.play(Move((14, 5), (12, 5)))
    assert [event.overwatch for event in events if isinstance(event, Attacked)] == [True]
    assert (hp(world, (13, 4)), hp(world, (12, 5))) == (100, 120)


@pytest.mark.parametrize(
    "change", [{"trenches": ()}, {"ap": 0}, {"prefab": "tank"}, {"prefab": "mortar"}, {"prefab": "raider"}]
)
def test_a_watch_takes_a_trench_an_action_point_direct_fire_and_no_vehicle(change):
    assert watched_tiles(watched(**change).view, 1) == {}


def test_a_unit_that_fired_keeps_watch_until_its_next_turn():
    world = front(unit("rifleman", 0, (8, 4)), unit("sapper", 1, (10, 4)), trenches=[[8, 4]], phase="attack")
    world.play(Attack((8, 4), (10, 4)))
    zones = [world.play(EndTurn()) and (12, 4) in watched_tiles(world.view, 1) for _ in range(2)]
    assert zones == [True, False]


def test_ruins_cut_the_zone():
    tiles = watched_tiles(watched(map=field({(9, 4): "#"})).view, 1)
    assert [tile in tiles for tile in ((9, 4), (10, 4), (8, 9), (8, 10))] == [True, False, True, False]


def test_a_kill_leaves_remains_and_spares_the_next_watcher_its_shot():
    world = watched(unit("rifleman", 0, (9, 4)), unit("scout", 1, (15, 4), hp=5), trenches=[(8, 4), (9, 4)])
    world.play(Move((15, 4), (12, 4)))
    assert [(one["level"], one["watching"]) for one in world.state()["units"]] == [(2, False), (1, True)]
    assert world.state()["remains"] == [[12, 4]]
