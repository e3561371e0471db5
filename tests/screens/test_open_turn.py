"""An open turn, through gestures."""

import pytest

from components import Arrange, Attack, Buy, EndTurn, Merge, Move, NextPhase, Sell, UseSkill
from tests.driver import Driver, unit
from tests.screens.test_frontline import TRIO, marked, place_of
from tests.screens.test_layout import LANGUAGES, screen_faults
from trench_ecs.folders import DATA

DUEL = [unit("rifleman", 0, (6, 4), morale=100), unit("rifleman", 0, (6, 8)), unit("gunner", 1, (8, 4))]


@pytest.fixture
def user():
    with Driver(mods=[DATA / "examples" / "open_turn"]) as user:
        yield user


def start(user, **scenario):
    user.start(ruleset="open_frontline", map="open", **scenario)


def select(user, tile):
    user.click_tile(tile)
    assert user.screen.selection.unit == user.view.occupants[tile].uid


def played(user):
    user.settle()
    return user.match.history.commands


def test_a_unit_with_nobody_in_range_is_not_told_to_click_an_enemy(user):
    start(user, units=[unit("rifleman", 0, (3, 4))])
    select(user, (3, 4))
    user.click_tile((4, 4))
    user.settle()
    assert user.sees("no enemy in range") and not user.sees("can still attack")


def test_a_unit_attacks_the_shop_sells_and_the_unit_then_moves(user):
    start(user, units=DUEL)
    select(user, (6, 4))
    assert (8, 4) in marked(user, "attack") and (5, 4) in marked(user, "move")
    user.click_tile((8, 4))
    user.settle()
    assert not marked(user, "attack") and user.sees("can still move")
    user.click_tile((8, 4))
    assert user.sees("already attacked")
    user.click("offer_1")
    user.settle()
    user.click_tile((5, 4))
    assert played(user) == [Attack((6, 4), (8, 4)), Buy(0), Move((6, 4), (5, 4))]
    assert user.screen.selection.unit not in (None, user.view.occupants[5, 4].uid)


def test_a_click_on_a_unit_selects_it_and_only_a_drop_merges(user):
    start(user, units=TRIO)
    select(user, (1, 4))
    assert marked(user, "merge") == {(6, 4), (6, 5)}
    select(user, (6, 4))
    user.drag(user.pixel_of((1, 4)), user.pixel_of((6, 5)))
    assert played(user) == [Merge((1, 4), (6, 5))]


def test_the_merge_key_merges_onto_the_selected_unit(user):
    start(user, units=TRIO)
    select(user, (6, 5))
    user.press("m")
    assert played(user) == [Merge((1, 4), (6, 5))]


def test_a_unit_is_dragged_within_the_reserve_for_nothing_and_then_onto_the_field(user):
    start(user, units=TRIO)
    user.drag(user.pixel_of((1, 4)), user.pixel_of((1, 2)))
    user.settle()
    user.drag(user.pixel_of((1, 2)), user.pixel_of((3, 2)))
    assert played(user) == [Arrange((1, 4), (1, 2)), Move((1, 2), (3, 2))]
    user.wait(2)
    assert place_of(user, (3, 2)) == (3.5, 2.5)


def test_a_spent_unit_can_be_selected_and_sold(user):
    start(user, units=[unit("rifleman", 0, (6, 4), ap=0), *DUEL[1:]])
    select(user, (6, 4))
    assert user.sees("can do no more")
    user.click("sell")
    assert played(user) == [Sell((6, 4))]


def test_a_skill_is_aimed_in_place_of_a_move(user):
    start(user, units=[unit("sniper", 0, (6, 4), morale=100), DUEL[2]])
    user.press("s")
    assert not marked(user, "move") and (8, 4) in marked(user, "skill")
    user.click_tile((8, 4))
    [use] = played(user)
    assert isinstance(use, UseSkill) and use.target == (8, 4)


@pytest.mark.parametrize(("key", "command"), [("e", EndTurn()), ("space", NextPhase())])
def test_the_turn_ends_only_when_the_player_says_so(user, key, command):
    start(user, units=[unit("rifleman", 0, (6, 4), ap=0)])
    user.wait(2)
    assert not played(user) and not user.sees("Next phase")
    user.press(key)
    assert played(user) == [command] and user.view.turn.player == 1


def test_a_gamepad_moves_and_is_asked_before_it_leaves_units_idle(user):
    start(user, units=DUEL)
    user.push("dpad_left", "a")
    assert played(user) == [Move((6, 4), (5, 4))]
    user.push("y")
    assert user.sees("End the turn?")


def test_each_half_of_a_split_screen_has_the_shop_and_the_units_buttons(user):
    user.start_split(ruleset="open_frontline", map="open", units=DUEL)
    user.frame()
    left = user.half(0)
    left.click("offer_2")
    left.settle()
    select(left, (6, 8))
    left.click("dig")
    assert [one.do for one in played(user)] == ["buy", "dig"]


def crowded_screens(user):
    rich = {"ruleset": "open_frontline", "gold": [9999, 9999]}
    offers = ["gunner", "rifleman", "flamethrower", "tank", "sniper"]
    for scenario in ({"units": TRIO, "offers": offers}, {"round": 3}):
        for begin in (user.start, user.start_split):
            begin(map="open", **rich, **scenario)
            yield
    for begin in (user.start, user.start_split):
        begin(ruleset="open_classic", gold=[999, 999])
        user.frame()
        for _ in range(3):
            (user if begin == user.start else user.half(0)).click("extra_offer")
            yield
    user.start(ruleset="open_frontline", map="four_corners", fog=True)
    yield


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_shop_and_the_units_buttons_fit_together(user, language):
    user.game.change_settings(language=language)
    faults = []
    for _ in crowded_screens(user):
        user.frame()
        for part in [user.half(0), user.half(1)] if hasattr(user.screen, "halves") else [user]:
            faults += screen_faults(part)
    assert faults == []
