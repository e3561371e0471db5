"""The schedules of `tools.balance` give everybody the same."""

from collections import Counter
from dataclasses import replace
from itertools import islice

import pytest

from components import Mind
from tools.balance.arena import OWN_MAPS, arena_of
from tools.balance.playing import mind_of
from tools.balance.records import Entrant, Variant
from tools.balance.schedule import SCHEDULES, Plan

DUELS = "no_mans_land", "open", "quarry", "old_front"


def games(part, size, maps=DUELS, only=()):
    lists = {"commanders": tuple("ABCDEFGH"), "units": tuple("uvwxy"), "doctrines": tuple("def")}
    arena = replace(arena_of("frontline"), **lists)
    return list(islice(SCHEDULES[part](Plan(arena, 1, arena.maps(maps), only)), size))


def leaders(game):
    return tuple(entrant.commander for entrant in game.entrants)


def times(things):
    """How many different things there are, and how often they occur."""
    counts = Counter(things)
    return len(counts), set(counts.values())


def variants(played, kind):
    seats = ((seat, entrant) for game in played for seat, entrant in enumerate(game.entrants))
    return [(seat, one) for seat, entrant in seats for one in entrant.variants if one.kind == kind]


def test_the_field_is_balanced_wherever_it_is_cut():
    field = games("field", 224)
    assert times(seat for game in field[:8] for seat in enumerate(leaders(game))) == (16, {1})
    assert times(map(leaders, field[:56])) == (56, {1})
    assert times(game.map for game in field[:56]) == (4, {14})
    assert times((*seat, game.map) for game in field[:56] for seat in enumerate(leaders(game))) == (
        64,
        {1, 2},
    )
    assert times((leaders(game), game.map) for game in field) == (224, {1})


def test_one_commanders_games_are_among_those_of_the_field():
    assert games("field", 14, only=("C",)) == [game for game in games("field", 56) if "C" in leaders(game)]


def test_in_crowds_each_commander_has_each_seat_on_each_map():
    crowds = games("crowds", 16, (*DUELS, "three_ways", "two_fronts"))
    assert times((game.map, *seat) for game in crowds for seat in enumerate(leaders(game))) == (8 * 7, {1})


def test_each_partner_plays_the_same_duel_from_both_seats():
    sparring = games("sparring", 8)
    assert times(seat for game in sparring for seat in enumerate(e.player for e in game.entrants)) == (
        10,
        {1, 4},
    )
    assert len({(game.seed, game.map, leaders(game)) for game in sparring}) == 1


def test_each_variant_has_each_seat_equally_often_and_never_meets_itself():
    choices = games("choices", 30)
    assert times(variants(choices, "units")) == (20, {3})
    assert times(variants(choices, "doctrines")) == (12, {5})
    assert not [game for game in choices if {*game.entrants[0].variants} & {*game.entrants[1].variants}]


def test_an_outlier_meets_the_field_and_counts_alone():
    choices = games("choices", 40, only=("u",))
    units = variants(choices, "units")
    assert times((seat, one) for seat, one in units if one.counts) == (4, {10})
    assert {one.id for _, one in units if one.counts} == {"u"}
    assert {one.id for _, one in units if not one.counts} == set("uvwxy")
    assert not [one for _, one in variants(choices, "doctrines") if one.counts]


def test_variants_become_habits():
    tastes = Variant("bans", "units", "tank"), Variant("favours", "doctrines", "helmets")
    habits = mind_of(
        Entrant("normal", None, tastes), arena_of("frontline").catalog.get(Mind, "normal")
    ).habits
    assert (habits.bans.units, habits.bans.doctrines) == (("tank",), ())
    assert (habits.favours.units, habits.favours.doctrines) == ((), ("helmets",))


@pytest.mark.parametrize("ruleset", OWN_MAPS)
def test_a_rulesets_own_maps_are_all_there(ruleset):
    assert {one.id for one in arena_of(ruleset).maps()} == set(OWN_MAPS[ruleset])
