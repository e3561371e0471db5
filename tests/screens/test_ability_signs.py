"""What tells a player that an ability is there, where it comes from and what it has done."""

import pytest

from components import Sprite
from components.screen import Callout, Camera, Image, Pose
from systems.frontend.interface.floating import overlap
from systems.queries.words import verbatim
from tests.content.making import write
from tests.driver import Driver, unit
from tests.screens.test_abilities import COOKBOOK, end_round, gunner, marked, shown, skill

RECIPES = "weather", "commander_power", "counter_attack", "explode_on_death", "transport"
PIN = {
    "when": "fired",
    "name": "Pinned",
    "effects": [{"effect": "forbid", "actions": ["move"], "on": "other"}],
}
SLOW = {"effect": "bonus", "modifiers": [{"stat": "movement", "add": -1}], "on": "self"}
SPLIT = {"when": "destroyed", "size": 1, "effects": [{"effect": "spawn", "unit": "gunner", "most": 2}]}
GLARE = {"name": "Glare", "size": 2, "effects": [{"effect": "forbid", "actions": ["dig"], "on": "enemy"}]}
MOD = [
    gunner("suppressor", list=[PIN, {"when": "fired", "name": "Winded", "effects": [SLOW]}]),
    gunner("blob", list=[SPLIT]),
    gunner("gorgon", list=[GLARE]),
    gunner("angler", skills=["fetch"]),
    skill("fetch", "Fetch", {"effect": "teleport", "to": "user", "on": "enemy"}, gold=35),
    skill("strike", "Air Strike", {"effect": "damage", "amount": 40, "pierces": True}, range=None),
    {"id": "airborne", "extends": "classic", "abilities": {"skills": ["strike"]}},
    {"id": "opener", "extends": "airborne", "phases": ["open"]},
    {"id": "idler", "kind": "commander", "name": "Idler", "abilities": {"skills": ["strike"]}},
]


@pytest.fixture
def user(tmp_path):
    with Driver(mods=[*(COOKBOOK / name for name in RECIPES), write(tmp_path, {"a.json": MOD})]) as user:
        user.game.change_settings(auto_phase_end=False)
        yield user


def fight(user, *units, **scenario):
    spare = unit("gunner", 0, (3, 1)), unit("gunner", 1, (18, 1))
    user.start(**{"map": "open", "phase": "attack", "units": [*units, *spare]} | scenario)
    user.click_tile(tuple(units[0]["at"]))


def test_a_powers_tooltip_tells_the_damage_that_it_deals(user):
    fight(user, unit("gunner", 0, (6, 4)), unit("gunner", 1, (8, 4)), ruleset="airborne")
    user.hover("Air Strike")
    assert user.sees("Hits the target for 40 damage")
    user.click("Air Strike")
    user.hover_tile((8, 4))
    assert user.sees("Gunner: 40 damage")


def test_a_side_is_shown_only_the_counters_that_it_has_a_use_for(user):
    fight(user, unit("gunner", 0, (6, 4)), ruleset="high_command", commanders=["idler", "firebrand"])
    assert not user.sees("Fury")
    fight(user, unit("gunner", 0, (6, 4)), ruleset="high_command", commanders=["firebrand", "idler"])
    user.hover("about", ("counter", "fury"))
    assert user.sees("Blue: 0/200") and user.sees("makes a kill: Fury +25") and not user.sees("Red: 0/200")


def test_the_weather_tells_what_it_does_and_a_unit_why_it_is_slow(user):
    fight(user, unit("rifleman", 0, (6, 4)), ruleset="all_weathers")
    user.hover("about", ("counter", "outlook"))
    assert user.sees(
        "For each of your units, if Weather is Rain and it is on Sand: Move −1"
    ) and not user.sees("If Time is")
    user.hover_tile((6, 4))
    assert "Sand" in user.texts() and not user.sees("Now:"), "this landscape draws mud as sand"
    while not user.sees("Rain") and user.view.turn.round < 4:
        end_round(user)
    user.hover_tile((6, 4))
    assert user.sees("Now: Move −1 (All Weathers, Weather: Rain)")


def test_a_unit_names_the_aura_that_it_stands_in(user):
    fight(user, unit("gunner", 0, (6, 4)), unit("gorgon", 1, (8, 4)))
    user.hover_tile((6, 4))
    assert user.sees("Now: no digging (Glare)")


def test_a_condition_has_the_name_of_the_ability_that_left_it(user):
    fight(user, unit("suppressor", 0, (6, 4)), unit("gunner", 1, (8, 4)))
    user.click_tile((8, 4))
    user.settle()
    user.hover_tile((8, 4))
    assert user.sees("Pinned – No moving (1 turn left)")
    user.press("b")
    assert user.sees("Gunner is affected by Pinned") and user.sees("Suppressor is affected by Winded")


