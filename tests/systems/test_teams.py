import pytest

from components import Attack, EndTurn, Outcome, Resign, Tally
from tests.frontline import battle, front, refusal, unit


def test_a_fallen_player_is_out_with_all_units_and_flags():
    units = unit("rifleman", 0, (20, 3)), unit("scout", 1, (10, 5))
    world = front(*units, map="three_ways", hq=[600, 30, 600], flags=[1, None, None], phase="attack")
    world.play(Attack((20, 3), (22, 3)))
    world.play(EndTurn())
    view = world.view
    assert (view.outcome, view.army(1), view.flags[0].owner, view.turn.player) == (None, [], None, 2)


def test_resigning_passes_the_turn_on_until_one_team_is_left():
    match = battle(map="four_corners", teams=[0, 1, 0, 1])
    states = [match.apply(Resign()) and match.state() for _ in range(3)]
    assert [(state["player"], state["over"]) for state in states] == [(1, False), (2, False), (2, True)]
    assert (states[-1]["winner"], states[-1]["winners"]) == (3, [1, 3])


def test_allies_cannot_be_attacked_and_take_no_flag_damage():
    units = unit("rifleman", 0, (7, 7)), unit("scout", 3, (8, 7))
    world = front(*units, map="two_fronts", flags=[1, None, None, None, None], phase="attack")
    assert refusal(world, Attack((7, 7), (8, 7))) == "that is your own side"
    world.play(EndTurn())
    assert [player["hq"] for player in world.state()["players"]] == [560, 600, 600, 560]


@pytest.mark.parametrize(
    ("hq", "score", "winner"), [([500, 499], 9, 0), ([500, 500], 9, 1), ([500, 500], 0, None)]
)
def test_after_the_last_round_hq_hp_decides_and_then_the_score(hq, score, winner):
    world = front(round=35, hq=hq)
    world.set(world.player(1), Tally(score=score))
    outcomes = [world.play(EndTurn()) and world.view.outcome for _ in range(2)]
    assert outcomes == [None, Outcome(winner, at_limit=True)]
