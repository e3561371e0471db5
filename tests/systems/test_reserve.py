from collections import Counter

import pytest

from components import Arrange, Attack, Buy, EndTurn, Expand, Lock, Move, Recruit, Reroll, Sell, Shop
from systems.economy.queries import tier_odds
from systems.reserve.queries import field_slots
from tests.frontline import front, refusal, unit


def test_the_reserve_neither_fires_nor_is_hit():
    world = front(unit("rifleman", 0, (1, 4)), unit("rifleman", 1, (3, 4)), phase="attack")
    assert refusal(world, Attack((1, 4), (3, 4))) == "units in the reserve cannot fight"
    world.set_turn(player=1)
    assert refusal(world, Attack((3, 4), (1, 4))) == "units in a spawn zone cannot be hit"


def test_leaving_the_reserve_takes_a_slot():
    world = front(unit("scout", 0, (0, 4)), *(unit("rifleman", 0, (5, y)) for y in range(5)), phase="move")
    assert refusal(world, Move((0, 4), (2, 4))) == "all your 5 field slots are taken"
    world.set_turn("buy")
    world.play(Expand())
    world.set_turn("move")
    assert world.play(Move((0, 4), (2, 4)))[0].path == ((0, 4), (1, 4), (2, 4))


def test_each_slot_costs_more_up_to_the_limit():
    world = front(gold=[1100, 0])
    assert [world.play(Expand())[0].cost for _ in range(5)] == [100, 150, 200, 250, 300]
    assert (field_slots(world.view, 0), world.gold(0)) == (10, 100)
    assert "already have all" in refusal(world, Expand())


@pytest.mark.parametrize(("at", "gold"), [((1, 4), 80), ((5, 4), 40)])
def test_a_unit_sells_for_all_in_the_reserve_and_half_on_the_field(at, gold):
    world = front(unit("raider", 0, at), gold=[0, 0])
    world.play(Sell(at))
    assert (world.gold(0), world.view.units, world.view.remains) == (gold, [], {})


def test_the_reserve_is_rearranged_freely_within_itself():
    world = front(unit("scout", 0, (1, 4)), unit("medic", 0, (1, 7)))
    world.play(Arrange((1, 4), (1, 7)))
    world.play(Arrange((1, 7), (0, 0)))
    assert [(one.prefab, one.tile) for one in world.view.units] == [("scout", (0, 0)), ("medic", (1, 4))]
    for to in ((2, 4), (1, 5), (20, 4)):
        assert "only within your reserve" in refusal(world, Arrange((1, 4), to))


def test_the_lock_keeps_the_offers_for_one_turn():
    world = front(offers=["tank", None, "howitzer"])
    world.play(Lock())
    shops = [world.play(EndTurn()) and world.get(world.player(0), Shop) for _ in range(4)]
    assert shops[1] == Shop(("tank", None, "howitzer")) and len(shops[3].offers) == 5


@pytest.mark.parametrize(
    ("tanks", "odds"), [(2, [6, 5, 3, 1, 0]), (3, [5, 5, 3, 1, 1]), (7, [4, 5, 2, 2, 2])]
)
def test_tiers_come_by_the_armys_value_at_the_start_of_the_turn(tanks, odds):
    world = front(*(unit("tank", 0, (5, y)) for y in range(tanks)), gold=[9999, 0], offers=["tank"])
    world.play(Buy(0))
    tiers = Counter()
    for _ in range(300):
        world.play(Reroll())
        tiers.update(
            world.view.rules.prefabs[id][Recruit].tier for id in world.get(world.player(0), Shop).offers
        )
    assert list(tier_odds(world.view, 0).values()) == odds
    assert [round(tiers[tier] / 100) for tier in range(1, 6)] == odds


def test_an_empty_tier_is_skipped():
    world = front(prefabs=[{"id": "frontline", "roster": ["sniper"]}])
    assert world.get(world.player(0), Shop).offers == ("sniper",) * 5
