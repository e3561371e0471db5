"""Which abilities fire, for whom, and in what order."""

import pytest

from components import (
    Abilities,
    Ability,
    AbilityUsed,
    Attack,
    Damage,
    Dig,
    EndTurn,
    FormCloud,
    Health,
    Mend,
    Merge,
    Move,
    Owner,
    Position,
    Shove,
    UseExtraSkill,
)
from systems import AbilitySystem, CombatSystem, ConditionSystem
from systems.rules.agenda import rule_systems
from tests.abilities.arena import arena, bonus, counter, hurt, next_round, skill, soldier, unit_state
from tests.frontline import hp, refusal
from trench_ecs import Match

A, B = (5, 5), (7, 5)
TALLY = counter("tally", scope="match")


def counting(when, **keys):
    return {"when": when, "effects": [{"effect": "counter", "counter": "tally", "add": 1}], **keys}


def tally(world):
    return world.state()["counters"]["tally"]


DUELLIST = soldier(
    "duellist",
    {
        "when": "attacked",
        "at": "other",
        "if": [{"in_range": True}],
        "effects": [{"effect": "damage", "percent": 50}],
    },
    {"when": "dealt_damage", "effects": [{"effect": "heal", "share": 25, "on": "self"}]},
    {"when": "promoted", "uses": 1, "effects": [{"effect": "transform", "unit": "officer", "on": "self"}]},
)


@pytest.mark.parametrize("ruleset", ["classic", "frontline"])
def test_two_duellists_trade_one_shot_each_in_any_ruleset(ruleset):
    world = arena(DUELLIST, ruleset=ruleset)
    world.spawn("duellist", 0, A, hp=50)
    world.spawn("duellist", 1, B)
    world.play(Attack(A, B))
    assert (hp(world, A), hp(world, B)) == (50 + 7 - 15, 100 - 30 + 3)


@pytest.mark.parametrize(
    ("when", "mine", "theirs", "if_killed"),
    [
        ("targeted", 0, 1, 1),
        ("fired", 1, 0, 0),
        ("attacked", 0, 1, 0),
        ("dealt_damage", 1, 0, 0),
        ("took_damage", 0, 1, 0),
        ("destroyed", 0, 0, 1),
    ],
)
def test_each_side_of_a_shot_gets_its_own_triggers(when, mine, theirs, if_killed):
    counts = []
    for shooter, target, left in (("it", "soldier", 100), ("soldier", "it", 100), ("soldier", "it", 1)):
        world = arena(TALLY, soldier("it", counting(when)))
        world.spawn(shooter, 0, A)
        world.spawn(target, 1, B, hp=left)
        world.play(Attack(A, B))
        counts.append(tally(world))
    assert counts == [mine, theirs, if_killed]


@pytest.mark.parametrize(
    ("when", "phase", "command"),
    [
        ("moved", "move", Move(A, (5, 8))),
        ("dug", "move", Dig(A)),
        ("killed", "attack", Attack(A, B)),
        ("promoted", "attack", Attack(A, B)),
        ("used_skill", "attack", UseExtraSkill(A, A, "rest")),
        ("healed", "attack", UseExtraSkill(A, A, "rest")),
        ("turn_ended", "attack", EndTurn()),
        ("deployed", "buy", {"do": "buy", "offer": 0}),
        ("merged", "buy", Merge((0, 4), A)),
    ],
)
def test_a_command_sets_its_trigger_off_once(when, phase, command):
    rest = skill("rest", "self", {"effect": "heal", "amount": 5})
    world = arena(TALLY, rest, soldier("it", counting(when), skills=["rest"]), phase=phase, offers=["it"])
    world.spawn("it", 0, A, hp=50)
    world.spawn("soldier", 1, B, hp=1)
    for tile in [(0, 4), (1, 4)] * (when == "merged"):
        world.spawn("it", 0, tile)
    world.play(command)
    assert tally(world) == 1


def test_a_push_is_no_move_but_enters_tiles():
    world = arena(TALLY, soldier("it", counting("moved"), counting("entered")))
    unit = world.spawn("it", 0, A)
    world.run(rule_systems(), Shove(unit, (A, (6, 5), (7, 5))))
    assert tally(world) == 2


