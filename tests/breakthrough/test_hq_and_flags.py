import pytest

from components import Attack, EndTurn, Move
from tests.breakthrough.field import (
    ENEMY_HQ,
    FAR,
    HERE,
    HQ,
    NEXT,
    RESERVE,
    ability,
    allows,
    battle,
    hp,
    lost,
    mine,
    next_round,
    play,
    rules,
    side,
    theirs,
)

GATE = (2, 5)


def test_the_guards_hit_enemies_by_the_hq_as_its_turn_begins():
    edge = GATE[0] - 1 + ability("hq_guards").size
    inside, outside = (edge, 5), (edge + 1, 5)
    match = battle(theirs(at=inside), theirs(at=outside), mine(at=(2, 6)))
    assert lost(play(match, EndTurn()), inside) == 0
    assert lost(play(match, EndTurn()), inside) > lost(match, outside) == lost(match, (2, 6)) == 0


def test_each_flag_shields_the_hq_up_to_a_limit():
    ground, outposts = {(20 + 2 * n, 0): "flag" for n in range(5)}, ability("outposts").effects[0]
    for held in range(6):
        match = battle(theirs(at=GATE), ground=ground, flags=[0] * held + [1] * (5 - held), player=1)
        share = 100 + outposts.modifiers[0].percent * min(held, outposts.times.at_most)
        assert 0 < lost(play(match, Attack(GATE, (1, 5))), HQ) == share
    assert share < 100


def test_the_shield_goes_with_the_flag():
    match = battle(theirs(at=GATE), theirs(at=FAR), ground={FAR: "flag"}, flags=[0], player=1)
    shielded = lost(play(match, Attack(GATE, (1, 5))), HQ)
    assert lost(play(next_round(match), Attack(GATE, (1, 5))), HQ) - shielded > shielded


def weary_from():
    return ability("war_weariness").if_[0].at_least


def test_war_weariness_wears_down_both_hqs_from_its_round():
    match = play(battle(round=weary_from() - 1), EndTurn())
    assert lost(match, HQ) == lost(match, ENEMY_HQ) == 0
    next_round(match)
    assert lost(match, HQ) == lost(match, ENEMY_HQ) > 0


def test_war_weariness_never_ends_the_match():
    match = next_round(battle(round=weary_from(), hq=[2, 2]))
    assert hp(match, HQ) == hp(match, ENEMY_HQ) == 1
    assert not match.state()["over"]


@pytest.mark.parametrize(("beyond", "hits"), [(0, True), (1, False)])
def test_an_hq_can_be_hit_only_from_nearby(beyond, hits):
    at = ENEMY_HQ[0] - rules().combat.hq_reach - beyond, ENEMY_HQ[1]
    match = battle(mine(at=at))
    assert allows(match, Attack(at, ENEMY_HQ)) == hits


def test_a_flag_is_taken_at_the_turns_end_and_pays_but_does_not_hurt_the_enemy_hq():
    held, plain = (battle(mine(), ground={at: "flag"}, round=rules().income.from_round) for at in (HERE, FAR))
    assert held.state()["flags"][0]["player"] is None
    assert side(next_round(held))["gold"] > side(next_round(plain))["gold"]
    assert held.state()["flags"][0]["player"] == 0
    assert lost(held, ENEMY_HQ) == 0


@pytest.mark.parametrize(("owner", "enemy", "opens"), [(0, FAR, True), (0, NEXT, False), (None, FAR, False)])
def test_a_held_flag_brings_the_reserve_unless_an_enemy_is_near(owner, enemy, opens):
    match = battle(mine(at=RESERVE), theirs(at=enemy), ground={HERE: "flag"}, flags=[owner])
    assert allows(match, Move(RESERVE, HERE)) == opens


def test_allies_share_their_flags():
    match = next_round(battle(mine(), ground={HERE: "flag"}, flags=[2], allies=True, commander="ashby"))
    assert match.state()["flags"][0]["player"] == 2
    assert side(match)["counters"]["command"] > 0
