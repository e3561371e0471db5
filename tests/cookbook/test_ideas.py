"""Each of the further ideas does what the cookbook says."""

from components import Attack, EndTurn, Health, Move, Position, UseExtraSkill, UseSkill
from tests.abilities.arena import arena, next_round, unit_state
from tests.frontline import hp, refusal
from trench_ecs.folders import DATA


def idea(name, *units, **scenario):
    """Each unit is its prefab, its player, its tile, and perhaps its condition."""
    world = arena(mods=[DATA / "examples" / "ideas" / f"{name}.json"], **scenario)
    for prefab, player, at, *condition in units:
        world.spawn(prefab, player, at, **dict(*condition))
    return world


def test_zone_of_control():
    walls = {(x, y): "~" for x in (5, 6, 7, 8) for y in (3, 4)}
    world = idea("zone_of_control", ("picket", 1, (6, 6)), phase="move", terrain=walls)
    unit = world.spawn("soldier", 0, (5, 5))
    world.play(Move((5, 5), (8, 5)))
    assert world.get(unit, Position).tile == (6, 5)


def test_flanking():
    losses = []
    for mate in ((7, 5), (9, 5)):
        world = idea("flanking", ("cutthroat", 0, (5, 5)), ("soldier", 0, mate), ("tank", 1, (6, 5)))
        before, armour = hp(world, (6, 5)), unit_state(world, (6, 5))["armour"]
        world.play(Attack((5, 5), (6, 5)))
        losses.append(before - hp(world, (6, 5)) + armour)
    assert losses[0] == 2 * losses[1]


def test_poison_that_never_kills():
    world = idea("poison", ("poisoner", 0, (5, 5)), ("soldier", 1, (8, 5), {"hp": 60}))
    world.play(Attack((5, 5), (8, 5)))
    left = []
    for _ in range(3):
        next_round(world)
        left.append(hp(world, (8, 5)))
    assert left == [10, 1, 1]


def test_leadership():
    units = ("soldier", 0, (6, 5)), ("soldier", 0, (5, 6), {"level": 2}), ("soldier", 0, (8, 5))
    world = idea("leadership", ("sergeant", 0, (5, 5)), ("sergeant", 0, (6, 4)), *units)
    assert [unit_state(world, tile)["damage"] for _, _, tile, *_ in units] == [39, 33, 30]


def test_raising_the_fallen():
    world = idea("raising_the_fallen", ("revenant", 0, (5, 5)), ("soldier", 1, (8, 5), {"hp": 5}))
    world.play(Attack((5, 5), (8, 5)))
    assert [(unit.prefab, unit.owner) for unit in world.view.units] == [("revenant", 0)] * 2


def test_first_strike():
    world = idea("first_strike", ("soldier", 0, (5, 5), {"hp": 5}), ("pikeman", 1, (6, 5)))
    world.play(Attack((5, 5), (6, 5)))
    (pikeman,) = world.view.units
    assert (pikeman.prefab, pikeman[Health].current) == ("pikeman", pikeman[Health].max)


def test_a_shield_stops_one_hit():
    world = idea("shield", ("soldier", 0, (5, 5)), ("soldier", 0, (5, 6)), ("shield_bearer", 1, (7, 5)))
    world.play(Attack((5, 5), (7, 5)))
    assert hp(world, (7, 5)) == 100
    world.play(Attack((5, 6), (7, 5)))
    assert hp(world, (7, 5)) == 70


def test_a_shock_wave():
    others = ("soldier", 1, (9, 5)), ("soldier", 1, (8, 4)), ("soldier", 1, (8, 3))
    world = idea("shock_wave", ("concussor", 0, (4, 5), {"morale": 40}), *others)
    world.play(UseSkill((4, 5), (8, 5)))
    assert (hp(world, (10, 5)), hp(world, (8, 4))) == (100, 80)


def test_changing_places():
    world = idea("changing_places", ("runner", 0, (5, 5)), ("soldier", 0, (8, 5)))
    world.play(UseExtraSkill((5, 5), (8, 5), "relieve"))
    assert [unit.prefab for unit in world.view.units] == ["soldier", "runner"]


def test_a_grappling_hook():
    world = idea("grappling_hook", ("grappler", 0, (5, 5), {"morale": 20}), ("soldier", 1, (8, 5)))
    world.play(UseSkill((5, 5), (8, 5)))
    assert [unit.tile for unit in world.view.units] == [(5, 5), (6, 5)]


def test_a_second_wind():
    world = idea("second_wind", ("piper", 0, (4, 5)), ("soldier", 0, (5, 5)), ("soldier", 1, (8, 5)))
    world.play(Attack((5, 5), (8, 5)))
    world.play(UseExtraSkill((4, 5), (5, 5), "play_on"))
    world.play(Attack((5, 5), (8, 5)))
    assert hp(world, (8, 5)) == 40


def test_a_rampage_is_once_a_turn():
    world = idea("rampage", ("berserker", 0, (5, 5)), *(("soldier", 1, (7, y), {"hp": 1}) for y in (4, 5, 6)))
    world.play(Attack((5, 5), (7, 4)))
    world.play(Attack((5, 5), (7, 5)))
    assert "already" in refusal(world, Attack((5, 5), (7, 6)))


def test_momentum_lasts_for_the_turn():
    world = idea("momentum", ("lancer", 0, (5, 5)), phase="move")
    usual = unit_state(world, (5, 5))["damage"]
    world.play(Move((5, 5), (8, 5)))
    assert unit_state(world, (8, 5))["damage"] == usual * 160 // 100
    world.play(EndTurn())
    assert unit_state(world, (8, 5))["damage"] == usual


def test_fuel():
    world = idea("fuel", ("guzzler", 0, (3, 1)), phase="move")
    for x in (3, 7, 11):
        world.play(Move((x, 1), (x + 4, 1)))
        next_round(world, "move")
    assert refusal(world, Move((15, 1), (14, 1))) == "Guzzler cannot move just now"


def test_wounds_weaken():
    world = idea(
        "wounds_weaken", ("soldier", 0, (5, 5), {"hp": 40}), ("soldier", 1, (8, 5)), ruleset="attrition"
    )
    assert [unit["damage"] for unit in world.state()["units"]] == [12, 30]


def test_a_cheap_army_sells_for_what_was_paid():
    keys = {"ruleset": "war_economy", "phase": "buy", "offers": ["rifleman"], "gold": [45, 0]}
    world = idea("cheap_army", **keys)
    world.play({"do": "buy", "offer": 0})
    assert (world.gold(0), unit_state(world, (0, 4))["damage"]) == (5, 27)
    world.play({"do": "sell", "unit": [0, 4]})
    assert world.gold(0) == 45


def test_a_bodyguard():
    world = idea("bodyguard", ("soldier", 0, (5, 5)), ("soldier", 1, (8, 5)), ("bodyguard", 1, (9, 5)))
    world.play(Attack((5, 5), (8, 5)))
    assert (hp(world, (8, 5)), hp(world, (9, 5))) == (85, 85)


def test_a_last_stand():
    world = idea(
        "last_stand", ("soldier", 0, (5, 5)), ("soldier", 0, (5, 6)), ("old_soldier", 1, (7, 5), {"hp": 9})
    )
    world.play(Attack((5, 5), (7, 5)))
    assert hp(world, (7, 5)) == 1
    world.play(Attack((5, 6), (7, 5)))
    assert world.view.army(1) == []
