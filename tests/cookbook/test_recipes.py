"""Each mod of the cookbook does what it says."""

import pytest

from components import (
    Attack,
    Damaged,
    EndTurn,
    Health,
    Identity,
    Morale,
    Move,
    Owner,
    Position,
    Rank,
    UseExtraSkill,
    UsePower,
    UseSkill,
)
from systems import AbilitySystem, CombatSystem, ConditionSystem
from systems.queries.fog import view_for
from tests.abilities.arena import COOKBOOK, next_round, recipe, unit_state
from tests.frontline import hp, refusal
from trench_ecs import Match


def test_a_lorry_takes_two_soldiers_to_the_front():
    world = recipe("transport", phase="move")
    world.spawn("troop_truck", 0, (5, 5))
    riders = [world.spawn("soldier", 0, at, hp=60) for at in ((4, 5), (5, 4))]
    world.spawn("tank", 0, (5, 6))
    world.play(UseExtraSkill((5, 5), (5, 5), "pick_up"))
    assert [unit.prefab for unit in world.view.units] == ["troop_truck", "tank"]
    world.play(Move((5, 5), (9, 5)))
    assert unit_state(world, (9, 5))["passengers"] == ["soldier", "soldier"]
    world.play(UseExtraSkill((9, 5), (10, 5), "drop_off"))
    assert [world.get(rider, Position).tile for rider in riders] == [(10, 5), (10, 6)]
    assert hp(world, (10, 5)) == 60


def test_passengers_bail_out_of_a_lorry_that_is_destroyed():
    world = recipe("transport")
    world.spawn("troop_truck", 0, (5, 5), hp=1)
    rider = world.spawn("soldier", 0, (4, 5))
    world.spawn("soldier", 1, (8, 5))
    world.play(UseExtraSkill((5, 5), (5, 5), "pick_up"))
    world.set_turn(player=1)
    world.play(Attack((8, 5), (5, 5)))
    assert world.get(rider, Position).tile == (5, 5)


@pytest.mark.parametrize(("attacker", "at", "left"), [("soldier", (6, 5), 85), ("sniper", (5, 5), None)])
def test_a_duellist_fires_back_at_those_in_range(attacker, at, left):
    world = recipe("counter_attack")
    unit = world.spawn(attacker, 0, at)
    world.spawn("duellist", 1, (10, 5))
    world.run([CombatSystem, AbilitySystem], Attack(at, (10, 5)))
    assert world.get(unit, Health).current == (left or world.get(unit, Health).max)


def test_a_gun_runs_dry_until_a_carrier_comes():
    world = recipe("ammunition")
    world.spawn("trench_gun", 0, (5, 5))
    for left in (2, 1, 0):
        world.spawn("soldier", 1, (8, 5), hp=1)
        world.play(Attack((5, 5), (8, 5)))
        assert unit_state(world, (5, 5))["counters"] == {"ammo": left}
        next_round(world)
    world.spawn("soldier", 1, (8, 5))
    assert refusal(world, Attack((5, 5), (8, 5))) == "Trench Gun cannot attack just now"
    world.spawn("carrier", 0, (4, 5))
    next_round(world)
    assert unit_state(world, (5, 5))["counters"] == {"ammo": 3}
    assert Attack((5, 5), (8, 5)) in Match.from_view(world.view).legal_commands()


@pytest.mark.parametrize(("player", "gun", "drift"), [(0, (5, 5), 1), (1, (15, 5), -1)])
def test_gas_drifts_away_from_its_owner_and_hurts(player, gun, drift):
    world = recipe("drifting_gas", player=player)
    world.spawn("gas_mortar", player, gun, morale=100)
    victim = world.spawn("soldier", 1 - player, (10 + 2 * drift, 5))
    world.play(UseSkill(gun, (10, 5)))
    before = {cloud.tile for cloud in world.view.clouds}
    next_round(world)
    assert {cloud.tile for cloud in world.view.clouds} == {(x + drift, y) for x, y in before}
    assert (len(before), world.get(victim, Health).current) == (5, 100)
    next_round(world)
    assert world.get(victim, Health).current == 75


