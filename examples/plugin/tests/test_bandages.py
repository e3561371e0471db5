import pytest
from trench_bandages import Bandage, Bandages, BandageSystem

from components import ActionPoints, Heal, Health
from trench_ecs import IllegalCommand, legal_commands


def test_a_bandage_is_used_up_and_the_healing_is_handed_on(world):
    unit = world.spawn("old_hand", player=0, at=(5, 4), hp=10)
    result = world.run(BandageSystem, Bandage(unit=(5, 4)))
    assert (world.get(unit, Bandages).left, world.get(unit, ActionPoints).left) == (1, 1)
    assert result.steps == [Heal(unit, 40)]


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
