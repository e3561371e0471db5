import pytest

from components import Attack, EndTurn, Morale, Move, Recruit, Skill, UseSkill
from tests.breakthrough.field import (
    BEHIND,
    BESIDE,
    ENEMY_HQ,
    FAR,
    HERE,
    HP,
    NEXT,
    RESERVE,
    allows,
    battle,
    hit,
    hp,
    in_range_of,
    lost,
    mine,
    moves,
    next_round,
    numbers,
    play,
    prefab,
    rules,
    taken,
    theirs,
)
from trench_ecs import Match

UNITS = {
    *("rifleman", "scout", "sapper", "machine_gunner", "bomber", "raider", "sniper", "medic", "mortar"),
    *("flamethrower", "officer", "armoured_car", "tank", "shock_trooper", "howitzer"),
    *("biplane", "aa_gun", "cavalry", "lorry", "miner"),
}
SECOND = (20, 5)


def test_twenty_units_are_for_sale():
    roster = Match.new("breakthrough").snapshot.rules.rosters[0]
    assert len(roster) == 20
    assert set(roster) == UNITS
    assert all(any(row.odds[prefab(id)[Recruit].tier - 1] for row in rules().shop.tiers) for id in roster)


@pytest.mark.parametrize(
    ("id", "prey", "other"),
    [
        ("machine_gunner", {"id": "cavalry"}, {}),
        ("bomber", {"dug_in": True}, {}),
        ("raider", {"id": "howitzer"}, {}),
        ("sniper", {"hp": HP // 5}, {}),
        ("aa_gun", {"id": "biplane"}, {}),
        ("aa_gun", {"id": "tank"}, {}),
        ("cavalry", {}, {"dug_in": True}),
        ("cavalry", {}, {"id": "lorry"}),
    ],
)
def test_a_specialist_hits_its_prey_harder_and_nobody_else(id, prey, other):
    at = in_range_of(id)

    def dealt(without=None, dug_in=False, **target):
        match = battle(mine(id), theirs(at=at, **target), trenches=[at] if dug_in else [], without=without)
        return hit(match, HERE, at)

    assert dealt(**prey) > dealt(id, **prey)
    assert dealt(**other) == dealt(id, **other)


def test_a_rifleman_takes_less_on_a_flag():
    def loss(**keys):
        return taken(battle(mine("rifleman"), theirs(), **keys))

    assert loss(ground={HERE: "flag"}) < loss() == loss(without="rifleman")


@pytest.mark.parametrize("id", ["scout", "officer"])
def test_a_friend_hits_harder_with_it_nearby(id):
    def dealt(at, without=None):
        return hit(battle(mine(), mine(id, at), theirs(), without=without))

    near = {"scout": (19, 6), "officer": BESIDE}[id]
    assert dealt(near) > dealt(near, id) == dealt(FAR)


def test_a_tank_covers_those_beside_it():
    def loss(at, without=None):
        return taken(battle(mine(), mine("tank", at), theirs(), without=without))

    assert loss(BESIDE) < loss(BESIDE, "tank") == loss(FAR)


def test_a_sapper_leaves_a_trench_where_he_stops():
    match = play(battle(mine("sapper"), mine(at=FAR)), Move(HERE, NEXT), EndTurn())
    assert set(match.snapshot.trenches) == {NEXT}


def test_a_medic_heals_friends_nearby_as_the_turn_begins():
    match = battle(mine("medic"), mine(at=BESIDE, hp=1), mine(at=FAR, hp=1), theirs(hp=1))
    next_round(match)
    assert hp(match, BESIDE) > hp(match, FAR) == hp(match, NEXT) == 1


def test_a_mortar_also_hits_the_enemies_beside_its_target():
    x, y = at = in_range_of("mortar")
    match = battle(mine("mortar"), theirs(at=at), theirs(at=(x, y + 1)), mine(at=(x, y - 1)), theirs(at=FAR))
    hit(match, HERE, at)
    assert lost(match, (x, y + 1)) > lost(match, (x, y - 1)) == lost(match, FAR) == 0


@pytest.mark.parametrize("stays", [True, False])
def test_a_flamethrowers_target_must_move_or_burn(stays):
    match = play(battle(mine("flamethrower"), theirs()), Attack(HERE, NEXT), EndTurn())
    before = hp(match, NEXT)
    play(match, *[] if stays else [Move(NEXT, SECOND)], EndTurn())
    assert (hp(match, NEXT if stays else SECOND) < before) == stays


@pytest.mark.parametrize("without", [None, "armoured_car"])
def test_an_armoured_car_drives_up_fires_and_drives_off(without):
    match = battle(mine("armoured_car", BEHIND), theirs(), without=without)
    play(match, Move(BEHIND, HERE), Attack(HERE, NEXT))
    assert allows(match, Move(HERE, BEHIND)) == (not without)
    assert not allows(match, Attack(HERE, NEXT))


def test_a_shock_trooper_attacks_again_after_his_first_kill_only():
    enemies = [theirs(at=at, hp=1) for at in (NEXT, BESIDE, BEHIND)]
    match = play(battle(mine("shock_trooper"), *enemies), Attack(HERE, NEXT), Attack(HERE, BESIDE))
    assert not allows(match, Attack(HERE, BEHIND))


def test_a_howitzers_target_hits_less_hard_in_its_next_turn():
    x, y = at = in_range_of("howitzer")

    def answer(without=None):
        match = battle(mine("howitzer"), theirs(at=at), mine(at=(x, y + 1)), without=without)
        return hit(play(match, Attack(HERE, at)), at, (x, y + 1))

    assert answer() < answer("howitzer")


def test_a_howitzer_is_helpless_up_close():
    assert not allows(battle(mine("howitzer"), theirs()), Attack(HERE, NEXT))


@pytest.mark.parametrize("id", sorted(UNITS))
def test_only_some_weapons_reach_a_biplane(id):
    at = in_range_of(id)
    reaches = id in {"rifleman", "scout", "machine_gunner", "sniper", "armoured_car", "biplane", "aa_gun"}
    assert allows(battle(mine(id), theirs("biplane", at)), Attack(HERE, at)) == reaches


def test_a_biplane_flies_over_water():
    river = {(NEXT[0], y): "water" for y in range(12)}
    assert allows(battle(mine("biplane"), ground=river), Move(HERE, SECOND))
    assert not allows(battle(mine(), ground=river), Move(HERE, SECOND))


@pytest.mark.parametrize(("id", "passes"), [("raider", True), ("miner", True), ("dummy", False)])
def test_raiders_and_miners_pass_enemies_and_wire(id, passes):
    river = {(NEXT[0], y): "water" for y in range(12) if y != NEXT[1]}
    assert allows(battle(mine(id), theirs(), ground=river), Move(HERE, SECOND)) == passes
    wire = dict.fromkeys(river.keys() | {NEXT}, "wire")
    assert (moves(battle(mine(id), ground=wire)) == moves(battle(mine(id)))) == passes


def test_a_miner_is_sheltered_from_artillery_only():
    def dealt(id, without=None):
        return hit(battle(mine(id), theirs("miner", in_range_of(id)), without=without), HERE, in_range_of(id))

    assert dealt("bomber") < dealt("bomber", "miner")
    assert dealt("rifleman") == dealt("rifleman", "miner")


def test_a_miner_gains_more_against_an_hq_than_other_assault_troops():
    gate = ENEMY_HQ[0] - 1, ENEMY_HQ[1]

    def gain(id):
        match = battle(mine(id, gate))
        return hit(match, gate, ENEMY_HQ) / numbers(match, gate).damage

    assert gain("miner") > 1.05 * gain("shock_trooper")


def test_a_lorry_brings_the_reserve_unless_an_enemy_is_near():
    def arrives(*units):
        return allows(battle(mine(at=RESERVE), *units), Move(RESERVE, BESIDE))

    assert arrives(mine("lorry"))
    assert not arrives(mine())
    assert not arrives(mine("lorry"), theirs())


def ready(id):
    return mine(id, morale=prefab(prefab(id)[Morale].skill)[Skill].morale)


@pytest.mark.parametrize(
    ("id", "struck", "spared"),
    [
        ("biplane", SECOND, (19, 6)),
        ("cavalry", SECOND, (19, 6)),
        ("aa_gun", (19, 6), FAR),
        ("miner", (19, 6), FAR),
    ],
)
def test_a_new_units_skill_hits_more_than_its_target(id, struck, spared):
    match = play(battle(ready(id), theirs(), theirs(at=struck), theirs(at=spared)), UseSkill(HERE, NEXT))
    assert min(lost(match, NEXT), lost(match, struck)) > lost(match, spared) == 0


def test_undermine_shakes_the_trenches_around():
    match = battle(ready("miner"), theirs(), theirs(at=SECOND), trenches=[SECOND])
    before = match.snapshot.trenches[SECOND].parts
    after = play(match, UseSkill(HERE, NEXT)).snapshot.trenches.get(SECOND)
    assert after is None or after.parts != before


def test_resupply_makes_friends_nearby_hit_harder_for_a_while():
    match = battle(ready("lorry"), mine(at=BESIDE), mine(at=FAR))
    play(match, UseSkill(HERE, HERE))
    assert numbers(match, BESIDE).damage > numbers(match, FAR).damage
    for _ in range(prefab("resupply")[Skill].effects[0].turns):
        next_round(match)
    assert numbers(match, BESIDE).damage == numbers(match, FAR).damage
