import pytest

from components import (
    ActionPoints,
    BeginTurn,
    CloseTurn,
    Defeat,
    EndTurn,
    MatchEnded,
    NextPhase,
    PayIncome,
    PhaseBegan,
    Resign,
    Restock,
    Turn,
    TurnBegan,
)
from systems import PhaseSystem
from trench_ecs import IllegalCommand
from trench_ecs.testing import Sandbox


def test_blue_moves_first_and_begins_by_buying(world):
    assert world.view.turn == Turn(round=1, player=0, phase="buy")


def test_a_turn_goes_buy_move_attack(world):
    assert world.run(PhaseSystem, NextPhase()).events == [PhaseBegan(0, "move")]
    assert world.run(PhaseSystem, NextPhase()).events == [PhaseBegan(0, "attack")]
    assert world.view.turn == Turn(1, 0, "attack")


def test_next_phase_from_attack_ends_the_turn(world):
    world.set_turn("attack")
    world.run(PhaseSystem, NextPhase())
    assert world.view.turn == Turn(1, 1, "buy")


@pytest.mark.parametrize("phase", ["buy", "move", "attack"])
def test_end_turn_skips_the_rest(world, phase):
    world.set_turn(phase)
    result = world.run(PhaseSystem, EndTurn())
    assert result.events == [TurnBegan(player=1, round=1), PhaseBegan(1, "buy")]
    assert result.steps == [CloseTurn(0, ends_round=False), PayIncome(1), Restock(1)]


def test_a_round_is_one_turn_of_each_player(world):
    world.set_turn(player=1)
    result = world.run(PhaseSystem, EndTurn())
    assert world.view.turn == Turn(2, 0, "buy")
    assert CloseTurn(1, ends_round=True) in result.steps


def test_action_points_are_refilled_at_the_start_of_their_owners_turn(world):
    blue = world.spawn("gunner", player=0, at=(5, 4), ap=0)
    red = world.spawn("gunner", player=1, at=(9, 4))
    world.set(red, ActionPoints(max=2, left=0, acted_in="attack"))
    world.run(PhaseSystem, BeginTurn(player=1, round=1))
    assert world.get(red, ActionPoints) == ActionPoints(max=2, left=2, acted_in=None)
    assert world.get(blue, ActionPoints).left == 0


def test_the_rules_never_advance_by_themselves(world):
    world.spawn("gunner", player=0, at=(5, 4))
    world.set_turn("move")
    world.play({"do": "move", "unit": [5, 4], "to": [12, 4]})
    assert world.view.turn == Turn(1, 0, "move")


def test_a_defeat_makes_the_other_player_the_winner(world):
    assert world.run(PhaseSystem, Defeat(player=1)).events == [MatchEnded(winner=0)]
    assert (world.state()["over"], world.state()["winner"]) == (True, 0)


def test_whoever_resigns_loses_and_then_nothing_is_allowed(world):
    assert world.run(PhaseSystem, Resign()).events == [MatchEnded(winner=1)]
    with pytest.raises(IllegalCommand, match="the match is over"):
        world.play(EndTurn())


def test_the_phases_are_the_rulesets():
    world = Sandbox(prefabs=[{"kind": "ruleset", "id": "classic", "phases": ["attack", "move"]}])
    assert world.view.turn.phase == "attack"
    world.run(PhaseSystem, NextPhase())
    assert world.view.turn.phase == "move"
