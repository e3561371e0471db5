import pytest
from trench_bandages import Bandage, Bandages, BandageSystem

from components import ActionPoints, EndTurn, Heal, Health
from trench_ecs import IllegalCommand, legal_commands


def test_a_bandage_is_used_up_and_the_healing_is_handed_on(world):
    unit = world.spawn("old_hand", player=0, at=(5, 4), hp=10)
    result = world.run(BandageSystem, Bandage(unit=(5, 4)))
    assert (world.get(unit, Bandages).left, world.get(unit, ActionPoints).left) == (1, 1)
    heal, notice = result.steps
    assert (heal, notice.trigger) == (Heal(unit, 40), "bandaged")


def test_with_all_systems_it_heals_up_to_the_maximum(world):
    unit = world.spawn("old_hand", player=0, at=(5, 4), hp=70)
    world.set_turn(phase="attack")
    assert Bandage((5, 4)) in legal_commands(world.view)
    assert [event.event for event in world.play(Bandage((5, 4)))] == ["bandaged", "healed"]
    assert world.get(unit, Health).current == 100


@pytest.mark.parametrize(
    ("prefab", "hp", "reason"), [("gunner", 10, "has no bandage"), ("old_hand", 100, "is not hurt")]
)
def test_it_takes_a_bandage_and_a_wound(world, prefab, hp, reason):
    world.spawn(prefab, player=0, at=(5, 4), hp=hp)
    world.set_turn(phase="attack")
    with pytest.raises(IllegalCommand, match=reason):
        world.play(Bandage((5, 4)))


def bandage_in_a_new_turn(world, tile):
    world.play(EndTurn())
    world.play(EndTurn())
    world.set_turn(phase="attack")
    return [event.event for event in world.play(Bandage(tile))]


def test_the_trigger_the_condition_and_the_effect_make_an_ability(world):
    scrounger = world.spawn("scrounger", player=0, at=(5, 4), hp=1)
    near, far = (world.spawn("old_hand", player=0, at=at, hp=1) for at in ((5, 5), (5, 7)))
    for tile in ((5, 5), (5, 7), (5, 4)):
        assert "ability_used" not in bandage_in_a_new_turn(world, tile)
    assert "ability_used" in bandage_in_a_new_turn(world, (5, 4))
    assert [world.get(unit, Bandages).left for unit in (scrounger, near, far)] == [1, 2, 1]
    assert "ability_used" not in bandage_in_a_new_turn(world, (5, 4))
