"""Rewards, depots, perks and arranging the company."""

from dataclasses import replace

import pytest

from components import Prefab, Recruit
from components.veterans import Kit
from tests.march.making import CATALOG, FALKRATH, MARCH, at, fresh, in_battle, play, with_place, wounded
from trench_ecs.march.choices import (
    Bench,
    BuyOffer,
    Decline,
    Dismiss,
    Equip,
    GiveUp,
    Go,
    HealSoldier,
    MergeSoldiers,
    MoveOn,
    PickPerk,
    Rename,
    SellKit,
    Take,
    Unequip,
)
from trench_ecs.march.company import field_size, fielded, perks_due
from trench_ecs.march.playing import NotAllowed, begin, choices, why_not
from trench_ecs.march.state import Offer, Place, Reward
from trench_ecs.march.trade import on_offer, price_of, recruit_for

TANK, SCOUT = Offer("recruit", "tank", 1, 200), Offer("recruit", "scout", 1, 50)
RUM = Offer("kit", "kit_rum", price=40)


def reason(run, choice):
    return why_not(run, choice, CATALOG).key.removeprefix("march.why.")


def depot(run=None, **changes):
    return with_place(at("depot", "depot", run, **changes), Place("depot", stock=(TANK, SCOUT, RUM)))


def rewarded(*rewards, run=None, **changes):
    return with_place(at("battle", "reward", run, **changes), Place("battle", rewards=rewards))


def test_only_the_ways_of_the_map_can_be_gone():
    assert [one for one in choices(fresh(), CATALOG) if isinstance(one, Go)] == [Go(0), Go(1)]
    for choice in (Go(2), Go(-1), MoveOn(), Decline(), BuyOffer(RUM), HealSoldier(1), Dismiss(99)):
        with pytest.raises(NotAllowed, match="not_now"):
            play(fresh(), choice)
    with pytest.raises(ValueError, match="no rank 4"):
        begin(MARCH, CATALOG, FALKRATH, 4, 0)


def test_a_battle_under_way_allows_nothing_but_giving_up():
    run = in_battle()
    assert (choices(run, CATALOG), reason(run, Dismiss(1)), run.attempt) == ([], "not_now", "token")
    assert play(run, GiveUp()).ending == "given_up"


def test_each_reward_is_taken_or_declined_in_turn():
    run = rewarded(Reward("recruit", (TANK,)), Reward("kit", (RUM,)))
    promised, run = recruit_for(run, TANK, CATALOG), play(run, Take(TANK))
    assert (run.company[-1], run.resting, on_offer(run, CATALOG)) == (promised, (5,), (RUM,))
    run = play(run, Decline())
    assert (run.step, run.gold, run.stash) == ("way", 130, ())


def test_spare_offers_stand_in_for_useless_ones():
    offers = tuple(Offer("doctrine", id) for id in ("helmets", "crossfire", "blooded", "bayonets", "barrage"))
    assert on_offer(rewarded(Reward("doctrine", offers), doctrines=("crossfire",)), CATALOG) == (
        offers[0],
        *offers[2:4],
    )
    unfit = Offer("kit", "kit_concussion_shells")
    assert on_offer(rewarded(Reward("kit", (unfit, unfit, unfit, RUM))), CATALOG) == (unfit, unfit, RUM)


def test_a_full_company_must_make_room_for_a_recruit():
    run = rewarded(Reward("recruit", (TANK,)), run=fresh(FALKRATH))
    assert reason(run, Take(TANK)) == "full"
    assert play(run, Dismiss(1), Take(TANK)).company[-1].number == 8


def test_a_depot_sells_each_thing_once_for_what_it_costs():
    run = play(depot(), BuyOffer(RUM))
    assert (run.gold, run.stash, on_offer(run, CATALOG)) == (60, ("kit_rum",), (TANK, SCOUT))
    assert (reason(run, BuyOffer(TANK)), reason(run, BuyOffer(RUM))) == ("gold", "not_now")
    assert play(run, SellKit("kit_rum")).gold == 60 + CATALOG.get(Prefab, "kit_rum")[Kit].price // 2


def test_commander_and_rank_change_prices():
    assert [price_of(depot(), one, CATALOG) for one in (TANK, SCOUT, RUM)] == [180, 50, 40]
    assert price_of(depot(fresh(rank=2)), RUM, CATALOG) == 60


