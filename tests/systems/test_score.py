import pytest

from components import Attack, Chronicle, CloseTurn, Credit, Health, Tally
from systems import ScoreSystem
from trench_ecs.testing import Sandbox


def test_credits_add_up_for_their_player_alone(world):
    world.run(ScoreSystem, Credit(0, score=50, kills=1))
    world.run(ScoreSystem, Credit(0, score=10, losses=2, spent=60))
    assert world.get(world.player(0), Tally) == Tally(
        score=60, kills=1, losses=2, spent=60, kills_this_turn=1
    )
    assert world.get(world.player(1), Tally) == Tally()


@pytest.mark.parametrize(("kills", "bonus"), [(0, 0), (1, 40), (2, 100), (3, 300), (4, 1200), (9, 1200)])
def test_a_turns_kills_earn_one_bonus(world, kills, bonus):
    world.run(ScoreSystem, Credit(0, kills=kills))
    for _ in range(2):
        world.run(ScoreSystem, CloseTurn(0, ends_round=False))
        assert world.get(world.player(0), Tally) == Tally(score=bonus, kills=kills)


def test_the_end_of_a_round_notes_army_value_and_hq_hp(world):
    world.spawn("gunner", player=0, at=(5, 4))
    world.spawn("grenadier", player=0, at=(1, 4))
    world.set(world.hq(1), Health(max=300, current=120))
    world.run(ScoreSystem, CloseTurn(0, ends_round=False))
    world.run(ScoreSystem, CloseTurn(1, ends_round=True))
    assert world.get(world.player(0), Chronicle).rounds == ((1, 110, 300),)
    assert world.get(world.player(1), Chronicle).rounds == ((1, 0, 120),)


def test_the_winning_blow_is_in_the_books():
    world = Sandbox(phase="attack", round=4, hq=[300, 30])
    world.spawn("gunner", player=0, at=(17, 5))
    world.play(Attack((17, 5), (20, 5)))
    assert world.get(world.player(0), Tally).score == 30
    assert world.get(world.player(1), Chronicle).rounds == ((4, 0, 0),)