def test_a_skill_attacks_once_however_often_it_hits_and_even_if_it_does_no_damage():
    flurry, jeer = (
        skill("flurry", "enemy", hurt(5, hits=4)),
        skill("jeer", "enemy", bonus("damage", -1, on="enemy")),
    )
    world = arena(
        TALLY, flurry, jeer, soldier("user", skills=["flurry", "jeer"]), soldier("it", counting("attacked"))
    )
    world.spawn("it", 1, B)
    for count, (tile, id) in enumerate(((A, "flurry"), ((5, 6), "jeer")), 1):
        world.spawn("user", 0, tile)
        world.play(UseExtraSkill(tile, B, id))
        assert tally(world) == count


def test_share_is_of_the_hp_that_were_really_taken_and_replaces_percent():
    thorns = {"when": "took_damage", "at": "other", "effects": [{"effect": "damage", "share": 50}]}
    world = arena(soldier("thorny", thorns, Armour={"amount": 10}))
    world.spawn("soldier", 0, A)
    world.spawn("thorny", 1, B)
    world.play(Attack(A, B))
    assert (hp(world, A), hp(world, B)) == (90, 80)


@pytest.mark.parametrize(
    ("limit", "counts"), [({"uses": 3}, [2, 3, 3]), ({"cooldown": 2}, [1, 2, 2]), ({}, [2, 4, 6])]
)
def test_uses_and_cooldowns_are_counted_for_each_unit(limit, counts):
    world = arena(TALLY, soldier("it", counting("attacked", **limit), Health={"max": 999}), player=1)
    world.spawn("it", 0, A)
    guns = [(7, 5), (7, 6)]
    for tile in guns:
        world.spawn("soldier", 1, tile)
    found = []
    for turn in range(3):
        for tile in guns:
            world.play(Attack(tile, A))
        found.append(tally(world))
        for _ in range(2 if turn == 0 and "cooldown" in limit else 1):
            next_round(world)
    assert found == counts


def test_an_ability_that_would_do_nothing_is_not_used_up():
    mend = {"when": "turn_ended", "uses": 1, "effects": [{"effect": "heal", "amount": 10}]}
    world = arena(soldier("it", mend))
    unit = world.spawn("it", 0, A)
    assert not any(isinstance(event, AbilityUsed) for event in next_round(world))
    world.set(unit, Health(100, 50))
    next_round(world)
    next_round(world)
    assert hp(world, A) == 60


def test_abilities_that_fire_together_are_worked_out_from_one_position():
    blast = {"when": "turn_ended", "size": 2, "effects": [hurt(100, on="all_others")]}
    world = arena(soldier("it", blast))
    world.spawn("it", 0, A)
    world.spawn("it", 0, B)
    world.play(EndTurn())
    assert world.view.units == []


@pytest.mark.parametrize("medic_first", [True, False])
def test_healing_comes_before_damage_whoever_stands_further_left(medic_first):
    mend = {"when": "turn_ended", "size": 1, "effects": [{"effect": "heal", "amount": 30}]}
    burn = {"when": "turn_ended", "size": 1, "effects": [hurt(20, on="other_friends")]}
    world = arena(soldier("nurse", mend), soldier("burner", burn))
    for prefab, tile in zip(("nurse", "burner"), (A, B) if medic_first else (B, A), strict=True):
        world.spawn(prefab, 0, tile)
    world.spawn("soldier", 0, (6, 5), hp=10)
    world.play(EndTurn())
    assert hp(world, (6, 5)) == 20


def test_a_bystander_answers_for_a_friend_within_reach():
    cover = {"when": "attacked", "whose": "friend", "within": 2, "at": "other", "effects": [hurt(10)]}
    world = arena(soldier("guard", cover))
    world.spawn("soldier", 0, A)
    world.spawn("soldier", 1, B)
    for tile in ((9, 5), (10, 5)):
        world.spawn("guard", 1, tile)
    world.play(Attack(A, B))
    assert hp(world, A) == 90


@pytest.mark.parametrize(
    ("keys", "count"), [({}, 2), ({"each": True}, 3), ({"player": 1}, 1), ({"when": "round_began"}, 1)]
)
def test_a_rulesets_ability_fires_for_each_side_each_unit_or_each_round(keys, count):
    rules = {"id": "own", "extends": "frontline", "abilities": {"list": [counting("turn_began") | keys]}}
    world = arena(TALLY, rules, ruleset="own")
    for player, tile in ((0, A), (0, (5, 6)), (1, B)):
        world.spawn("soldier", player, tile)
    next_round(world)
    assert tally(world) == count