def test_the_forecast_counts_those_that_are_deployed(user):
    fight(user, unit("gunner", 0, (6, 4)), unit("blob", 1, (8, 4), hp=1))
    user.hover_tile((8, 4))
    assert user.sees("Deploys Gunner (×2)")


def test_a_teleport_shows_its_price_and_marks_where_the_unit_lands(user):
    fight(user, unit("angler", 0, (6, 4)), unit("blob", 1, (9, 4)), gold=[50, 0])
    assert "35" in user.texts()
    user.click("Fetch")
    user.hover_tile((9, 4))
    foretold = marked(user, "landing")
    user.click_tile((9, 4))
    assert foretold == {one.tile for one in user.view.units if one.prefab == "blob"} != {(9, 4)}


def effects_seen(user, effect):
    """The tiles on which this effect shows until the picture settles."""
    look, tiles = user.game.resources.look(effect, Sprite), set()
    while not user.screen.settled:
        user.frame(0.02)
        tiles |= {(int(pose.x), int(pose.y)) for pose, sprite in shown(user, Pose, Sprite) if sprite == look}
    return tiles


def test_return_fire_is_a_shot_back(user):
    fight(user, unit("rifleman", 0, (6, 4)), unit("duellist", 1, (8, 4)), ruleset="frontline")
    user.click_tile((8, 4))
    assert effects_seen(user, "impact") == {(6, 4), (8, 4)}


def test_damage_with_no_shot_is_a_blast_on_those_it_hurts(user):
    fight(user, unit("rifleman", 0, (7, 4)), unit("powder_monkey", 1, (8, 4), hp=1), ruleset="frontline")
    user.click_tile((8, 4))
    assert effects_seen(user, "explosion") == {(7, 4)}


@pytest.mark.parametrize(("neighbour", "row"), [((8, 5), 3), ((8, 3), 5)])
def test_an_abilitys_name_keeps_clear_of_the_unit_beside_it(user, neighbour, row):
    units = unit("rifleman", 0, (6, 4)), unit("duellist", 1, (8, 4)), unit("rifleman", 1, neighbour)
    fight(user, *units, ruleset="frontline")
    user.click_tile((8, 4))
    user.until(lambda: shown(user, Callout))
    assert [int(pose.y) for pose, _ in shown(user, Pose, Callout)] == [row]


def test_a_button_for_a_further_skill_is_there_only_while_a_unit_that_has_one_is_selected(user):
    fight(user, unit("gunner", 0, (6, 4)), unit("angler", 0, (6, 6)))
    for tile, has_one in (((6, 4), False), ((6, 6), True)):
        user.click_tile(tile)
        assert any(found.control.action.name == "aim" for found in user.controls()) == has_one


@pytest.mark.parametrize("ruleset", ["classic", "opener"])
def test_a_card_has_a_sign_if_its_unit_has_an_ability(user, ruleset):
    def signs(*offers):
        user.start(ruleset=ruleset, offers=list(offers))
        return [one.picture for (one,) in shown(user, Image)].count(user.game.resources.picture("icon.skill"))

    assert signs("gunner", "blob", "angler") - signs("gunner", "gunner", "gunner") == 2


@pytest.mark.parametrize("turn", [{"ruleset": "frontline"}, {"ruleset": "opener", "phase": "open"}])
def test_an_unarmed_unit_is_not_told_to_attack(user, turn):
    fight(
        user, unit("troop_truck", 0, (6, 4)), unit("rifleman", 0, (6, 5)), unit("gunner", 1, (8, 5)), **turn
    )
    assert user.sees("has no weapon") or user.sees("can still move")
    assert not user.sees("crosshairs")


@pytest.mark.parametrize("split", [False, True])
def test_a_notice_keeps_clear_of_the_board_and_the_shop_in_an_open_turn(user, split):
    (user.start_split if split else user.start)(ruleset="opener")
    user.frame()
    user.game.notify(verbatim("Saved"), "ok")
    user.frame()
    [rect] = [one.rect for one in user.captions() if one.words == "Saved"]
    part = user.half(0) if split else user
    [(camera,)] = shown(part, Camera)
    assert rect[1] >= camera.area[1] + camera.area[3]
    assert not any(overlap(rect, part.control(name).rect) for name in ("offer_1", "reroll"))


def test_set_up_tells_a_commanders_power(user):
    user.click("new_battle")
    user.choose("ruleset", "High Command")
    user.click("commander", 0)
    user.click("General Firebrand")
    assert user.sees("Power: Over the Top")