def test_a_depot_heals_as_far_as_the_gold_goes():
    run = play(wounded(depot(gold=30), _1=45, _2=50), HealSoldier(1), HealSoldier(2))
    assert (run.gold, [one.wounds for one in run.company]) == (0, [0, 36, 0, 0])
    assert (reason(run, HealSoldier(1)), reason(run, HealSoldier(2))) == ("unhurt", "gold")


def test_a_rank_has_the_rules_of_those_below_it():
    run = fresh(rank=3)
    assert (run.lives, [one.prices for one in run.circumstances], run.news) == (1, [50], ())


def test_a_perk_that_is_due_comes_before_the_way():
    run = fresh()
    run = replace(run, company=(replace(run.company[0], level=2), *run.company[1:]))
    _, perks = perks_due(run, CATALOG)
    assert reason(run, Go(0)) == "perk_first"
    assert play(run, PickPerk(1, perks[1]), Go(0)).company[0].perks == (perks[1],)


def test_kit_moves_between_soldiers_through_the_stash():
    run = play(
        fresh(stash=("kit_concussion_shells", "kit_rum", "kit_rum", "kit_letter")), Equip(2, "kit_rum")
    )
    refusals = [reason(run, Equip(2, id)) for id in ("kit_concussion_shells", "kit_rum", "kit_letter")]
    assert refusals == ["unfit", "has_it", "no_slot"]
    run = play(run, Unequip(2, "kit_sandbags"), Equip(1, "kit_sandbags"))
    assert [one.kit for one in run.company[:2]] == [("kit_sandbags",), ("kit_rum",)]


def test_the_field_holds_only_so_many_and_never_nobody():
    run = fresh(FALKRATH)
    assert (field_size(run, CATALOG), run.resting, reason(run, Bench(7, False))) == (6, (7,), "field_full")
    assert play(run, Bench(1), Bench(7, False)).resting == (1,)
    assert reason(play(fresh(), Bench(1), Bench(2), Bench(3)), Bench(4)) == "last_fighter"
    assert reason(play(fresh(), Dismiss(1), Dismiss(2), Dismiss(3)), Dismiss(4)) == "last_soldier"


def test_a_doctrine_with_slots_widens_the_field():
    offer = Offer("doctrine", "conscription")
    assert len(fielded(play(rewarded(Reward("doctrine", (offer,)), run=fresh(FALKRATH)), Take(offer)))) == 7


def test_two_of_a_kind_merge_and_the_line_closes_up():
    run = play(fresh(), MergeSoldiers(3, 2))
    assert [(one.number, one.stars, one.kit) for one in run.company][1] == (3, 2, ("kit_sandbags",))
    assert (reason(run, MergeSoldiers(1, 3)), reason(run, MergeSoldiers(3, 3))) == ("unlike", "unlike")
    assert play(fresh(FALKRATH), MergeSoldiers(7, 1)).resting == ()


def test_a_soldier_can_be_renamed():
    assert play(fresh(), Rename(1, " Old\n{Bill} ")).company[0].name == "Old {Bill}"


def test_a_cheaper_recruit_brings_half_of_the_difference_in_gold():
    run, content = rewarded(Reward("recruit", (TANK, SCOUT))), CATALOG.under("breakthrough")
    tank, scout = (content.get(Prefab, one.id)[Recruit].cost for one in (TANK, SCOUT))
    assert [play(run, Take(one)).gold for one in (TANK, SCOUT)] == [100, 100 + (tank - scout) // 2]
    assert tank > scout and play(depot(), BuyOffer(SCOUT)).gold == 50


def test_kit_that_needs_a_cloud_is_a_reward_only_for_those_who_can_lay_one():
    offers = tuple(Offer("kit", f"kit_{id}") for id in ("goggles", "rum", "letter", "ladder"))

    def shown(run=None, **changes):
        return on_offer(rewarded(Reward("kit", offers), run=run, **changes), CATALOG)

    assert shown() == shown(stash=("kit_respirator", "kit_mines")) == offers[1:]
    assert shown(stash=("kit_smoke_candles",)) == shown(stash=("kit_incendiaries",)) == offers[:3]
    assert shown(fresh(FALKRATH)) == offers[:3]
