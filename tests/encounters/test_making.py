"""What a seed makes of an encounter, and how its battle ends."""

from collections import Counter

import pytest

from components import Attack, EndTurn, Health, Move
from components.encounters import Encounter, EncounterRules
from components.veterans import Carries, Soldier
from systems.counters.meanings import charges
from systems.missions.queries import operation_of
from systems.queries.board import distance
from systems.queries.lasting import is_forbidden
from tests.encounters.making import CATALOG, ENCOUNTERS, company, mission, staged
from trench_ecs.encounters import bounty_earned, look_of, outline_of
from trench_ecs.encounters.checking import encounter_faults
from trench_ecs.encounters.mustering import muster, price_of
from trench_ecs.match import start_mission

RULES = CATALOG.get(EncounterRules, "march_battles")


def test_each_aim_has_four_encounters_and_there_are_three_finals():
    assert Counter("final" if one.final else one.aim for one in ENCOUNTERS) == {
        **dict.fromkeys(("hold", "raid", "escort", "break_out"), 4),
        "final": 3,
    }


@pytest.mark.parametrize("encounter", ENCOUNTERS, ids=lambda one: one.id)
def test_a_shipped_encounter_is_sound_and_has_room_for_eight_near_the_enemy(encounter):
    assert encounter_faults(encounter, CATALOG) == []
    for seed in (1, 2, 3):
        made = mission(encounter.id, seed, 400 * seed, "commander_falkrath", hard=True)
        tiles = [tuple(unit["at"]) for unit in made.scenario["units"]]
        tiles += [*made.veterans, *(unit.at for wave in made.waves for unit in wave.units)]
        foes = [unit["at"] for unit in made.scenario["units"] if unit["player"] == 1]
        assert len(set(tiles)) == len(tiles)
        assert len(made.veterans) == 8
        assert min(distance(ours, theirs) for ours in made.veterans[:5] for theirs in foes) <= 9
    assert len(start_mission(made, CATALOG, company(*["tank"] * 8)).snapshot.army(0)) >= 9


def test_a_seed_gives_one_battle_and_seeds_differ_in_enemy_country_and_side():
    assert mission("battle_crossings", 7) == mission("battle_crossings", 7)
    encounter, made = (
        CATALOG.get(Encounter, "battle_crossings"),
        [mission("battle_crossings", n) for n in range(24)],
    )
    assert {outline_of(encounter, CATALOG, seed).force.id for seed in range(24)} == set(encounter.forces)
    assert {look_of(one).landscape for one in made} == {look.landscape for look in encounter.looks}
    assert {tuple(one.scenario["map"]["rows"]) for one in made} == {encounter.rows, encounter.rows[::-1]}


@pytest.mark.parametrize("strength", [300, 600, 1000])
def test_the_enemy_costs_about_its_strength(strength):
    encounter, catalog = CATALOG.get(Encounter, "battle_ridge"), CATALOG.under("breakthrough")
    for seed in range(12):
        force = outline_of(encounter, catalog, seed).force
        armies = muster(encounter.squads, force, strength, RULES, catalog, seed)
        due = strength * force.strength * sum(squad.share for squad in encounter.squads) // 10_000
        assert abs(sum(price_of(one, RULES, catalog) for army in armies for one in army) - due) <= 60


def test_a_hard_battle_adds_the_outlines_elite_with_its_kit():
    elite = outline_of(CATALOG.get(Encounter, "battle_ridge"), CATALOG, 3).elite
    plain, hard = (start_mission(mission("battle_ridge", 3, hard=h), CATALOG).snapshot for h in (False, True))
    [named] = [unit for unit in hard.army(1) if Soldier in unit]
    assert (named[Soldier].name, named[Carries].ids) == (elite.name, elite.carries)
    assert len(hard.army(1)) == len(plain.army(1)) + 1


def test_what_the_company_guards_gains_stars_as_the_enemy_grows():
    made = (mission("battle_hospital", 0, strength).scenario["units"] for strength in (499, 500, 850))
    assert [(units[0]["stars"], units[1]["stars"]) for units in made] == [(1, 1), (2, 1), (3, 1)]


