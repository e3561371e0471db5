import pytest

from components import Buy, EndTurn, Move, NextPhase, PickDoctrine
from systems.combat.queries import cover
from systems.doctrines.queries import doctrines_of
from systems.economy.queries import income
from systems.queries.modifiers import stats
from systems.reserve.queries import field_slots
from tests.frontline import battle, front, hp, refusal, unit


def test_three_new_doctrines_are_offered_in_rounds_3_7_and_11():
    world, rounds = front(), []
    while world.view.turn.round < 13:
        adopted, offered = (held := doctrines_of(world.view, 0)).adopted, held.offered
        if offered:
            assert len(set(offered) - set(adopted)) == 3
            rounds.append(world.view.turn.round)
        world.play(EndTurn())
    assert rounds == [3, 7, 11]


@pytest.mark.parametrize(
    ("command", "taken"), [(PickDoctrine(1), "salvage"), (NextPhase(), "helmets"), (EndTurn(), "helmets")]
)
def test_leaving_buy_without_picking_takes_the_first(command, taken):
    world = front(doctrine_offers=["helmets", "salvage"])
    assert refusal(world, PickDoctrine(2)) == "there is no choice 2; there are 2, counted from 0"
    world.play(command)
    assert doctrines_of(world.view, 0).adopted == (taken,)
    assert refusal(world, PickDoctrine(0)) == "no doctrine is on offer"


def test_helmets_harden_old_and_new_units_and_no_others():
    world = front(
        unit("rifleman", 0, (5, 4), hp=50),
        unit("rifleman", 1, (9, 4)),
        doctrine_offers=["helmets"],
        offers=["rifleman"],
    )
    world.play(PickDoctrine(0))
    world.play(Buy(0))
    assert [hp(world, at) for at in ((5, 4), (1, 4), (9, 4), (0, 5))] == [56, 112, 100, 600]


@pytest.mark.parametrize(
    ("doctrine", "question", "gain"),
    [
        ("war_bonds", lambda view: income(view, 0), 30),
        ("conscription", lambda view: field_slots(view, 0), 1),
        ("forced_march", lambda view: stats(view, view.units[0]).movement, 1),
        ("marksmanship", lambda view: stats(view, view.units[0]).damage, 3),
        ("field_hospitals", lambda view: stats(view, view.units[0]).healing, 10),
        ("deep_dugouts", lambda view: cover(view, (5, 4)), 12),
        ("deep_dugouts", lambda view: cover(view, (6, 4), view.units[0]), 0),
    ],
)
def test_a_doctrine_changes_its_number_for_its_player(doctrine, question, gain):
    own, enemy = (
        battle(unit("rifleman", 0, (5, 4)), trenches=[[5, 4]], doctrines=held).view(0)
        for held in ([[doctrine], []], [[], [doctrine]])
    )
    assert question(own) - question(enemy) == gain


def test_salvage_adds_to_loot():
    world = front(
        unit("scout", 0, (5, 4)), remains=[[6, 4]], doctrines=[["salvage"], []], phase="move", gold=[0, 0]
    )
    world.play(Move((5, 4), (6, 4)))
    assert world.gold(0) == 50
