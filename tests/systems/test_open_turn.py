"""One open turn in place of phases."""

import pytest

from components import Attack, Buy, Dig, EndTurn, Merge, Move, NextPhase, Reroll, Sell, UseSkill
from systems.queries.options import idle_units, legal_commands
from systems.queries.refusals import why_not
from tests.content.making import reported, write
from tests.frontline import unit
from trench_ecs.folders import DATA
from trench_ecs.testing import Sandbox

MOD = DATA / "examples" / "open_turn"
HERE, THERE, ENEMY = (6, 4), (7, 4), (8, 4)


def duel(*others, prefab="rifleman", **scenario):
    units = [unit(prefab, 0, HERE, morale=100), unit("gunner", 1, ENEMY), *others]
    return Sandbox([MOD], ruleset="open_frontline", map="open", units=units, **scenario)


def open_to(world):
    return {command.do for command in legal_commands(world.view) if getattr(command, "unit", None)} - {"sell"}


@pytest.mark.parametrize(
    "orders", [[Move(HERE, THERE), Attack(THERE, ENEMY)], [Attack(HERE, ENEMY), Move(HERE, THERE)]]
)
def test_a_unit_has_one_move_and_one_attack_in_either_order(orders):
    world = duel()
    world.play(orders[0])
    assert orders[0].do not in open_to(world) and orders[1].do in open_to(world)
    world.play(orders[1])
    assert not open_to(world) and not idle_units(world.view)
    world.play(EndTurn())
    world.play(EndTurn())
    assert {"move", "attack"} <= open_to(world)


def test_a_skill_takes_the_attack_and_leaves_the_move():
    world = duel(prefab="sniper")
    world.play(UseSkill(HERE, ENEMY))
    assert why_not(world.view, Attack(HERE, ENEMY)).key == "refusal.used_attack"
    assert "move" in open_to(world)


def test_digging_takes_the_move_or_else_the_attack():
    world = duel()
    world.play(Dig(HERE))
    assert why_not(world.view, Move(HERE, THERE)).key == "refusal.used_move"
    world = duel()
    world.play(Move(HERE, THERE))
    world.play(Dig(THERE))
    assert why_not(world.view, Attack(THERE, ENEMY)).key == "refusal.used_attack"


def test_the_shop_and_the_reserve_stay_open_and_a_merge_gives_no_new_action():
    world = duel(unit("rifleman", 0, (1, 3)), unit("rifleman", 0, (1, 2)), gold=[999, 0])
    world.play(Attack(HERE, ENEMY))
    assert Merge((1, 3), HERE) in legal_commands(world.view)
    world.play(Merge((1, 3), HERE))
    assert why_not(world.view, Attack(HERE, ENEMY)).key == "refusal.used_attack"
    for command in (Reroll(), Buy(0), Sell(HERE)):
        world.play(command)
    assert len(world.view.army(0)) == 1


def test_the_next_phase_is_the_next_turn():
    world = duel()
    world.play(NextPhase())
    assert (world.state()["player"], world.state()["phase"]) == (1, "open")


def test_a_unit_in_a_trench_is_idle_only_while_it_has_a_shot():
    world = duel(trenches=[HERE])
    assert [one.tile for one in idle_units(world.view)] == [HERE]
    world.play(Attack(HERE, ENEMY))
    assert "move" in open_to(world) and not idle_units(world.view)


def test_an_open_turn_beside_another_phase_is_an_error(tmp_path):
    mod = write(tmp_path, {"a.json": {"id": "mixed", "extends": "classic", "phases": ["buy", "open"]}})
    [line] = reported(mod)
    assert "an open turn has no other phases" in line and "warning" not in line


def test_no_section_is_said_to_do_nothing_in_an_open_turn(tmp_path):
    sections = {"shop": {"offers": 4}, "sprint": {"tiles": 1}, "morale": {"max": 100}, "merge": {"size": 2}}
    rules = {"id": "free", "extends": "frontline", "phases": ["open"], **sections}
    assert reported(write(tmp_path, {"a.json": rules})) == []