def test_the_first_turn_of_a_new_match_begins_like_any_other():
    gift = {"when": "turn_began", "effects": [{"effect": "gold", "amount": 7}]}
    rules = {"id": "own", "extends": "frontline", "abilities": {"list": [gift]}}
    world = arena(rules, ruleset="own", units=None, phase=None, gold=[0, 0])
    world.play(EndTurn())
    assert (world.gold(0), world.gold(1)) == (7, 7)


def test_a_doctrines_ability_is_set_off_by_any_unit_of_the_side_and_counted_for_the_side():
    bounty = {"when": "killed", "uses": 1, "effects": [{"effect": "gold", "amount": 25}]}
    doctrine = {
        "id": "bounty",
        "kind": "doctrine",
        "components": {"Doctrine": {}, "Abilities": {"list": [bounty]}},
    }
    world = arena(doctrine, doctrines=[["bounty"], []], gold=[0, 0])
    for row in (4, 5):
        world.spawn("soldier", 0, (5, row))
        world.spawn("soldier", 1, (7, row), hp=1)
        world.play(Attack((5, row), (7, row)))
    assert (world.gold(0), world.gold(1)) == (25, 0)


def test_terrain_lends_its_abilities_to_whoever_crosses_or_stands_on_it():
    barbs = [
        {"when": "entered", "effects": [hurt(7, on="self", pierces=True)]},
        {"effects": [bonus("range", 2)]},
    ]
    patch = {"id": "stone", "components": {"Abilities": {"list": barbs}}}
    world = arena(patch, terrain={(6, 5): "=", (7, 5): "="}, phase="move")
    world.spawn("soldier", 0, A)
    world.play(Move(A, B))
    assert (hp(world, B), unit_state(world, B)["range"]) == (86, 6)


def test_a_trait_gives_its_abilities_and_a_shared_one_counts_once():
    shared = {"id": "tough", "kind": "ability", "components": {"Ability": {"effects": [bonus("armour", 5)]}}}
    trait = {
        "id": "elite",
        "kind": "trait",
        "components": {"Trait": {"bonuses": []}, "Abilities": {"list": ["tough"]}},
    }
    elite = {"Traits": {"ids": ["elite"]}}
    world = arena(shared, trait, soldier("one", **elite), soldier("two", "tough", **elite))
    world.spawn("one", 0, A)
    world.spawn("two", 0, B)
    assert [unit["armour"] for unit in world.state()["units"]] == [5, 5]


def test_an_hq_can_shrug_off_distant_fire():
    far = {"if": [{"number": "distance", "at_least": 3}], "effects": [bonus("damage_taken", percent=-80)]}
    world = arena({"id": "frontline_hq", "components": {"Abilities": {"list": [far]}}})
    losses = []
    for tile in ((18, 5), (17, 5)):
        world.spawn("soldier", 0, tile)
        before = hp(world, (20, 5))
        world.play(Attack(tile, (20, 5)))
        losses.append(before - hp(world, (20, 5)))
    assert losses == [75, 15]


def test_an_immunity_keeps_off_effects_auras_and_clouds_by_name():
    dread = {"size": 3, "effects": [bonus("damage", -10, on="enemy")]}
    shove = {"when": "fired", "at": "other", "effects": [{"effect": "push"}]}
    steady = {"effects": [{"effect": "immunity", "to": ["push", "bonus", "fire"]}]}
    world = arena(soldier("bully", dread, shove), soldier("rock", steady))
    world.spawn("bully", 0, A)
    rock = world.spawn("rock", 1, B)
    world.spawn("soldier", 1, (7, 6))
    world.play(Attack(A, B))
    assert [unit_state(world, tile)["damage"] for tile in (B, (7, 6))] == [30, 20]
    world.run(ConditionSystem, FormCloud("fire", 0, B, 3))
    next_round(world)
    assert (world.get(rock, Position).tile, hp(world, B)) == (B, 70)


def test_a_stun_wears_off_or_is_cleansed():
    stun = skill("stun", "enemy", {"effect": "forbid", "actions": ["move", "dig"], "on": "enemy", "turns": 2})
    cure = skill("cure", "self", {"effect": "cleanse"}, free=True)
    world = arena(stun, cure, soldier("it", skills=["stun", "cure"]), ruleset="classic")
    world.spawn("it", 0, A)
    world.spawn("it", 1, B)
    world.play(UseExtraSkill(A, B, "stun"))
    world.set_turn("move", player=1)
    assert [refusal(world, order) for order in (Move(B, (8, 5)), Dig(B))] == [
        "It cannot move just now",
        "It cannot dig just now",
    ]
    assert {command.do for command in Match.from_view(world.view).legal_commands()} == {
        "extra_skill",
        "next_phase",
        "end_turn",
    }
    world.play(UseExtraSkill(B, B, "cure"))
    assert "Turns to wait: 1" in refusal(world, UseExtraSkill(B, B, "cure"))
    world.play(Move(B, (8, 5)))


