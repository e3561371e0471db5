import pytest

from components import Attack, Buy, Commander, Count, EndTurn, Skill, UsePower
from systems.economy.queries import stock
from tests.breakthrough.field import (
    BEHIND,
    BESIDE,
    FAR,
    HERE,
    HQ,
    NEXT,
    RESERVE,
    allows,
    army,
    battle,
    hit,
    hp,
    lost,
    mine,
    moves,
    next_round,
    numbers,
    play,
    prefab,
    shipped,
    side,
    taken,
    theirs,
)
from tests.frontline import unit

POWERS = {
    "ashby": ("stand_fast", HQ),
    "brannoch": ("tunnel", HERE),
    "carvell": ("drumfire", NEXT),
    "dessary": ("air_raid", NEXT),
    "embry": ("full_throttle", HQ),
    "falkrath": ("call_up", HERE),
    "gaudry": ("general_advance", HQ),
    "hollin": ("night_march", HQ),
}
MORE, SAME, LESS = 1, 0, -1


def change(measure, commander):
    led, plain = measure(commander), measure(None)
    return (led > plain) - (led < plain)


def power(commander):
    return UsePower(HQ, *POWERS[commander])


def cost(commander):
    return prefab(POWERS[commander][0])[Skill].spends["command"]


def charge(match, player=0):
    return side(match, player)["counters"]["command"]


def unleashed(commander, *units, **keys):
    """The match before the power, and another after it."""
    before, after = (battle(*units, commander=commander, command=cost(commander), **keys) for _ in range(2))
    return before, play(after, power(commander))


def test_eight_commanders_have_a_power_each():
    skills = {one.id: one.abilities.skills for one in shipped().all(Commander) if one.abilities}
    assert len(skills) == 8
    assert skills == {f"commander_{name}": (skill,) for name, (skill, _) in POWERS.items()}


@pytest.mark.parametrize(
    ("commander", "id", "number", "expected"),
    [
        ("ashby", "scout", "movement", LESS),
        ("carvell", "howitzer", "range", MORE),
        ("carvell", "shock_trooper", "damage", LESS),
        ("dessary", "dummy", "sight", MORE),
        ("falkrath", "dummy", "damage", LESS),
        ("gaudry", "cavalry", "movement", MORE),
        ("hollin", "sniper", "damage", MORE),
    ],
)
def test_a_standing_rule_reaches_the_field_and_the_reserve_but_no_other_side(commander, id, number, expected):
    units = mine(id), mine(id, RESERVE), unit(id, 2, (10, 10)), theirs(id, FAR), mine(at=(10, 1))
    matches = {name: battle(*units, commander=name, allies=True) for name in (commander, None)}
    changes = [
        change(lambda name, at=tuple(one["at"]): getattr(numbers(matches[name], at), number), commander)
        for one in units
    ]
    assert changes == [expected, expected, SAME, SAME, expected if id == "dummy" else SAME]


@pytest.mark.parametrize(
    ("commander", "id", "trenches", "expected"),
    [
        ("ashby", "rifleman", [], LESS),
        ("ashby", "dummy", [], SAME),
        ("brannoch", "dummy", [HERE], LESS),
        ("brannoch", "dummy", [], SAME),
        ("embry", "dummy", [HERE], MORE),
        ("embry", "dummy", [], SAME),
    ],
)
def test_what_a_commanders_units_take(commander, id, trenches, expected):
    def loss(name):
        return taken(battle(mine(id), theirs(), commander=name, trenches=trenches))

    assert change(loss, commander) == expected


def test_falkrath_fields_more_units():
    assert change(lambda name: side(battle(commander=name))["slots"], "falkrath") == MORE


@pytest.mark.parametrize(
    ("commander", "id", "expected"),
    [
        ("ashby", "machine_gunner", LESS),
        ("ashby", "howitzer", SAME),
        ("brannoch", "miner", LESS),
        ("brannoch", "biplane", MORE),
        ("carvell", "howitzer", LESS),
        ("dessary", "biplane", LESS),
        ("dessary", "tank", MORE),
        ("embry", "tank", LESS),
        ("falkrath", "sniper", LESS),
        ("gaudry", "rifleman", MORE),
        ("hollin", "howitzer", MORE),
    ],
)
def test_what_a_commander_pays(commander, id, expected):
    def paid(name):
        return 9000 - side(play(battle(commander=name, offers=[id], gold=[9000, 0]), Buy(0)))["gold"]

    assert change(paid, commander) == expected


@pytest.mark.parametrize(
    ("commander", "id"),
    [
        ("ashby", "rifleman"),
        ("brannoch", "miner"),
        ("carvell", "howitzer"),
        ("dessary", "biplane"),
        ("embry", "tank"),
        ("gaudry", "cavalry"),
        ("hollin", "scout"),
    ],
)
def test_a_commanders_own_arm_is_offered_more_often(commander, id):
    led, plain = (stock(battle(commander=name).snapshot, 0) for name in (commander, None))
    assert led[id] > plain[id]
    assert led["lorry"] == plain["lorry"]


