import pytest

from components import Attack, Dig, Move
from tests.breakthrough.field import (
    BEHIND,
    BESIDE,
    FAR,
    HERE,
    NEXT,
    RESERVE,
    allows,
    battle,
    hp,
    mine,
    moves,
    next_round,
    numbers,
    rules,
    side,
    taken,
    theirs,
)


def on(terrain, id="dummy"):
    return battle(mine(id), theirs(), ground={HERE: terrain})


def reach(terrain, id):
    """How many tiles the unit can get to if the whole field is of this terrain."""
    return len(moves(battle(mine(id), ground={(x, y): terrain for x in range(2, 38) for y in range(12)})))


@pytest.mark.parametrize("terrain", ["woods", "hill", "depot", "aid_post", "railhead"])
def test_it_gives_cover(terrain):
    assert taken(on(terrain)) < taken(on("grass"))


def test_a_ford_is_a_bad_place_to_be_caught():
    assert taken(on("ford")) > taken(on("grass")) == taken(on("bridge"))


@pytest.mark.parametrize("terrain", ["woods", "hill", "ford"])
def test_it_is_slow_going(terrain):
    assert 0 < reach(terrain, "dummy") < reach("grass", "dummy")


@pytest.mark.parametrize("terrain", ["road", "bridge"])
def test_it_is_quicker_for_wheels_only(terrain):
    assert reach(terrain, "lorry") > reach("grass", "lorry")
    assert reach(terrain, "armoured_car") > reach("grass", "armoured_car")
    assert reach(terrain, "dummy") == reach("grass", "dummy")


@pytest.mark.parametrize(
    "terrain", ["grass", "hill", "woods", "road", "bridge", "ford", "depot", "aid_post", "railhead"]
)
def test_only_grass_and_hills_can_be_dug(terrain):
    assert allows(on(terrain), Dig(HERE)) == (terrain in ("grass", "hill"))


@pytest.mark.parametrize("terrain", ["woods", "grass"])
def test_woods_block_sight_and_direct_fire(terrain):
    units, beyond = (mine(), theirs(at=(20, 5))), (20, 5)
    assert allows(battle(*units, ground={NEXT: terrain}), Attack(HERE, beyond)) == (terrain == "grass")
    assert (beyond in battle(*units, ground={NEXT: terrain}, fog=True).view(0).occupants) == (
        terrain == "grass"
    )


def test_a_hill_adds_sight_and_range_but_no_reach_to_a_blade():
    high, low = numbers(on("hill", "sniper")), numbers(on("grass", "sniper"))
    assert high.sight > low.sight
    assert high.range > low.range
    assert numbers(on("hill", "cavalry")).range == numbers(on("grass", "cavalry")).range


def test_a_depot_pays_whoever_has_taken_it():
    def purses(terrain):
        match = next_round(battle(mine(), ground={HERE: terrain}, round=rules().income.from_round))
        return side(match, 0)["gold"], side(match, 1)["gold"]

    (holder, enemy), (plain, plain_enemy) = purses("depot"), purses("grass")
    assert holder > plain
    assert enemy == plain_enemy


def test_an_aid_post_heals_its_holders_units_nearby():
    match = battle(mine(), mine(at=BEHIND, hp=1), mine(at=FAR, hp=1), theirs(hp=1), ground={HERE: "aid_post"})
    next_round(match)
    assert hp(match, BEHIND) > hp(match, FAR) == hp(match, NEXT) == 1


@pytest.mark.parametrize(("enemy", "opens"), [(FAR, True), (NEXT, False)])
def test_a_railhead_brings_the_reserve_once_taken_unless_an_enemy_is_near(enemy, opens):
    match = battle(mine(), mine(at=RESERVE), theirs(at=enemy), ground={HERE: "railhead"})
    assert not allows(match, Move(RESERVE, BESIDE))
    assert allows(next_round(match), Move(RESERVE, BESIDE)) == opens
