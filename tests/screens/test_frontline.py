"""Frontline's interface, through gestures."""

import esper
import pytest

from components import Merge, Recruit, UseSkill
from components.inputs import PointerPressed, PointerReleased
from components.screen import Marks, Pose
from tests.driver import QuickThinker, unit
from trench_ecs.ai.thinker import think

TRIO = [unit("rifleman", 0, (1, 4)), unit("rifleman", 0, (6, 4)), unit("rifleman", 0, (6, 5))]


def start(user, **scenario):
    user.start(ruleset="frontline", map="open", **scenario)


def marked(user, name):
    with user.screen.world:
        return {tile for _, marks in esper.get_component(Marks) if marks.name == name for tile in marks.tiles}


def place_of(user, tile):
    with user.screen.world:
        entity = user.screen.situation.entities[user.view.occupants[tile].uid]
        pose = esper.component_for_entity(entity, Pose)
    return pose.x, pose.y


def stars(user):
    return [(one["at"], one["stars"]) for one in user.match.state()["units"]]


def test_a_dragged_unit_draws_its_group_previews_the_result_and_merges_on_the_drop(user):
    start(user, units=TRIO)
    user.send(PointerPressed(*user.pixel_of((1, 4))))
    user.hover_tile((3, 4))
    user.wait(1)
    assert place_of(user, (1, 4)) == pytest.approx((3.5, 4.5), abs=0.05)
    assert place_of(user, (6, 4))[0] < 6.47
    assert marked(user, "merge") == {(6, 4), (6, 5)}
    user.hover_tile((6, 4))
    assert user.sees("Merge 3 into 1")
    user.send(PointerReleased(*user.pixel_of((6, 4))))
    assert stars(user) == [([6, 4], 2)]


def test_a_bad_drop_says_why_and_springs_back(user):
    start(user, units=TRIO)
    user.send(PointerPressed(*user.pixel_of((1, 4))))
    user.hover_tile((9, 9))
    user.wait(0.5)
    user.send(PointerReleased(*user.pixel_of((9, 9))))
    assert user.sees("only within your reserve")
    assert place_of(user, (1, 4))[0] > 9
    user.wait(2)
    assert place_of(user, (1, 4)) == (1.5, 4.5)
    assert user.match.history.commands == []


def test_one_key_merges_and_so_do_two_clicks(user):
    start(user, units=TRIO)
    user.press("m")
    assert isinstance(user.match.history.commands[-1], Merge)
    user.press("z")
    user.settle()
    if user.screen.selection.unit != user.view.occupants[1, 4].uid:
        user.click_tile((1, 4))
    user.click_tile((6, 5))
    assert stars(user) == [([6, 5], 2)]


def test_a_unit_is_rearranged_and_sold_by_keys_alone(user):
    start(user, units=TRIO[:1], gold=[0, 0])
    user.press("tab", "up", "enter")
    assert stars(user) == [([1, 3], 1)]
    user.press("v")
    assert (stars(user), user.match.state()["players"][0]["gold"]) == (
        [],
        user.view.rules.prefabs["rifleman"][Recruit].cost,
    )


def test_a_card_counts_what_is_already_owned(user):
    start(user, units=TRIO[:2], offers=["rifleman", "medic"])
    assert [words for words in user.texts() if words.startswith("×")] == ["×2"]


def test_doctrine_cards_take_the_place_of_the_shop_until_one_is_picked(user):
    start(user, round=3, offers=["medic"], doctrine_offers=["war_bonds", "helmets"])
    assert user.sees("Helmets") and not user.sees("Medic")
    user.press("2")
    user.settle()
    assert user.sees("Medic")
    user.hover("about", ("helmets", 0))
    assert user.sees("HP +")


@pytest.mark.parametrize("key", ["space", "e"])
def test_going_on_with_no_doctrine_chosen_asks_first_and_names_the_one_that_it_would_be(user, key):
    start(user, round=3, doctrine_offers=["war_bonds", "helmets"])
    user.press(key)
    assert user.sees("you would get War Bonds") and not user.match.history.commands
    user.press("enter")
    assert user.match.state()["players"][0]["doctrines"] == ["war_bonds"]