@pytest.mark.parametrize("commander", POWERS)
def test_a_power_needs_a_full_gauge_and_empties_it(commander):
    full = prefab("command")[Count].max
    assert not allows(battle(mine(), theirs(), commander=commander, command=full - 1), power(commander))
    assert charge(play(battle(mine(), theirs(), commander=commander, command=full), power(commander))) == 0


@pytest.mark.parametrize("commander", POWERS)
def test_a_flag_and_a_loss_each_top_up_a_power(commander):
    keys = {"commander": commander, "command": cost(commander) - 1, "player": 1}
    units = mine(), mine(at=(20, 5), hp=1), theirs()
    idle = battle(*units, **keys)
    holding = battle(*units, ground={FAR: "flag"}, flags=[0], **keys)
    bereaved = play(battle(*units, **keys), Attack(NEXT, (20, 5)))
    ready = [allows(play(match, EndTurn()), power(commander)) for match in (idle, holding, bereaved)]
    assert ready == [False, True, True]


def test_more_flags_charge_faster_and_a_kill_charges_only_the_loser():
    ground = {FAR: "flag", (10, 1): "flag"}
    none, one, two = (
        charge(next_round(battle(commander="ashby", ground=ground, flags=flags)))
        for flags in ([1, None], [0, None], [0, 0])
    )
    assert 0 == none < one < two
    match = play(battle(mine(), theirs(hp=1), commanders=["commander_ashby"] * 2), Attack(HERE, NEXT))
    assert charge(match, 1) > charge(match, 0) == 0


@pytest.mark.parametrize(
    ("commander", "number"),
    [
        ("embry", "movement"),
        ("embry", "damage"),
        ("gaudry", "movement"),
        ("gaudry", "damage"),
        ("hollin", "movement"),
    ],
)
def test_a_power_drives_the_whole_army_on(commander, number):
    before, after = unleashed(commander, mine(), mine(at=FAR), theirs())
    for at in HERE, FAR:
        assert getattr(numbers(after, at), number) > getattr(numbers(before, at), number)
    assert numbers(after, NEXT) == numbers(before, NEXT)


@pytest.mark.parametrize("commander", ["ashby", "hollin"])
def test_a_power_shields_the_army_in_the_enemys_turn(commander):
    before, after = unleashed(commander, mine(), theirs())
    assert taken(after) < taken(before)


def test_stand_fast_heals_the_army():
    _, match = unleashed("ashby", mine(hp=1), theirs(hp=1))
    assert hp(match) > hp(match, NEXT) == 1


def test_full_throttle_does_most_for_armour():
    before, after = unleashed("embry", mine("tank", hp=1), mine(at=FAR, hp=1))
    tank, other = (numbers(after, at).damage / numbers(before, at).damage for at in (HERE, FAR))
    assert tank > other
    assert hp(after) > hp(after, FAR) == 1


def test_a_night_march_raises_morale():
    before, after = (match.state()["units"][0]["morale"] for match in unleashed("hollin", mine("scout")))
    assert after > before


def test_a_tunnel_brings_trenches_a_miner_and_a_way_in():
    before, after = unleashed("brannoch", mine(), mine(at=RESERVE))
    assert {HERE, NEXT} <= set(after.snapshot.trenches)
    assert "miner" in army(after)
    mouth = {NEXT, BESIDE, BEHIND}
    assert moves(after, RESERVE) & mouth
    assert not moves(before, RESERVE) & mouth


def test_a_call_up_brings_conscripts():
    _, match = unleashed("falkrath", mine())
    assert army(match).count("conscript") == prefab("call_up")[Skill].effects[0].most


@pytest.mark.parametrize(("commander", "spared"), [("carvell", FAR), ("dessary", (20, 5))])
def test_a_bombardment_hits_the_enemies_in_its_area(commander, spared):
    _, match = unleashed(commander, mine(at=(19, 4)), theirs(), theirs(at=(19, 6)), theirs(at=spared))
    assert min(lost(match, NEXT), lost(match, (19, 6))) > lost(match, spared) == lost(match, (19, 4)) == 0


def test_an_air_raid_marks_its_targets():
    before, after = unleashed("dessary", mine(), theirs())
    assert hit(after) > hit(before)


def test_a_power_that_cannot_reach_aircraft_says_so():
    match = battle(theirs("biplane"), commander="carvell", command=prefab("command")[Count].max)
    assert match.why_not(UsePower(HQ, "drumfire", NEXT)).key == "refusal.out_of_reach"
