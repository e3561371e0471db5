"""Puzzles for what Frontline adds."""

import pytest

from components import (
    Attacked,
    Bought,
    Destroyed,
    DoctrineAdopted,
    Dug,
    Expanded,
    FlagTaken,
    Merged,
    Moved,
    ShopLocked,
    SkillUsed,
    Sold,
)
from systems.combat.queries import targets
from tests.ai.positions import front, modded, of, turn, unit

THINKERS = pytest.mark.parametrize("name", ["normal", "hard"])
NO_FLAGS = "classic_field"
LINE = [unit("rifleman", 0, 8, y) for y in (0, 2, 4, 7, 9)]
"""Enough to fill the field slots."""


def mind(folder, **changes):
    return modded(folder, {"kind": "mind", "id": "odd", "extends": "normal", **changes})


@THINKERS
def test_it_shares_the_flags_out_among_its_units(name):
    match = front(*(unit("rifleman", 0, 8, y) for y in (3, 5, 8)))
    assert len(of(FlagTaken, turn(name, match))) == 3


@THINKERS
def test_it_clears_a_flag_and_takes_it_in_one_turn(name):
    theirs = unit("scout", 1, 11, 5, hp=20), unit("scout", 1, 12, 7, hp=20)
    events = turn(name, front(unit("rifleman", 0, 8, 6), *theirs, flags=[0, 1, 1]))
    assert [event.at for event in of(Destroyed, events)] == [(11, 5)]
    assert of(FlagTaken, events)


def test_it_goes_on_to_storm_the_hq_once_the_flags_are_its_own():
    match = front(unit("tank", 0, 12, 5), flags=[0, 0, 0], hq=[600, 50])
    turn("normal", match)
    assert match.state()["winner"] == 0


def test_it_spares_an_ally_and_leaves_an_allys_flag_alone():
    units = unit("rifleman", 0, 8, 8), unit("scout", 3, 8, 6, hp=1), unit("scout", 1, 10, 6, hp=5)
    match = front(*units, map="two_fronts", gold=[0] * 4, flags=[3] * 5, phase="attack")
    assert [event.target for event in of(Attacked, turn("normal", match))] == [(10, 6)]
    match = front(unit("rifleman", 0, 6, 8), map="two_fronts", gold=[0] * 4, flags=[3, 3, 3, 3, 1])
    for _ in range(3):
        assert not of(FlagTaken, turn("normal", match))
        for _ in range(3):
            match.apply({"do": "end_turn"})
    assert max(one.tile[0] for one in match.snapshot.army(0)) >= 12


def test_it_walks_to_where_a_ruin_no_longer_blocks_its_line():
    match = front(unit("rifleman", 0, 9, 4), unit("scout", 1, 11, 4, hp=5), map="no_mans_land")
    assert not targets(match.snapshot, match.snapshot.occupants[9, 4])
    assert of(Destroyed, turn("normal", match))


def test_a_gun_stands_still_in_order_to_fire():
    events = turn("normal", front(unit("mortar", 0, 7, 4), unit("scout", 1, 12, 4), map=NO_FLAGS))
    assert of(Attacked, events)
    assert not of(Moved, events)


def test_it_keeps_a_weak_unit_out_of_an_enemys_watch(tmp_path):
    def is_shot(watch):
        units = unit("scout", 0, 6, 5, hp=10), unit("rifleman", 1, 14, 5)
        match = front(*units, trenches=[[14, 5]], player=1, flags=[0, 1, 0])
        match.apply({"do": "end_turn"})
        return bool(of(Destroyed, turn("odd", match, mind(tmp_path, weights={"caution": 0, "watch": watch}))))

    assert is_shot(watch=0)
    assert not is_shot(watch=100)


def test_it_fires_from_its_trench_and_stays_on_watch():
    match = front(unit("rifleman", 0, 10, 5), unit("rifleman", 1, 14, 5), trenches=[[10, 5]], map=NO_FLAGS)
    assert of(Attacked, turn("normal", match))
    assert match.state()["units"][0]["watching"]


def test_it_buys_two_copies_and_merges_them_onto_the_field(tmp_path):
    def merges(name, catalog=None):
        offers = ["rifleman", "medic", "rifleman", "medic", "medic"]
        return of(Merged, turn(name, front(*LINE, phase="buy", gold=[100, 0], offers=offers), catalog))

    assert [merge.results[0][1][0] for merge in merges("normal")] == [8]
    assert not merges("odd", mind(tmp_path, habits={"merges": False}))


def test_it_sells_from_the_bench_and_expands_for_a_better_unit():
    bench = unit("medic", 0, 1, 4)
    events = turn("normal", front(*LINE, bench, phase="buy", gold=[225, 0], offers=["tank", *[None] * 4]))
    assert [event.prefab for event in of(Sold | Bought, events)] == ["medic", "tank"]
    assert of(Expanded, events)


def test_it_locks_an_offer_that_it_can_pay_for_next_turn():
    tanks = [unit("tank", 0, 8, y) for y in (0, 2, 4, 7, 9)]
    shop = {"phase": "buy", "gold": [150, 0], "offers": ["tank", "medic", *[None] * 3]}
    events = turn("normal", front(*tanks, unit("tank", 0, 1, 4), **shop))
    assert of(ShopLocked, events)
    assert not of(Bought, events)


