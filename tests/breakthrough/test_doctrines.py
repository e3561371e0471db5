import pytest

from components import Attack, Buy, EndTurn, Merge, Move, Skill, UsePower
from tests.breakthrough.field import (
    BEHIND,
    FAR,
    HERE,
    HP,
    HQ,
    NEXT,
    RESERVE,
    allows,
    army,
    battle,
    hit,
    hp,
    in_range_of,
    lost,
    mine,
    next_round,
    numbers,
    play,
    prefab,
    side,
    taken,
    theirs,
)
from trench_ecs import Match

NEW = {
    *("hot_pursuit", "return_fire", "crossfire", "booby_traps", "lone_wolves", "close_order", "bayonets"),
    *("requisition", "partisans", "creeping_barrage", "fresh_troops", "blooded", "gas_attack"),
    *("stretcher_bearers", "ambushers", "home_guard"),
}


def test_twenty_four_doctrines_are_on_offer():
    pool = set(Match.new("breakthrough").snapshot.rules.doctrines)
    assert len(pool) == 24
    assert pool - set(Match.new("frontline").snapshot.rules.doctrines) == NEW


@pytest.mark.parametrize(
    ("doctrine", "friends", "ground"),
    [
        ("crossfire", [(20, 5), (19, 6), (19, 4)], None),
        ("close_order", [BEHIND], None),
        ("ambushers", [], "woods"),
        ("ambushers", [], "ruins"),
    ],
)
def test_it_adds_damage_only_in_its_position(doctrine, friends, ground):
    def dealt(doctrine, friends=(), ground=None):
        units = mine(), theirs(), *(mine(at=at) for at in friends)
        return hit(battle(*units, doctrine=doctrine, ground=ground and {HERE: ground}))

    assert dealt(doctrine, friends, ground) > dealt(None, friends, ground)
    assert dealt(doctrine) == dealt(None)


@pytest.mark.parametrize(("at", "helps"), [(NEXT, True), ((20, 5), False)])
def test_bayonets_count_from_the_next_tile(at, helps):
    armed, plain = (hit(battle(mine(), theirs(at=at), doctrine=id), HERE, at) for id in ("bayonets", None))
    assert (armed > plain) == helps


def test_lone_wolves_take_less_when_apart():
    def loss(at, doctrine="lone_wolves"):
        return taken(battle(mine(), mine(at=at), theirs(), doctrine=doctrine))

    assert loss(FAR) < loss(BEHIND) == loss(FAR, None)


def test_the_home_guard_fights_harder_near_the_hq():
    match = next_round(battle(mine(at=(2, 5)), mine(), doctrine="home_guard"))
    assert numbers(match, (2, 5)).damage > numbers(match).damage == numbers(battle(mine())).damage


@pytest.mark.parametrize(
    ("doctrine", "left", "again"), [("hot_pursuit", 1, True), ("hot_pursuit", HP, False), (None, 1, False)]
)
def test_hot_pursuit_gives_a_move_for_a_kill(doctrine, left, again):
    match = battle(mine(at=BEHIND), theirs(hp=left), doctrine=doctrine)
    assert allows(play(match, Move(BEHIND, HERE), Attack(HERE, NEXT)), Move(HERE, BEHIND)) == again


def test_a_kill_heals_the_blooded():
    def after(doctrine, left):
        return hp(play(battle(mine(hp=1), theirs(hp=left), doctrine=doctrine), Attack(HERE, NEXT)))

    assert after("blooded", 1) > after(None, 1)
    assert after("blooded", HP) == 1


@pytest.mark.parametrize("dug_in", [True, False])
def test_return_fire_comes_from_trenches(dug_in):
    match = battle(mine(), theirs(), doctrine="return_fire", trenches=[HERE] if dug_in else [])
    taken(match)
    assert (lost(match, NEXT) > 0) == dug_in


def test_booby_traps_hurt_the_enemies_by_the_fallen():
    match = battle(mine(hp=1), mine(at=BEHIND), theirs(), theirs(at=FAR), doctrine="booby_traps", player=1)
    play(match, Attack(NEXT, HERE))
    assert lost(match, NEXT) > lost(match, BEHIND) == lost(match, FAR) == 0


@pytest.mark.parametrize("place", ["flag", "depot"])
def test_requisition_pays_once_for_taking_a_place(place):
    matches = [battle(mine(), ground={HERE: place}, doctrine=id) for id in ("requisition", None)]
    paid, plain = (side(play(match, EndTurn()))["gold"] for match in matches)
    assert paid > plain
    later, plain_later = (side(next_round(match))["gold"] for match in matches)
    assert later - plain_later == paid - plain


@pytest.mark.parametrize(("place", "joined"), [("flag", 1), ("depot", 1), ("road", 0)])
def test_a_partisan_joins_where_a_place_is_taken(place, joined):
    match = play(battle(mine(), ground={HERE: place}, doctrine="partisans"), EndTurn())
    assert army(match).count("conscript") == joined


@pytest.mark.parametrize(("first", "helps"), [("bomber", True), ("rifleman", False)])
def test_a_creeping_barrage_softens_what_the_guns_hit(first, helps):
    x, y = at = in_range_of(first)

    def follow_up(doctrine):
        match = battle(mine(first), mine(at=(x, y + 1)), theirs(at=at), doctrine=doctrine)
        return hit(play(match, Attack(HERE, at)), (x, y + 1), at)

    assert (follow_up("creeping_barrage") > follow_up(None)) == helps


@pytest.mark.parametrize("doctrine", ["fresh_troops", None])
def test_fresh_troops_have_the_morale_for_their_skill(doctrine):
    bought = play(battle(doctrine=doctrine, offers=["lorry"], gold=[9000, 0]), Buy(0))
    merged = play(battle(mine("lorry"), mine("lorry", RESERVE), doctrine=doctrine), Merge(RESERVE, HERE))
    for match in bought, merged:
        (lorry,) = match.state()["units"]
        assert (lorry["morale"] >= prefab("resupply")[Skill].morale) == bool(doctrine)


@pytest.mark.parametrize("stays", [True, False])
def test_gas_hurts_and_chokes_whoever_stays_in_it(stays):
    gas, away = UsePower(HQ, "release_gas", NEXT), (23, 5)
    assert not allows(battle(mine(), theirs()), gas)
    match = play(battle(mine(at=(16, 5)), theirs(), doctrine="gas_attack"), gas, EndTurn())
    before = hp(match, NEXT)
    assert before < HP
    play(match, *[] if stays else [Move(NEXT, away)], EndTurn())
    assert (hp(match, NEXT if stays else away) < before) == stays


def test_stretcher_bearers_carry_the_wounded_home_and_heal_them():
    match = battle(mine("rifleman", hp=1), mine(at=FAR), doctrine="stretcher_bearers")
    assert not allows(match, UsePower(HQ, "evacuate", FAR))
    play(match, UsePower(HQ, "evacuate", HERE))
    (carried,) = (one for one in match.state()["units"] if one["prefab"] == "rifleman")
    assert carried["hp"] > 1
    assert carried["at"][0] <= HQ[0] + 2


def test_the_wounded_come_to_any_side_of_the_hq():
    match = battle(mine("rifleman", hp=1), mine(at=(2, 5)), doctrine="stretcher_bearers")
    assert (2, 6) in play(match, UsePower(HQ, "evacuate", HERE)).snapshot.occupants
