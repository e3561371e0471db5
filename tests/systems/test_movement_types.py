import pytest

from components import ChangeTerrain, Dig, EndTurn, Move, Moved
from systems.combat.queries import cover
from systems.frontend.describing import unit_words
from systems.movement.queries import reachable, route
from systems.queries.board import can_stand, has_room, is_dug_in, terrain_at
from systems.queries.words import say
from systems.terrain.system import TerrainSystem
from tests.frontline import field, front, hp, refusal, unit
from trench_ecs.content.problems import BadInput
from trench_ecs.testing import ScreenSandbox

RIVER = {(x, 4): "~" for x in range(2, 14)}
WALL = {(7, y): "~" for y in range(12)}


def moving(way, *others, at=(5, 4), ground=(), base="rifleman", **scenario):
    prefabs = [
        {"kind": "movement", "id": "way", "name": "Way", "components": {"MovementType": way}},
        {"id": "mover", "extends": base, "components": {"Mobility": {"range": 4, "type": "way"}}},
    ]
    scenario = {"map": field(dict(ground)), "phase": "move", **scenario}
    return front(unit("mover", 0, at), *others, prefabs=prefabs, **scenario)


def costs(world, at=(5, 4)):
    return reachable(world.view, world.view.occupants[at])


BOAT = {"costs": {"water": 1}, "default": "closed"}


@pytest.mark.parametrize("ruleset", ["frontline", "classic"])
def test_a_boat_keeps_to_the_water(ruleset):
    world = moving(BOAT, ground=RIVER, ruleset=ruleset)
    assert set(costs(world)) <= RIVER.keys()
    assert "cannot stop on that ground" in refusal(world, Move((5, 4), (5, 5)))
    world.play(Move((5, 4), (9, 4)))
    assert world.view.occupants[9, 4].prefab == "mover"


def test_a_boat_leaves_its_spawn_zone_for_the_water():
    assert costs(moving(BOAT, at=(0, 4), ground=RIVER), (0, 4))[3, 4] == 3


def test_wheels_go_round_closed_ground_and_pay_their_own_costs():
    world = moving(
        {"costs": {"crater": "closed", "stone": 1}, "default": 2}, ground={(6, 4): "o", (4, 4): "="}
    )
    found = costs(world)
    assert (found[4, 4], found[5, 5], (6, 4) in found, (7, 4) in found) == (1, 2, False, False)


def test_a_default_does_not_open_impassable_ground():
    assert max(x for x, _ in costs(moving({"default": 1}, ground=WALL))) == 6


def test_a_flyer_crosses_any_ground_and_any_unit_and_may_stop_over_water():
    world = moving({"flies": True}, unit("sapper", 1, (6, 4)), ground=WALL | {(8, 4): "x"})
    assert (costs(world)[7, 4], costs(world)[9, 4], (6, 4) in costs(world)) == (2, 4, False)
    assert world.play(Move((5, 4), (9, 4)))[0].path == tuple((x, 4) for x in range(5, 10))


def test_a_flyer_crosses_closed_ground_but_does_not_stop_there():
    found = costs(moving({"flies": True, "costs": {"water": "closed"}}, ground=WALL))
    assert ((7, 4) in found, found[8, 4]) == (False, 3)


def test_a_flyer_has_no_cover_no_trench_and_no_spade():
    world = moving({"flies": True}, unit("mover", 0, (9, 9)), ground={(9, 9): "#"}, trenches=[[5, 4]])
    view = world.view
    assert (cover(view, (5, 4)), cover(view, (9, 9)), is_dug_in(view, view.occupants[5, 4])) == (0, 0, False)
    assert "cannot dig" in refusal(world, Dig((9, 9)))


@pytest.mark.parametrize(("flies", "left"), [(True, "wire"), (False, "mud")])
def test_a_flying_vehicle_crushes_nothing(flies, left):
    world = moving({"flies": flies}, base="tank", ground={(6, 4): "x"})
    world.play(Move((5, 4), (6, 4)))
    assert terrain_at(world.view.board, (6, 4)) == left


@pytest.mark.parametrize(("passes", "steps"), [(True, 2), (False, 4)])
def test_an_infiltrator_passes_through_enemies(passes, steps):
    world = moving({"passes_enemies": passes}, unit("sapper", 1, (6, 4)))
    assert len(route(world.view, world.view.occupants[5, 4], (7, 4))) == steps + 1
    moved = next(event for event in world.play(Move((5, 4), (7, 4))) if isinstance(event, Moved))
    assert not moved.halted


def test_a_boat_draws_overwatch_on_the_water():
    world = moving(BOAT, unit("machine_gunner", 1, (10, 6)), ground=RIVER, trenches=[[10, 6]], player=1)
    whole = hp(world, (5, 4))
    world.play(EndTurn())
    world.set_turn("move")
    world.play(Move((5, 4), (9, 4)))
    assert hp(world, (9, 4)) == whole - 20


def test_the_ground_under_a_unit_never_becomes_closed_to_it():
    world = moving(BOAT, ground=RIVER)
    assert world.run(TerrainSystem, ChangeTerrain((5, 4), "mud")).events == []
    assert moving({"flies": True}).run(TerrainSystem, ChangeTerrain((5, 4), "water")).events


def test_room_goes_by_the_movement_type():
    view = moving(BOAT, unit("mover", 0, (6, 4)), ground=RIVER).view
    boat = view.occupants[5, 4]
    assert [can_stand(view, boat, tile) for tile in ((6, 4), (7, 4), (7, 5), (1, 4))] == [
        True,
        True,
        False,
        False,
    ]
    assert [has_room(view, boat, tile) for tile in ((5, 4), (6, 4), (7, 4))] == [True, False, True]


def test_a_scenario_cannot_put_a_boat_on_land():
    with pytest.raises(BadInput, match=r"this unit cannot be on the mud at \[5, 4\]"):
        moving(BOAT)


def test_a_misspelt_terrain_gets_a_suggestion():
    with pytest.raises(BadInput, match='did you mean "water"'):
        moving({"costs": {"watre": 1}})


def test_the_card_tells_the_movement_type():
    rules = moving(BOAT | {"passes_enemies": True}, ground=RIVER).view.rules
    texts = ScreenSandbox().resources.texts
    lines = [say(line, texts).lower() for line in unit_words(rules.prefabs["mover"], rules)]
    assert "way: passes through enemies, water costs 1, other ground is closed" in lines
