"""The map that a seed makes, and what is on offer there."""

from dataclasses import replace
from datetime import date, timedelta
from itertools import combinations, pairwise

import pytest

from components import Prefab, Recruit
from components.encounters import Encounter
from components.veterans import Kit
from tests.march.making import ASHBY, CATALOG, FALKRATH, MARCH, SHIPPED, fresh, having, made
from trench_ecs.march.playing import begin, begin_daily
from trench_ecs.march.pools import event_pool, march_doctrines
from trench_ecs.march.seeds import daily, roll, tidy_seed
from trench_ecs.march.state import BATTLES


@pytest.fixture(scope="module")
def maps():
    return [begin(SHIPPED, CATALOG, ASHBY, 1, seed).map for seed in range(25)]


def ways_through(stages, stage=0, numbers=None):
    for number in range(len(stages[0])) if numbers is None else numbers:
        place = stages[stage][number]
        for rest in ways_through(stages, stage + 1, place.onward) if place.onward else [()]:
            yield (place, *rest)


def test_ways_reach_every_place_and_never_cross(maps):
    for row, following in (pair for stages in maps for pair in pairwise(stages)):
        assert all(place.onward for place in row)
        assert {number for place in row for number in place.onward} == set(range(len(following)))
        assert all(max(upper.onward) <= min(lower.onward) for upper, lower in pairwise(row))


def test_a_step_without_a_choice_is_followed_by_a_fork(maps):
    for row, following in (pair for stages in maps for pair in pairwise(stages[:-1])):
        assert all(len(following[place.onward[0]].onward) > 1 for place in row if len(place.onward) == 1)


def test_every_way_has_about_eight_battles_and_ends_in_one_of_three_finals(maps):
    for stages in maps[:4]:
        assert len({place.encounter for place in stages[-1]}) == 3
        for way in ways_through(stages):
            assert 7 <= sum(place.kind in BATTLES for place in way) <= 9
            assert CATALOG.get(Encounter, way[-1].encounter).final


def test_the_branches_of_a_fork_differ_and_no_hard_battle_is_forced(maps):
    def face(place):
        encounter = CATALOG.find(Encounter, place.encounter)
        what = encounter.aim if encounter and not encounter.final else place.encounter or place.event
        return place.kind, what, [one.kind for one in place.rewards], place.stock

    for row, following in (pair for stages in maps for pair in pairwise(stages)):
        for place in row:
            branches = [following[number] for number in place.onward]
            assert all(face(one) != face(other) for one, other in combinations(branches, 2))
            assert any(one.kind != "hard" for one in branches)


def test_no_event_comes_twice_on_a_map_and_maps_differ(maps):
    for stages in maps:
        events = [place.event for row in stages for place in row if place.event]
        assert len(events) == len(set(events))
    assert len({tuple(place.onward for row in stages for place in row) for stages in maps}) > 20


def test_a_hard_battle_offers_better_things():
    hard = next(place for place in fresh().map[2] if place.kind == "hard")
    recruits, kit = hard.rewards
    assert {one.level for one in recruits.offers} == {2}
    assert (
        max(CATALOG.under("breakthrough").get(Prefab, one.id)[Recruit].tier for one in recruits.offers) <= 4
    )
    assert "common" not in {CATALOG.get(Prefab, one.id)[Kit].rarity for one in kit.offers}


def test_a_seed_gives_every_commander_and_rank_the_same_places():
    def without_strength(run):
        return [[replace(place, strength=0) for place in row] for row in run.map]

    first, other = fresh(seed="Red  Fox "), fresh(FALKRATH, 2, "red fox")
    assert without_strength(first) == without_strength(other) != without_strength(fresh(seed="red box"))
    assert (first.map[0][0].strength, other.map[0][0].strength) == (200, 300)


def test_seeds_are_tidied_and_draw_the_same_on_every_machine():
    assert [tidy_seed(one) for one in (42, " \uff21BC\n", "Straße", "a\0\ud800b", "x" * 99)] == [
        *("42", "abc", "strasse", "ab", "x" * 24)
    ]
    assert roll("käse", "way", 3) == 267277895237790


def test_the_date_fixes_seed_commander_and_rank_and_all_commanders_take_turns():
    days = [
        daily(SHIPPED, date.fromordinal(len(SHIPPED.companies) * 92_000) + timedelta(n)) for n in range(8)
    ]
    assert {one.commander for one in days} == set(SHIPPED.companies)
    run, fixed = begin_daily(MARCH, CATALOG, date(2026, 3, 1)), daily(MARCH, date(2026, 3, 1))
    assert (run.day, run.seed, run.commander, run.rank) == ("2026-03-01", "2026-03-01", *fixed[2:])
    assert {daily(MARCH, date(2026, 3, n)).rank for n in range(1, 20)} == {1, 2}


def test_doctrines_that_need_a_shop_are_left_out():
    offered = set(march_doctrines(MARCH, CATALOG))
    assert offered.isdisjoint({"war_bonds", "salvage", "requisition", "fresh_troops"})
    assert offered >= {"helmets", "crossfire", "gas_attack", "conscription", "forced_march"}


def test_an_event_joins_every_march_unless_one_of_them_says_otherwise():
    options = {"options": [{"text": "a"}, {"text": "b"}]}
    anywhere = made("anywhere", "march_event", options)
    own = made("own", "march_event", options | {"marches": [MARCH.id]})
    catalog = having(CATALOG, anywhere, own)
    assert event_pool(MARCH, catalog)[-2:] == [anywhere, own]
    assert event_pool(SHIPPED, catalog)[-1] == anywhere
    assert event_pool(replace(MARCH, events=("own",)), catalog) == [own]


def test_each_commander_has_a_company_of_their_own():
    companies = [begin(SHIPPED, CATALOG, id, 1, 0) for id in SHIPPED.companies]
    assert len({tuple(sorted(one.prefab for one in run.company)) for run in companies}) == 8
    assert all(4 <= len(run.company) <= 5 and not run.stash for run in companies)
