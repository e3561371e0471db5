import subprocess
import sys

import esper
import pytest

from components import Attack, Buy, Consequence, Credit, Damage, EndTurn, Health, Purse, Tally, Weapon, record
from systems import CombatSystem, EconomySystem, MovementSystem, ScoreSystem
from systems.rules.agenda import RuleSystem, resolves
from trench_ecs import BadInput
from trench_ecs.testing import Sandbox


@record
class Poisoned:
    damage: int


@record
class Fester(Consequence):
    pass


class PoisonSystem(RuleSystem):
    @resolves(Fester)
    def fester(self, _):
        for unit, poisoned in esper.get_component(Poisoned):
            yield Damage(unit, poisoned.damage)


def test_a_new_system_runs_alone_or_with_others(world):
    unit = world.spawn("gunner", player=0, at=(5, 4))
    world.set(unit, Poisoned(7))
    assert world.run(PoisonSystem, Fester()).steps == [Damage(unit, 7)]
    assert world.get(unit, Health).current == 100
    world.run([PoisonSystem, CombatSystem], Fester())
    assert world.get(unit, Health).current == 93


def test_a_plain_processor_needs_no_step(world):
    class TaxSystem(esper.Processor):
        def process(self):
            for player, purse in esper.get_component(Purse):
                esper.add_component(player, Purse(purse.gold // 2))

    world.run(TaxSystem)
    assert world.gold(1) == 150


def test_only_the_named_systems_run(world):
    world.spawn("gunner", player=0, at=(17, 5))
    attack = {"do": "attack", "unit": [17, 5], "target": [20, 5]}
    assert world.run(CombatSystem, attack).steps == [Credit(0, score=50)]
    assert world.get(world.player(0), Tally).score == 0
    assert world.run([CombatSystem, ScoreSystem()], attack).steps == []
    assert world.get(world.player(0), Tally).score == 50


def test_prefabs_come_from_mods_or_inline_and_need_not_be_for_sale(tmp_path):
    (tmp_path / "sniper.json").write_text('{"extends": "gunner", "components": {"Weapon": {"damage": 80}}}')
    boss = {"id": "boss", "extends": "sniper", "components": {"Health": {"max": 500}, "Recruit": None}}
    world = Sandbox(mods=[tmp_path / "sniper.json"], prefabs=[boss])
    unit = world.spawn("boss", player=1, at=(9, 4), level=2)
    assert (world.get(unit, Health).max, world.get(unit, Weapon).damage) == (550, 88)


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda world: world.spawn("guner", 0, (6, 4)), 'did you mean "gunner"'),
        (lambda world: world.spawn("gunner", 0, (5, 4)), "already occupied by a unit"),
        (lambda world: world.spawn("gunner", 0, (50, 4)), "off the board"),
        (lambda world: world.spawn("gunner", 2, (6, 4)), "no player 2"),
        (lambda world: world.spawn("gunner", 0, (6, 4), health=5), "health"),
        (lambda world: world.spawn("gunner", 0, (1, 4), in_trench=True), "spawn zone"),
        (lambda world: world.get(world.at((5, 4)), Purse), "has no Purse; it has .*Health"),
        (lambda world: world.get(999, Health), "no entity 999"),
        (lambda world: world.set(world.at((5, 4)), Health), r"such as Health\(...\)"),
        (lambda world: world.set_turn("dig"), "phase"),
        (lambda world: world.hq(3), "no player 3"),
        (lambda world: world.run(CombatSystem, Attack((5, 4), (9, 4))), r"no unit or HQ at \(9, 4\)"),
        (lambda world: world.run(MovementSystem, EndTurn()), "not a step for MovementSystem"),
        (lambda world: world.run(MovementSystem), "needs a step"),
    ],
)
def test_misuse_says_what_is_wrong_and_changes_nothing(world, misuse, message):
    world.spawn("gunner", player=0, at=(5, 4))
    before = world.state()
    with pytest.raises(BadInput, match=message):
        misuse(world)
    assert world.state() == before


def test_a_system_that_trips_over_an_illegal_command_says_so(world):
    with pytest.raises(IndexError) as caught:
        world.run(EconomySystem, Buy(7))
    assert "there is no offer 7" in caught.value.__notes__[0]


def test_it_needs_neither_pytest_nor_a_window():
    code = "import sys, trench_ecs.testing as t; t.Sandbox(); print({'pytest', 'pyglet'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
