import pytest

from components import EndTurn, IncomePaid, MatchEnded
from systems.economy.queries import income_parts
from systems.flags.queries import flag_damage
from tests.frontline import front, hp, unit


def test_ending_a_turn_takes_each_flag_that_no_enemy_is_on_and_an_empty_one_stays():
    world = front(
        unit("scout", 0, (10, 1)), unit("scout", 0, (10, 5)), unit("scout", 1, (11, 6)), flags=[1, None, 1]
    )
    world.play(EndTurn())
    assert [flag.owner for flag in world.view.flags] == [0, None, 1]


@pytest.mark.parametrize(
    ("flags", "lost"), [([1, 1, 1], 120), ([1, 1, 0], 40), ([1, 0, None], 0), ([0, 0, 0], 0)]
)
def test_an_hq_loses_for_each_flag_that_its_enemy_holds_more(flags, lost):
    world = front(flags=flags)
    assert flag_damage(world.view)[0] == lost
    world.play(EndTurn())
    assert (hp(world, (0, 5)), world.state()["players"][1]["score"]) == (600 - lost, lost)


def test_flags_strike_before_income_and_can_end_a_match_that_has_no_floor():
    no_floor = [{"id": "frontline", "flags": {"floor": 0}}]
    events = front(flags=[1, None, None], hq=[40, 600], round=2, prefabs=no_floor).play(EndTurn())
    assert events[-1] == MatchEnded(1) and not any(isinstance(event, IncomePaid) for event in events)


def test_flags_cannot_take_an_hq_below_the_floor():
    world = front(flags=[1, 1, 1], hq=[350, 600])
    world.play(EndTurn())
    assert (hp(world, (0, 5)), flag_damage(world.view)[0]) == (300, 0)


@pytest.mark.parametrize(
    ("gold", "posts", "parts"),
    [
        (95, [(5, 4)], (100, 20, 9, 10)),
        (999, [(15, 5)], (100, 20, 30, 15)),
        (0, [(15, y) for y in range(6)], (100, 20, 0, 30)),
    ],
)
def test_income_is_the_base_flags_interest_and_trenches_each_to_its_cap(gold, posts, parts):
    army = [unit("tank", 0, (9, 9)), *(unit("rifleman", 0, at) for at in posts)]
    assert (
        income_parts(front(*army, trenches=[*posts, (9, 9)], gold=[gold, 0], flags=[0, 0, 1]).view, 0)
        == parts
    )


@pytest.mark.parametrize(("shared", "owner", "paid"), [(False, 0, 10), (True, 2, 20)])
def test_allies_can_hold_their_flags_together(shared, owner, paid):
    rules = [{"id": "frontline", "flags": {"shared": shared}}]
    flags = front(map="two_fronts").view.flags
    held = [2, 2] + [None] * (len(flags) - 2)
    world = front(
        unit("scout", 0, flags[0].tile), map="two_fronts", teams=[0, 1, 0, 1], flags=held, prefabs=rules
    )
    world.play(EndTurn())
    assert (world.view.flags[0].owner, income_parts(world.view, 0).flags) == (owner, paid)