def test_losing_the_last_unit_to_the_other_side_loses_a_match_of_armies():
    turncoat = {"when": "fired", "at": "other", "effects": [{"effect": "convert"}]}
    rules = {"id": "own", "extends": "frontline", "victory": ["destroy_army"]}
    world = arena(rules, soldier("it", turncoat), ruleset="own")
    world.spawn("it", 0, A)
    last = world.spawn("soldier", 1, B)
    world.play(Attack(A, B))
    assert (world.get(last, Owner).player, world.state()["winner"]) == (0, 0)


def test_passengers_are_lost_with_a_carrier_that_does_not_unload():
    board = skill("board", "self", {"effect": "load"}, size=1)
    world = arena(board, soldier("cart", skills=["board"]))
    world.spawn("cart", 0, A, hp=1)
    rider = world.spawn("soldier", 0, (4, 5))
    world.spawn("soldier", 1, B)
    world.play(UseExtraSkill(A, A, "board"))
    world.set_turn(player=1)
    world.play(Attack(B, A))
    assert not world.exists(rider)


def test_a_test_can_set_abilities_on_an_entity_and_run_single_systems():
    world = arena()
    unit = world.spawn("soldier", 0, A)
    world.set(unit, Abilities((Ability((Mend("heal", share=50, on="self"),), "took_damage"),)))
    world.run([CombatSystem, AbilitySystem, ConditionSystem], Damage(unit, 40))
    assert hp(world, A) == 80


def test_a_rulesets_round_is_the_same_for_every_side_and_nobodys_doing():
    effects = [hurt(10, on="all"), {"effect": "gold", "amount": 1000}, {"effect": "heal", "amount": 1}]
    storm = {"when": "round_began", "shape": "board", "uses": 1, "effects": effects}
    rules = {"id": "own", "extends": "frontline", "income": None, "abilities": {"list": [storm]}}
    world = arena(rules, ruleset="own", gold=[0, 0], hq=[500, 500])
    for player, x in enumerate((5, 9)):
        world.spawn("soldier", player, (x, 5), hp=50)
        world.spawn("soldier", player, (x, 6), hp=5)
    for _ in range(2):
        next_round(world)
    state = world.state()
    assert [(one["hq"], one["gold"], one["score"]) for one in state["players"]] == [(490, 1000, 0)] * 2
    assert [unit["hp"] for unit in state["units"]] == [41, 41]


def test_a_power_deals_to_an_hq_what_it_says():
    rules = {"id": "own", "extends": "frontline", "abilities": {"skills": ["raid"]}}
    world = arena(rules, skill("raid", "enemy", hurt(40)), ruleset="own", hq=[500, 500])
    world.play({"do": "power", "at": [0, 5], "skill": "raid", "target": [20, 5]})
    assert hp(world, (20, 5)) == 460


def test_passengers_keep_their_slots_and_get_off_a_full_field():
    ride = skill("ride", "self", {"effect": "unload"}, {"effect": "load"}, size=1, free=True)
    world = arena(ride, soldier("cart", skills=["ride"]), phase="move")
    world.spawn("cart", 0, A)
    for tile in ((4, 5), (9, 1), (9, 2), (9, 3), (1, 4)):
        world.spawn("soldier", 0, tile)
    world.play(UseExtraSkill(A, A, "ride"))
    assert "slot" in refusal(world, Move((1, 4), (2, 4)))
    next_round(world)
    world.play(UseExtraSkill(A, A, "ride"))
    assert len(world.view.units) == 6


@pytest.mark.parametrize(("limit", "second_end"), [({}, 7), ({"uses": 1}, 9), ({"cooldown": 2}, 9)])
def test_stopping_a_walk_is_a_use_even_with_no_effects(limit, second_end):
    halt = {"when": "entered", "whose": "enemy", "within": 1, "stops": True, "effects": [], **limit}
    world = arena(soldier("picket", halt), phase="move")
    world.spawn("picket", 1, (7, 5))
    above, below = (world.spawn("soldier", 0, (6, y)) for y in (4, 6))
    world.play(Move((6, 4), (9, 4)))
    world.play(Move((6, 6), (9, 6)))
    assert (world.get(above, Position).x, world.get(below, Position).x) == (7, second_end)
