from collections import Counter

import pytest

from components import (
    Arrive,
    Buy,
    Credit,
    ExtraOffer,
    IncomePaid,
    Move,
    NextPhase,
    PayIncome,
    Reroll,
    Restock,
    Shop,
)
from systems import EconomySystem
from systems.economy.queries import stock
from tests.frontline import front
from trench_ecs import IllegalCommand
from trench_ecs.testing import Sandbox


def offers(world):
    return world.get(world.player(0), Shop).offers


def test_each_player_starts_with_300_gold_and_a_turn_brings_three_offers(world):
    assert (world.gold(0), world.gold(1), len(offers(world))) == (300, 300, 3)


def test_offers_are_drawn_by_weight(world):
    drawn = Counter()
    for _ in range(2000):
        world.run(EconomySystem, Restock(0))
        drawn.update(offers(world))
    shares = {prefab: count / 6000 for prefab, count in drawn.items()}
    assert shares == pytest.approx({"grenadier": 0.3, "gunner": 0.4, "close_combat": 0.3}, abs=0.025)


@pytest.mark.parametrize(("prefab", "cost"), [("grenadier", 60), ("gunner", 50), ("close_combat", 60)])
def test_buying_takes_the_price_and_sells_the_offer(world, prefab, cost):
    world.set(world.player(0), Shop(("gunner", prefab)))
    result = world.run(EconomySystem, Buy(offer=1))
    assert (world.gold(0), offers(world)) == (300 - cost, ("gunner", None))
    assert [unit["prefab"] for unit in world.state()["units"]] == [prefab]
    assert result.steps == [Credit(0, spent=cost)]


@pytest.mark.parametrize(("player", "columns"), [(0, (1, 0)), (1, (20, 21))])
def test_units_appear_next_to_the_field_first_and_from_the_hq_outwards(world, player, columns):
    world.set_turn(player=player)
    world.set_gold(player, 1000)
    world.set(world.player(player), Shop(("gunner",) * 20))
    tiles = [world.play(Buy(offer))[0].at for offer in range(20)]
    assert tiles == [(x, y) for x in columns for y in (4, 7, 3, 8, 2, 9, 1, 10, 0, 11)]


def test_a_unit_can_act_on_the_turn_it_is_bought(world):
    for command in (Buy(0), NextPhase(), Move((1, 4), (2, 4))):
        world.play(command)
    assert [(unit["at"], unit["ap"]) for unit in world.state()["units"]] == [([2, 4], 1)]


def test_a_player_holds_at_most_20_units(world):
    for index in range(19):
        world.spawn("gunner", player=0, at=(2 + index % 10, index // 10))
    world.play(Buy(0))
    with pytest.raises(IllegalCommand, match="limit of 20 units"):
        world.play(Buy(1))


@pytest.mark.parametrize(
    ("command", "gold", "reason"),
    [
        (Buy(0), 49, "costs 50 gold; you have 49"),
        (Buy(1), 300, "already sold"),
        (Buy(2), 300, "no offer 2"),
        (Buy(-1), 300, "no offer -1"),
        (Reroll(), 9, "costs 10 gold"),
        (ExtraOffer(), 4, "costs 5 gold"),
    ],
)
def test_the_shop_gives_no_credit_and_sells_only_what_it_has(world, command, gold, reason):
    world.set(world.player(0), Shop(("gunner", None)))
    world.set_gold(0, gold)
    with pytest.raises(IllegalCommand, match=reason):
        world.play(command)


@pytest.mark.parametrize("command", [Buy(0), Reroll(), ExtraOffer()])
def test_the_shop_closes_after_the_buy_phase(world, command):
    world.set_turn("move")
    with pytest.raises(IllegalCommand, match="belongs to the Buy phase"):
        world.play(command)


@pytest.mark.parametrize("command", [Reroll(), ExtraOffer()])
def test_a_shop_with_nothing_to_draw_takes_no_gold(command):
    world = Sandbox(
        prefabs=[
            {"id": id, "components": {"Recruit": {"rulesets": []}}}
            for id in ("gunner", "grenadier", "close_combat")
        ]
    )
    with pytest.raises(IllegalCommand, match="no shop"):
        world.play(command)


def test_up_to_two_extra_offers_cost_five_each(world):
    first = offers(world)
    world.run(EconomySystem, ExtraOffer())
    world.run(EconomySystem, ExtraOffer())
    assert (world.gold(0), len(offers(world)), offers(world)[:3]) == (290, 5, first)
    with pytest.raises(IllegalCommand, match="all 2 extra offers"):
        world.play(ExtraOffer())


def test_a_reroll_costs_ten_and_drops_the_extras(world):
    world.set(world.player(0), Shop((None,) * 5, extras=2))
    world.run(EconomySystem, Reroll())
    assert world.gold(0) == 290
    assert [offer is None for offer in offers(world)] == [False] * 3
    assert world.get(world.player(0), Shop).extras == 0


def test_ending_a_move_on_remains_collects_ten_gold(world):
    unit = world.spawn("gunner", player=1, at=(9, 4))
    here, elsewhere = world.add_remains((9, 4)), world.add_remains((10, 4))
    world.run(EconomySystem, Arrive(unit))
    assert (world.gold(0), world.gold(1)) == (300, 310)
    assert (world.exists(here), world.exists(elsewhere)) == (False, True)


def test_round_one_pays_nothing(world):
    assert world.run(EconomySystem, PayIncome(1)).events == []
    assert world.gold(1) == 300


def test_a_red_unit_in_a_trench_at_x_9_with_300_gold_gives_148(world):
    world.spawn("gunner", player=1, at=(9, 4), in_trench=True)
    world.set_turn(round=2)
    assert world.run(EconomySystem, PayIncome(1)).events == [IncomePaid(1, 148)]
    assert world.gold(1) == 448


def test_depth_sums_the_own_units_in_trenches_and_the_income_rounds_down(world):
    world.spawn("gunner", player=0, at=(4, 4), in_trench=True)
    world.spawn("gunner", player=0, at=(13, 4), in_trench=True)
    world.spawn("gunner", player=0, at=(15, 4))
    world.spawn("gunner", player=1, at=(9, 4), in_trench=True)
    world.add_trench((16, 4))
    world.set_turn(round=2)
    world.set_gold(0, 35)
    assert world.run(EconomySystem, PayIncome(0)).events == [IncomePaid(0, 100 + 22)]


def test_a_player_holds_at_most_9999_gold(world):
    world.set_turn(round=2)
    world.set_gold(0, 9990)
    assert world.run(EconomySystem, PayIncome(0)).events == [IncomePaid(0, 9)]
    assert world.gold(0) == 9999


def test_odds_make_a_class_likelier_in_the_own_shop_alone():
    keen = {"stat": "odds", "percent": 200, "trait": "recon"}
    doctrine = {"id": "keen", "kind": "doctrine", "components": {"Doctrine": {"modifiers": [keen]}}}
    view = front(prefabs=[doctrine], doctrines=[["keen"], []]).view
    assert stock(view, 0, 1) == {"rifleman": 10, "sapper": 10, "scout": 30}
    assert set(stock(view, 1, 1).values()) == {10}