def test_a_mine_is_unseen_and_stops_the_enemy_who_crosses_it():
    world = recipe("hidden_mine")
    world.spawn("minelayer", 0, (5, 5))
    friend, enemy = world.spawn("soldier", 0, (7, 4)), world.spawn("soldier", 1, (9, 5))
    world.play(UseExtraSkill((5, 5), (7, 5), "lay_mine"))
    assert [len(view_for(world.view, player).clouds) for player in (0, 1)] == [1, 0]
    world.set_turn("move")
    next_round(world, "move")
    world.play(Move((7, 4), (7, 7)))
    world.set_turn(player=1)
    world.play(Move((9, 5), (6, 5)))
    assert (world.get(enemy, Position).tile, hp(world, (7, 5))) == ((7, 5), 40)
    assert (world.get(friend, Health).current, world.view.clouds) == (100, [])


def test_a_marauder_heals_by_half_of_the_hp_that_he_really_takes():
    world = recipe("life_steal")
    unit = world.spawn("marauder", 0, (5, 5), hp=10, level=3)
    world.spawn("soldier", 1, (6, 5), hp=12)
    world.run([CombatSystem, AbilitySystem, ConditionSystem], Attack((5, 5), (6, 5)))
    assert world.get(unit, Health).current == 16


def test_powder_monkeys_blow_up_one_after_another():
    world = recipe("explode_on_death")
    world.spawn("soldier", 0, (7, 5))
    world.spawn("powder_monkey", 1, (8, 5), hp=5)
    world.spawn("powder_monkey", 1, (9, 5))
    world.spawn("soldier", 1, (10, 5))
    world.spawn("soldier", 1, (11, 5))
    world.run([CombatSystem, AbilitySystem], Attack((7, 5), (8, 5)))
    assert [(unit.tile[0], unit[Health].current) for unit in world.view.units] == [
        (7, 60),
        (10, 50),
        (11, 100),
    ]


def test_a_bugler_calls_up_three_militia_and_rests_between_them():
    world = recipe("summoning")
    world.spawn("bugler", 0, (5, 5))
    for tile in ((6, 5), (5, 6), (5, 4)):
        world.play(UseExtraSkill((5, 5), tile, "muster"))
        assert world.view.occupants[tile].prefab == "militia"
        next_round(world)
        assert "Muster" in refusal(world, UseExtraSkill((5, 5), (4, 5), "muster"))
        next_round(world)
    assert refusal(world, UseExtraSkill((5, 5), (4, 5), "muster")) == "Muster has no charges left"


@pytest.mark.parametrize(("target", "power"), [("tank", 75), ("soldier", 30)])
def test_a_tank_hunter_has_his_bonus_only_against_armour(target, power):
    world = recipe("class_bonus")
    world.spawn("tank_hunter", 0, (5, 5))
    world.spawn(target, 1, (8, 5))
    armour = unit_state(world, (8, 5))["armour"]
    events = world.run(CombatSystem, Attack((5, 5), (8, 5))).events
    assert [event.amount for event in events if isinstance(event, Damaged)] == [power - armour]


def test_a_depot_is_taken_pays_and_brings_up_the_reserve():
    world = recipe("building", terrain={(10, 5): "#"}, gold=[100, 100])
    world.spawn("soldier", 0, (10, 5))
    waiting = world.spawn("soldier", 0, (0, 4))
    income, power = world.state()["players"][0]["income"], UsePower((10, 5), "bring_up", (0, 4))
    assert refusal(world, power) == "You have no such power there"
    world.play(EndTurn())
    assert world.state()["buildings"] == [{"prefab": "ruins", "at": [10, 5], "player": 0}]
    assert world.state()["players"][0]["income"] == income + 5
    world.play(EndTurn())
    gold = world.gold(0)
    world.play(power)
    assert (world.get(waiting, Position).tile, world.gold(0)) == ((9, 5), gold - 20)


def test_night_and_rain_come_round():
    world = recipe("weather", ruleset="all_weathers", terrain={(6, 6): "="})
    world.spawn("soldier", 0, (5, 5))
    world.spawn("soldier", 1, (6, 6))
    seen = []
    for _ in range(5):
        in_mud, on_stone = unit_state(world, (5, 5)), unit_state(world, (6, 6))
        seen.append((in_mud["range"], in_mud["movement"], on_stone["movement"]))
        next_round(world)
    assert seen == [(4, 3, 3), (4, 3, 3), (4, 2, 3), (3, 3, 3), (4, 3, 3)]