def test_a_skill_is_aimed_with_a_forecast_that_comes_true(user):
    start(user, phase="attack", units=[unit("rifleman", 0, (6, 4), morale=100), unit("tank", 1, (8, 4))])
    user.click("skill")
    assert marked(user, "skill") == {(8, 4)}
    user.hover_tile((8, 4))
    [promised] = [words for words in user.texts() if words.startswith("Tank: ")]
    user.click_tile((8, 4))
    tank = user.match.state()["units"][-1]
    assert user.match.history.commands[0] == UseSkill((6, 4), (8, 4))
    assert promised == f"Tank: {tank['max_hp'] - tank['hp']} damage"


def test_escape_calls_off_the_aiming_before_it_opens_the_menu(user):
    start(user, phase="attack", units=[unit("rifleman", 0, (6, 4), morale=100), unit("tank", 1, (8, 4))])
    user.press("s", "escape")
    assert (user.top, marked(user, "skill"), marked(user, "attack")) == ("Battle", set(), {(8, 4)})


def test_a_move_into_overwatch_is_marked_and_forecast(user):
    units = [unit("rifleman", 0, (6, 4)), unit("rifleman", 1, (12, 4))]
    start(
        user, player=1, units=units, trenches=[(12, 4)], commands=[{"do": "end_turn"}, {"do": "next_phase"}]
    )
    user.hover_tile((8, 4))
    assert (8, 4) in marked(user, "overwatch") and (7, 4) not in marked(user, "overwatch")
    [warning] = [words for words in user.texts() if words.startswith("Overwatch")]
    user.click_tile((8, 4))
    mover = user.match.state()["units"][0]
    assert warning == f"Overwatch: {mover['max_hp'] - mover['hp']} damage"


def test_a_curtain_falls_between_two_humans_under_fog(user):
    start(user, fog=True, gold=[111, 777], units=[unit("tank", 1, (18, 4))])
    assert user.sees("111") and not user.sees("777")
    user.press("e")
    user.settle()
    assert user.top == "Curtain" and not user.sees("777")
    user.press("escape")
    assert user.top == "Curtain"
    user.click("ready")
    assert user.sees("777") and not user.sees("111")
    assert (18, 4) in user.view.occupants


@pytest.mark.parametrize(("other", "top"), [("human", "Curtain"), ("normal", "Battle")])
def test_a_saved_match_of_two_humans_under_fog_opens_behind_the_curtain(user, other, top):
    start(user, fog=True, players=["human", other])
    user.press("1")
    user.game.open.title()
    user.click("Continue")
    assert user.top == top


def test_the_replay_of_an_unfinished_match_keeps_its_fog(user):
    start(user, fog=True, players=["human", "normal"], units=[unit("tank", 1, (18, 4))])
    user.press("1", "escape")
    user.click("leave")
    user.click("load")
    user.click("replay")
    assert user.top == "ReplayViewer" and (18, 4) not in user.view.occupants


@pytest.mark.parametrize(
    ("map", "fog"), [("no_mans_land", False), ("no_mans_land", True), ("two_fronts", True)]
)
def test_every_event_of_some_rounds_against_the_computer_is_acted_out(user, map, fog):
    user.game.thinker = QuickThinker("normal")
    user.game.change_settings(speed="fast")
    user.start(ruleset="frontline", map=map, fog=fog, players=["human", *["normal"] * 3])
    while user.view.turn.round < 5:
        user.until(lambda: user.screen.source.commanding and user.screen.settled)
        with user.screen.world:
            user.screen.source.play(think("normal", user.view, user.game.resources.catalog, 0)[0])
    user.settle()
    shown = user.screen.situation.shown
    assert user.screen.situation.entities.keys() == {uid for uid, one in shown.entities.items() if one.tiles}


def test_in_the_move_phase_a_drag_moves_the_unit_that_it_began_on(user):
    start(user, phase="move", units=TRIO)
    user.drag(user.pixel_of((6, 5)), user.pixel_of((8, 5)))
    assert [at for at, _ in stars(user)] == [[1, 4], [6, 4], [8, 5]]


def test_in_the_buy_phase_a_unit_shows_its_figures_when_pointed_at(user):
    start(user, offers=["medic"], units=[unit("tank", 1, (8, 4), hp=123)])
    user.hover_tile((8, 4))
    assert user.sees("Tank") and user.sees("123/")
