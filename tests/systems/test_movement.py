import pytest

from components import ActionPoints, Arrive, Attack, Dig, Dug, EndTurn, Move, NextPhase, Position
from systems import MovementSystem
from trench_ecs import IllegalCommand


@pytest.fixture
def gunner(world):
    world.set_turn("move")
    return world.spawn("gunner", player=0, at=(5, 4))


@pytest.mark.parametrize(("prefab", "movement"), [("grenadier", 1), ("gunner", 4), ("close_combat", 6)])
@pytest.mark.parametrize(("further", "ap_left"), [(0, 1), (1, 0), (3, 0)])
def test_a_move_costs_one_ap_and_up_to_three_tiles_further_two(world, prefab, movement, further, ap_left):
    unit = world.spawn(prefab, player=0, at=(5, 4))
    world.set_turn("move")
    world.play(Move((5, 4), (5 + movement + further, 4)))
    assert world.get(unit, Position) == Position(5 + movement + further, 4)
    assert world.get(unit, ActionPoints).left == ap_left


def test_a_move_reports_its_path_and_hands_on_the_arrival(world, gunner):
    result = world.run(MovementSystem, Move((5, 4), (7, 4)))
    assert [event.path for event in result.events] == [((5, 4), (6, 4), (7, 4))]
    assert result.steps == [Arrive(gunner)]


def test_nothing_blocks_the_way(world, gunner):
    for tile in [(4, 4), (6, 4), (5, 3), (5, 5)]:
        world.spawn("gunner", player=1, at=tile)
    world.play(Move((5, 4), (9, 4)))
    assert world.get(gunner, ActionPoints).left == 1


@pytest.mark.parametrize(
    ("to", "reason"),
    [
        ((9, 8), "8 tiles away; a Gunner moves at most 7"),
        ((6, 4), "occupied"),
        ((5, 4), "occupied"),
        ((1, 4), "spawn zone"),
        ((5, -1), "off the board"),
    ],
)
def test_a_move_ends_on_a_free_field_tile_within_reach(world, gunner, to, reason):
    world.spawn("gunner", player=1, at=(6, 4))
    with pytest.raises(IllegalCommand, match=reason):
        world.play(Move((5, 4), to))


def test_a_sprint_needs_both_action_points(world, gunner):
    world.set(gunner, ActionPoints(max=2, left=1))
    with pytest.raises(IllegalCommand, match="takes 2 AP; this Gunner has 1 left"):
        world.play(Move((5, 4), (10, 4)))


@pytest.mark.parametrize("again", [Move((6, 4), (7, 4)), Dig((6, 4))])
def test_a_unit_acts_at_most_once_in_a_phase(world, gunner, again):
    world.play(Move((5, 4), (6, 4)))
    with pytest.raises(IllegalCommand, match="already acted"):
        world.play(again)


@pytest.mark.parametrize("phase", ["move", "attack"])
def test_digging_costs_one_ap_and_is_that_phases_action(world, gunner, phase):
    world.set_turn(phase)
    result = world.run(MovementSystem, Dig((5, 4)))
    assert [type(event) for event in result.events] == [Dug]
    assert world.state()["trenches"] == [[5, 4]]
    assert world.get(gunner, ActionPoints) == ActionPoints(max=2, left=1, acted_in=phase)


def test_a_unit_can_dig_and_then_attack(world, gunner):
    world.spawn("gunner", player=1, at=(9, 4))
    for command in (Dig((5, 4)), NextPhase(), Attack((5, 4), (9, 4))):
        world.play(command)
    assert world.get(gunner, ActionPoints).left == 0


@pytest.mark.parametrize(
    ("phase", "at", "in_trench", "reason"),
    [
        ("buy", (5, 4), False, "Move and Attack phases"),
        ("move", (1, 4), False, "spawn zone"),
        ("move", (5, 4), True, "already a trench"),
    ],
)
def test_a_pointless_dig_is_refused_and_wastes_no_ap(world, phase, at, in_trench, reason):
    unit = world.spawn("gunner", player=0, at=at, in_trench=in_trench)
    world.set_turn(phase)
    with pytest.raises(IllegalCommand, match=reason):
        world.play(Dig(at))
    assert world.get(unit, ActionPoints).left == 2


def test_a_trench_stays_and_serves_either_side(world, gunner):
    world.spawn("gunner", player=1, at=(9, 4))
    turns = [[Dig((5, 4))], [], [Move((5, 4), (3, 4))], [Move((9, 4), (5, 4))]]
    world.set_turn("buy")
    for commands in turns:
        for command in (NextPhase(), *commands, EndTurn()):
            world.play(command)
    world.set_turn("attack")
    assert world.play(Attack((3, 4), (5, 4)))[1].amount == 45