def test_each_faction_buys_from_its_own_roster():
    match = Match.new("two_armies", mods=[COOKBOOK / "factions"], commanders=["ironsides", "guards"])
    for commander, roster in (
        ("ironsides", {"raider", "scout", "sapper", "armoured_car", "tank"}),
        ("guards", {"rifleman", "machine_gunner", "medic", "sniper", "mortar"}),
    ):
        player = match.state()["players"][match.state()["player"]]
        assert player["commander"] == commander and {*player["offers"]} <= roster
        match.apply(EndTurn())


def test_a_power_charges_by_losses_and_lifts_the_whole_army():
    world = recipe(
        "commander_power", ruleset="high_command", commanders=["firebrand", "commander_ashby"], player=1
    )
    world.spawn("soldier", 0, (5, 5), hp=50)
    for row in range(7):
        world.spawn("soldier", 0, (9, row), hp=30)
        world.spawn("soldier", 1, (10, row))
    power = UsePower((0, 5), "over_the_top", (0, 5))
    for row in range(6):
        world.play(Attack((10, row), (9, row)))
    world.set_turn(player=0)
    assert refusal(world, power) == "Over the Top takes 200 Fury, and there is only 180"
    world.set_turn(player=1)
    world.play(Attack((10, 6), (9, 6)))
    world.set_turn(player=0)
    world.play(power)
    unit = unit_state(world, (5, 5))
    assert (unit["damage"], unit["movement"], unit["hp"]) == (42, 4, 70)
    assert world.state()["players"][0]["counters"] == {"fury": 0}


def test_a_prowler_is_seen_from_close_by_and_after_he_fires():
    world = recipe("stealth")
    world.spawn("prowler", 0, (5, 5))
    world.spawn("soldier", 1, (8, 5))

    def is_seen():
        return (5, 5) in view_for(world.view, 1).occupants

    assert not is_seen()
    world.play(Attack((5, 5), (8, 5)))
    assert is_seen()
    next_round(world, "move")
    assert not is_seen()
    world.set_turn(player=1)
    world.play(Move((8, 5), (7, 5)))
    assert is_seen()


@pytest.mark.parametrize(("terrain", "tile", "left"), [({}, (8, 5), 70), ({(8, 5): "~"}, (7, 5), 55)])
def test_a_blunderbuss_drives_its_target_back_or_into_what_is_behind_it(terrain, tile, left):
    world = recipe("knock_back", terrain=terrain)
    world.spawn("blunderbuss", 0, (5, 5))
    world.spawn("soldier", 1, (7, 5))
    world.play(Attack((5, 5), (7, 5)))
    assert hp(world, tile) == left


def test_an_agitator_wins_over_the_wounded_alone():
    world = recipe("converting")
    world.spawn("agitator", 0, (5, 5), morale=60)
    world.spawn("soldier", 1, (6, 5), hp=51)
    convert = world.spawn("soldier", 1, (5, 6), hp=50)
    assert refusal(world, UseSkill((5, 5), (6, 5))) == "The conditions of Win Over do not hold"
    world.play(UseSkill((5, 5), (5, 6)))
    assert world.get(convert, Owner).player == 0
    assert "already" in refusal(world, Attack((5, 6), (6, 5)))
    next_round(world)
    world.play(Attack((5, 6), (6, 5)))
    assert hp(world, (6, 5)) < 51


def test_a_cadet_becomes_an_officer_at_level_three():
    world = recipe("evolving")
    unit = world.spawn("cadet", 0, (5, 5))
    for prefab in ("cadet", "officer"):
        world.spawn("soldier", 1, (6, 5), hp=1)
        world.play(Attack((5, 5), (6, 5)))
        assert world.get(unit, Identity).prefab == prefab
        next_round(world)
    assert (world.get(unit, Rank).level, world.get(unit, Morale).skill) == (3, "rally")