def test_the_best_of_the_reserve_gets_the_last_slot():
    events = turn("normal", front(*LINE[1:], unit("scout", 0, 1, 3), unit("tank", 0, 1, 8)))
    assert [event.prefab for event in of(Moved, events) if event.path[0][0] == 1] == ["tank"]


def test_it_buys_for_a_synergy(tmp_path):
    twin = {"id": "a_loner", "extends": "machine_gunner", "components": {"Traits": None}}
    catalog, offers = modded(tmp_path, twin), ["a_loner", "machine_gunner", *[None] * 3]
    match = front(*LINE[:2], catalog=catalog, phase="buy", gold=[80, 0], offers=offers)
    assert [event.prefab for event in of(Bought, turn("normal", match, catalog))] == ["machine_gunner"]


@pytest.mark.parametrize(
    ("habits", "adopted", "bought"),
    [
        ({}, "mighty", "machine_gunner"),
        ({"bans": {"doctrines": ["mighty"], "units": ["machine_gunner"]}}, "helmets", "raider"),
        ({"favours": {"doctrines": ["helmets"], "units": ["raider"]}}, "helmets", "raider"),
    ],
)
def test_it_picks_by_the_numbers_unless_it_has_a_taste(habits, adopted, bought, tmp_path):
    modifiers = [{"stat": "damage", "percent": 90}]
    mighty = {"id": "mighty", "extends": "marksmanship", "components": {"Doctrine": {"modifiers": modifiers}}}
    catalog = modded(tmp_path, mighty, {"kind": "mind", "id": "odd", "extends": "normal", "habits": habits})
    choices = {"doctrine_offers": ["helmets", "mighty"], "offers": ["raider", "machine_gunner", *[None] * 3]}
    events = turn("odd", front(*LINE[:2], catalog=catalog, phase="buy", gold=[80, 0], **choices), catalog)
    assert [event.doctrine for event in of(DoctrineAdopted, events)] == [adopted]
    assert [event.prefab for event in of(Bought, events)] == [bought]


CROWD = [unit("rifleman", 1, 11, y) for y in (3, 4, 5)]
FRIENDS = [unit("tank", 0, 8, y, hp=200) for y in (3, 5)]
SKILLS = {
    **dict.fromkeys(("rifleman", "machine_gunner", "bomber", "sniper", "tank", "howitzer"), (7, CROWD)),
    **dict.fromkeys(("raider", "flamethrower"), (10, CROWD)),
    "shock_trooper": (7, CROWD),
    "scout": (5, CROWD),
    "medic": (8, FRIENDS),
    "officer": (7, CROWD + FRIENDS),
    "sapper": (7, [unit("raider", 1, 12, 4)]),
    "armoured_car": (6, []),
    "mortar": (9, [unit("sniper", 1, 11, 4, stars=2), unit("rifleman", 0, 4, 4)]),
}


@pytest.mark.parametrize("prefab", SKILLS)
def test_it_finds_a_use_for_each_skill(prefab):
    x, others = SKILLS[prefab]
    trenches = [other["at"] for other in others if other["player"]] if prefab == "scout" else []
    match = front(unit(prefab, 0, x, 4, morale=100), *others, phase="attack", trenches=trenches)
    assert [event.prefab for event in of(SkillUsed, turn("normal", match))] == [prefab]


def test_it_aims_a_blast_at_the_middle_of_a_crowd():
    events = turn("normal", front(unit("tank", 0, 8, 3, morale=100), *CROWD, phase="attack"))
    assert [event.target for event in of(SkillUsed, events)] == [(11, 4)]


def test_it_keeps_its_morale_when_a_plain_shot_kills():
    events = turn("normal", front(unit("rifleman", 0, 8, 4, morale=100), unit("scout", 1, 11, 4, hp=5)))
    assert of(Destroyed, events)
    assert not of(SkillUsed, events)


def test_it_uses_a_modded_skill_by_its_effects(tmp_path):
    call = {"morale": 10, "target": "free", "range": 1, "effects": [{"effect": "spawn", "unit": "tank"}]}
    skill = {"kind": "skill", "id": "call", "components": {"Skill": call}}
    catalog = modded(tmp_path, skill, {"id": "scout", "components": {"Morale": {"skill": "call"}}})
    match = front(unit("scout", 0, 5, 4, morale=10), catalog=catalog, phase="attack")
    turn("normal", match, catalog)
    assert "tank" in [one["prefab"] for one in match.state()["units"]]


@pytest.mark.parametrize(("habit", "kind"), [("digs", Dug), ("uses_skills", SkillUsed)])
def test_a_habit_can_be_switched_off(habit, kind, tmp_path):
    units = unit("sniper", 0, 5, 5, morale=100), unit("machine_gunner", 1, 12, 5)
    assert of(kind, turn("normal", front(*units, map=NO_FLAGS)))
    assert not of(kind, turn("odd", front(*units, map=NO_FLAGS), mind(tmp_path, habits={habit: False})))
