import pytest

from components import (
    ActionPoints,
    Attack,
    Attacked,
    Credit,
    Damage,
    Damaged,
    Defeat,
    Destroy,
    Destroyed,
    Health,
    Promote,
    Promoted,
    Rank,
    Weapon,
)
from systems import CombatSystem
from trench_ecs import IllegalCommand
from trench_ecs.testing import Sandbox


def test_a_trench_takes_a_tenth_off_the_damage(world):
    gunner = world.spawn("gunner", player=0, at=(5, 4))
    target = world.spawn("gunner", player=1, at=(9, 4), in_trench=True)
    world.run(CombatSystem, Attack(unit=(5, 4), target=(9, 4)))
    assert world.get(target, Health).current == 55
    assert world.get(gunner, ActionPoints).left == 1


def test_fractions_of_damage_round_down(world):
    world.spawn("close_combat", player=0, at=(8, 4))
    target = world.spawn("gunner", player=1, at=(9, 4), in_trench=True)
    world.run(CombatSystem, Attack((8, 4), (9, 4)))
    assert world.get(target, Health).current == 100 - 58


@pytest.mark.parametrize(
    ("prefab", "hp", "damage", "reach"),
    [("grenadier", 80, 40, 12), ("gunner", 100, 50, 6), ("close_combat", 130, 65, 3)],
)
def test_each_unit_has_its_hp_damage_and_range(world, prefab, hp, damage, reach):
    unit = world.spawn(prefab, player=0, at=(3, 4))
    near = world.spawn("gunner", player=1, at=(2 + reach, 5))
    world.spawn("gunner", player=1, at=(3 + reach, 5))
    world.set_turn("attack")
    with pytest.raises(IllegalCommand, match=f"the target is {reach + 1} tiles away; .* reaches {reach}"):
        world.play(Attack((3, 4), (3 + reach, 5)))
    world.play(Attack((3, 4), (2 + reach, 5)))
    assert world.get(near, Health).current == 100 - damage
    assert world.get(unit, Health) == Health(max=hp, current=hp)


def test_units_in_a_spawn_zone_can_fire_and_cannot_be_hit(world):
    world.spawn("gunner", player=0, at=(1, 4))
    raider = world.spawn("gunner", player=1, at=(4, 4))
    world.set_turn("attack")
    world.play(Attack((1, 4), (4, 4)))
    assert world.get(raider, Health).current == 50
    world.set_turn(player=1)
    with pytest.raises(IllegalCommand, match="spawn zone cannot be hit"):
        world.play(Attack((4, 4), (1, 4)))


@pytest.mark.parametrize("tile", [(20, 5), (20, 6), (21, 5), (21, 6)])
def test_any_tile_of_the_enemy_hq_can_be_hit(world, tile):
    world.spawn("gunner", player=0, at=(17, 5))
    result = world.run(CombatSystem, Attack((17, 5), tile))
    assert world.get(world.hq(1), Health) == Health(max=300, current=250)
    assert result.steps == [Credit(player=0, score=50)]


@pytest.mark.parametrize(
    ("unit", "target", "reason"),
    [
        ((3, 5), (20, 5), "17 tiles away"),
        ((3, 5), (1, 5), "your own side"),
        ((3, 5), (4, 5), "nothing to attack"),
        ((5, 5), (3, 5), "not yours"),
        ((1, 5), (5, 5), "no unit at"),
        ((3, 6), (5, 5), "takes 1 AP; this Gunner has 0 left"),
    ],
)
def test_an_attack_needs_an_own_unit_with_ap_and_an_enemy_in_range(world, unit, target, reason):
    world.spawn("gunner", player=0, at=(3, 5))
    world.spawn("gunner", player=0, at=(3, 6), ap=0)
    world.spawn("gunner", player=1, at=(5, 5))
    world.set_turn("attack")
    with pytest.raises(IllegalCommand, match=reason):
        world.play(Attack(unit, target))


def test_a_killed_unit_leaves_remains_and_its_trench(world):
    world.spawn("gunner", player=0, at=(5, 4))
    target = world.spawn("grenadier", player=1, at=(9, 4), hp=45, in_trench=True)
    result = world.run(CombatSystem, Attack((5, 4), (9, 4)))
    assert not world.exists(target)
    assert world.state()["remains"] == world.state()["trenches"] == [[9, 4]]
    assert [type(event) for event in result.events] == [Attacked, Damaged, Destroyed, Promoted]
    assert result.steps == [Credit(1, losses=1), Credit(0, kills=1, score=60)]


def test_each_kill_is_a_level_up_to_three(world):
    killer = world.spawn("close_combat", player=0, at=(5, 4), hp=55)
    growth = []
    for _ in range(3):
        victim = world.spawn("gunner", player=1, at=(6, 4))
        world.run(CombatSystem, Damage(victim, 100, source=killer))
        growth.append(
            (world.get(killer, Rank).level, world.get(killer, Health), world.get(killer, Weapon).damage)
        )
    assert growth == [
        (2, Health(max=143, current=60), 71),
        (3, Health(max=171, current=72), 85),
        (3, Health(max=171, current=72), 85),
    ]


def test_destroying_the_hq_defeats_its_owner_and_leaves_a_ruin(world):
    result = world.run(CombatSystem, Damage(world.hq(1), 1000))
    assert result.steps == [Defeat(player=1)]
    assert (result.events[0].amount, world.get(world.hq(1), Health).current) == (300, 0)


def test_a_step_whose_subject_is_gone_does_nothing(world):
    unit = world.spawn("gunner", player=1, at=(9, 4))
    world.run(CombatSystem, Destroy(unit))
    for step in (Damage(unit, 10), Destroy(unit), Promote(unit)):
        result = world.run(CombatSystem, step)
        assert result.events == result.steps == []


def test_a_ruleset_can_make_the_last_unit_decide():
    world = Sandbox(prefabs=[{"kind": "ruleset", "id": "classic", "victory": ["destroy_army"]}])
    first, last = (world.spawn("gunner", player=1, at=(9, y)) for y in (4, 5))
    assert Defeat(1) not in world.run(CombatSystem, Destroy(world.hq(1))).steps
    assert Defeat(1) not in world.run(CombatSystem, Destroy(first)).steps
    assert Defeat(1) in world.run(CombatSystem, Destroy(last)).steps
