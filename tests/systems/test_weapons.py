from itertools import product

import pytest

from components import Attack, EndTurn, Move, NextPhase
from systems.combat.queries import damage, targets
from systems.movement.threats import threatened_tiles
from systems.queries.modifiers import stats
from systems.queries.sight import line_between
from systems.synergies.queries import synergies
from tests.frontline import field, front, hp, refusal, unit


@pytest.mark.parametrize(
    ("attacker", "victim", "dealt"),
    [
        ("rifleman", "sapper", 18),
        ("bomber", "sapper", 40),
        ("flamethrower", "sapper", 70),
        ("rifleman", "shock_trooper", 13),
        ("rifleman", "tank", 20),
    ],
)
def test_a_hit_on_a_trench_meets_its_share_of_cover_and_then_armour(attacker, victim, dealt):
    world = front(unit(attacker, 0, (5, 4)), unit(victim, 1, (7, 4)), trenches=[[7, 4]], phase="attack")
    before = hp(world, (7, 4))
    assert damage(world.view, world.view.occupants[5, 4], (7, 4)) == dealt
    world.play(Attack((5, 4), (7, 4)))
    assert hp(world, (7, 4)) == before - dealt


def test_a_hit_deals_at_least_one():
    plated = {"id": "tank", "components": {"Armour": {"amount": 99}}}
    view = front(unit("medic", 0, (5, 4)), unit("tank", 1, (7, 4)), prefabs=[plated]).view
    assert damage(view, view.occupants[5, 4], (7, 4)) == 1


def test_ruins_block_direct_fire_across_them_and_units_do_not():
    enemies = [unit("sapper", 1, at) for at in ((6, 4), (7, 4), (5, 5), (5, 6))]
    world = front(unit("rifleman", 0, (5, 4)), *enemies, map=field({(6, 4): "#"}), phase="attack")
    assert targets(world.view, world.view.occupants[5, 4]) == [(5, 5), (5, 6), (6, 4)]
    assert refusal(world, Attack((5, 4), (7, 4))) == "there is no clear line to the target"
    assert damage(world.view, world.view.occupants[5, 4], (6, 4)) == 19
    assert (14, 4) not in threatened_tiles(world.view, world.view.occupants[5, 4])


def test_a_line_is_the_same_both_ways_and_slips_past_corners():
    for end in product(range(-6, 7), repeat=2):
        assert line_between((0, 0), end) == line_between(end, (0, 0))[::-1]
    assert line_between((0, 0), (2, 2)) == [(1, 1)]
    assert line_between((0, 0), (2, 1)) == [(1, 0), (1, 1)]


def test_shells_need_a_spotter_and_a_minimum_range():
    world = front(
        unit("mortar", 0, (5, 4)), unit("sapper", 1, (12, 4)), unit("sapper", 1, (5, 6)), phase="attack"
    )
    assert refusal(world, Attack((5, 4), (12, 4))) == "nobody on your side sees the target"
    assert refusal(world, Attack((5, 4), (5, 6))) == "the target is 2 tiles away; a Mortar needs at least 3"
    world.spawn("scout", 0, (6, 5))
    world.play(Attack((5, 4), (12, 4)))
    assert hp(world, (12, 4)) == 65


def test_shells_cannot_fire_in_a_turn_in_which_the_unit_moved():
    world = front(unit("mortar", 0, (5, 4)), unit("sapper", 1, (10, 4)), phase="move")
    for command in (Move((5, 4), (6, 4)), NextPhase()):
        world.play(command)
    assert refusal(world, Attack((6, 4), (10, 4))) == "a Mortar cannot fire in a turn in which it moved"
    for command in (EndTurn(), EndTurn()):
        world.play(command)
    assert targets(world.view, world.view.occupants[6, 4]) == [(10, 4)]


def test_a_ruleset_and_a_weapon_can_each_scale_damage_to_an_hq():
    levers = [
        {"id": "frontline", "combat": {"direct": {"against_hq": 200}}},
        {"id": "rifleman", "components": {"Weapon": {"against_hq": 150}}},
    ]
    view = front(unit("rifleman", 0, (18, 5)), prefabs=levers).view
    assert damage(view, view.occupants[18, 5], (20, 5)) == 90


@pytest.mark.parametrize(
    ("others", "reach"),
    [
        ([("mortar", 6)], 8),
        ([("bomber", 1)], 8),
        ([("bomber", 6)], 9),
        ([("bomber", 6), ("howitzer", 7)], 10),
    ],
)
def test_a_synergy_counts_different_prefabs_on_the_field(others, reach):
    view = front(
        unit("mortar", 0, (5, 4)), unit("rifleman", 0, (5, 3)), *(unit(id, 0, (x, 4)) for id, x in others)
    ).view
    assert [stats(view, view.occupants[5, y]).range for y in (4, 3)] == [reach, 4]
    assert synergies(view, 1) == []
