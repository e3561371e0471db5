"""Abilities that feed each other come to an end, and nothing grows without bound."""

from components import AbilityUsed, Attack, ChainCut, Damaged, EndTurn, UseExtraSkill
from systems.abilities.standing import MOST_LOOKS
from systems.abilities.system import MOST_WAVES
from systems.conditions.system import MOST_CLOUDS
from systems.effects.queries import MOST_TILES
from systems.effects.steps import MOST_STEPS
from systems.queries.slots import MOST_UNITS
from tests.abilities.arena import arena, bonus, counter, hurt, next_round, skill, soldier, unit_state
from tests.frontline import field

HUGE = field({}) | {"rows": ["bb" + "." * 60 + "rr"] * 64, "sides": [{"hq": [0, 5]}, {"hq": [62, 5]}]}
ROOMY = {"id": "roomy", "extends": "frontline", "reserve": None, "economy": {"max_units": 1_000_000}}


def count(events, kind):
    return sum(isinstance(event, kind) for event in events)


def test_two_that_answer_each_other_stop_after_the_last_wave():
    answer = {"when": "took_damage", "at": "other", "effects": [hurt(1)]}
    world = arena(soldier("it", answer))
    world.spawn("it", 0, (5, 5))
    world.spawn("it", 1, (6, 5))
    events = world.play(Attack((5, 5), (6, 5)))
    assert (count(events, AbilityUsed), events[-1]) == (MOST_WAVES, ChainCut())
    assert count(world.play(EndTurn()), AbilityUsed) == 0


def test_a_chain_that_doubles_stops_at_a_whole_wave():
    echo = {"when": "took_damage", "shape": "board", "effects": [hurt(1, on="all")]}
    world = arena(ROOMY, soldier("it", echo, Health={"max": 100_000}), ruleset="roomy")
    for row in range(6):
        world.spawn("it", row % 2, (5, row))
    events = world.play(Attack((5, 0), (5, 1)))
    assert count(events, ChainCut) == 1 and 6 < count(events, Damaged) <= MOST_STEPS
    assert len({unit["hp"] for unit in world.state()["units"] if unit["at"] != [5, 1]}) == 1


def test_units_that_breed_fill_no_more_than_the_limit():
    brood = skill("brood", "self", {"effect": "spawn", "unit": "soldier"}, shape="board")
    world = arena(ROOMY, brood, soldier("it", skills=["brood"]), ruleset="roomy", map=HUGE)
    world.spawn("it", 0, (30, 30))
    world.play(UseExtraSkill((30, 30), (30, 30), "brood"))
    assert len(world.view.units) == MOST_UNITS


def test_an_effect_on_the_whole_board_changes_the_nearest_tiles_and_clouds_have_a_limit():
    fog = skill("fog", "self", {"effect": "cloud", "cloud": "smoke_cloud"}, shape="board")
    world = arena(fog, soldier("it", skills=["fog"]), map=HUGE)
    for tile in ((30, 30), (60, 60)):
        world.spawn("it", 0, tile)
        world.play(UseExtraSkill(tile, tile, "fog"))
    assert len(world.view.clouds) == MOST_TILES == MOST_CLOUDS
    assert max(abs(x - 30) + abs(y - 30) for x, y in (cloud.tile for cloud in world.view.clouds)) == 17


def test_numbers_that_multiply_themselves_stay_within_their_bounds():
    grow = {"effect": "counter", "counter": "heap", "add": 1_000_000, "times": {"counter": "heap"}}
    strong = bonus("damage", 10_000, 1000, times={"counter": "heap"})
    world = arena(
        counter("heap", start=1),
        soldier("it", {"when": "turn_ended", "effects": [grow]}, {"effects": [strong]}),
    )
    world.spawn("it", 0, (5, 5))
    for _ in range(3):
        next_round(world)
    unit = unit_state(world, (5, 5))
    assert (unit["counters"], unit["damage"]) == ({"heap": 1_000_000}, 10_030 * 11)


def test_a_skill_leaves_out_the_effects_that_would_take_it_past_the_limit():
    paving = ({"effect": "terrain", "terrain": terrain} for terrain in ("clay", "stone"))
    world = arena(skill("pave", "self", *paving, size=16), soldier("it", skills=["pave"]), map=HUGE)
    world.spawn("it", 0, (30, 30))
    events = world.play(UseExtraSkill((30, 30), (30, 30), "pave"))
    assert (count(events, ChainCut), world.view.board.terrain[30][31]) == (1, "clay")


def test_auras_past_the_limit_do_nothing_and_the_first_still_hold():
    crowded = {"if": [{"units": "all", "of": "target"}] * 8}
    auras = [{"shape": "board", "effects": [bonus("armour", 1, on="all", **crowded)]}] * 32
    world = arena(ROOMY, soldier("it", *auras), ruleset="roomy")
    for row in range(10):
        world.spawn("it" if row == 0 else "soldier", 0, (5, row))
    assert {unit["armour"] for unit in world.state()["units"]} == {MOST_LOOKS // (1 + 18 + 8 * 10 * 10)}


def test_reinforcements_that_bring_more_stop_at_the_limit_too():
    more = {"effect": "reinforce", "units": [{"prefab": "it", "at": [9, 5]}] * 20}
    board = field({}) | {"rows": ["bb" + "." * 18 + "rr"] * 25}
    calls = {"when": "deployed", "effects": [more]}, {"when": "turn_ended", "uses": 1, "effects": [more]}
    world = arena(ROOMY, soldier("it", *calls), ruleset="roomy", map=board)
    world.spawn("it", 0, (9, 5))
    world.play(EndTurn())
    assert len(world.view.units) == MOST_UNITS