def test_a_weak_force_still_has_its_core_unit():
    for seed in range(8):
        core = outline_of(CATALOG.get(Encounter, "battle_ridge"), CATALOG, seed).force.core
        assert core in [unit["prefab"] for unit in mission("battle_ridge", seed, 100).scenario["units"]]


def test_reinforcements_cannot_attack_until_their_next_turn():
    match = staged("battle_ridge", [("tank", 0, (12, 2)), ("scout", 1, (1, 8))])
    for _ in range(3):
        match.apply(EndTurn())
    [new] = [unit for unit in match.snapshot.army(1) if unit.tile != (1, 8)]
    assert is_forbidden(match.snapshot, new, "attack")
    match.apply(EndTurn())
    assert not is_forbidden(match.snapshot, match.snapshot.entities[new.uid], "attack")


@pytest.mark.parametrize(("round", "is_over"), [(2, False), (5, True)])
def test_the_last_kill_wins_only_once_no_reinforcements_are_due(round, is_over):
    match = staged("battle_wire", [("tank", 0, (5, 4)), ("scout", 1, (6, 4), 1)], round=round)
    match.apply(Attack((5, 4), (6, 4)))
    assert (match.snapshot.outcome is not None) == is_over


def test_the_enemy_is_never_led_by_the_players_commander():
    for seed in range(8):
        usual = mission("battle_ridge", seed, commander=None).scenario["commanders"][1]
        assert mission("battle_ridge", seed, commander=usual).scenario["commanders"][1] != usual


def test_command_grows_by_turns_and_kills_and_a_tent_cannot_be_hit():
    units = [("rifleman", 0, (12, 1)), ("scout", 1, (11, 1), 1), ("scout", 1, (12, 7))]
    match = staged("battle_ridge", units)
    assert match.why_not(Attack((12, 1), (13, 0)))
    for command in (Attack((12, 1), (11, 1)), EndTurn(), EndTurn()):
        match.apply(command)
    assert charges(match.snapshot, 0)[0].held == 35


def test_baggage_is_lost_with_its_last_guard_and_that_earns_the_side_goal():
    stores = [("march_gun", 1, (11, 7), 1), ("march_chest", 1, (13, 7))]
    match = staged("battle_battery", [("rifleman", 0, (11, 6)), *stores])
    match.apply(Attack((11, 6), (11, 7)))
    assert match.snapshot.outcome.winner == 0
    assert bounty_earned(CATALOG.get(Encounter, "battle_battery"), match.snapshot) == 50


def test_a_small_company_breaks_out_when_all_of_it_is_at_the_exit():
    match = staged("battle_pocket", [("scout", 0, (12, 3)), ("scout", 0, (12, 4)), ("scout", 1, (1, 4))])
    match.apply(Move((12, 3), (13, 3)))
    assert match.snapshot.outcome is None
    match.apply(Move((12, 4), (13, 4)))
    assert match.snapshot.outcome.winner == 0


def test_the_marshal_is_safe_until_both_gates_fall_and_is_then_the_goal():
    units = [("tank", 0, (12, 4)), ("scout", 0, (8, 7)), ("march_marshal", 1, (13, 4))]
    match = staged("battle_citadel", units, flags=[0, 1])
    match.apply(Attack((12, 4), (13, 4)))
    health = match.snapshot.occupants[13, 4][Health]
    assert health.max - health.current <= 1
    match.apply(EndTurn())
    assert [goal.prefab for goal in operation_of(match.snapshot).goals] == ["march_marshal"]
    assert match.why_not(Move((13, 4), (13, 5))) is None


def test_the_pier_counts_only_once_the_boat_has_come():
    units = [("scout", 0, (2, 3)), ("march_leviathan", 1, (13, 3))]
    match = staged("battle_last_boat", units, round=3)
    for command in (Move((2, 3), (1, 3)), EndTurn()):
        match.apply(command)
    assert match.snapshot.outcome is None
    match.apply(EndTurn())
    assert match.snapshot.outcome.winner == 0
