"""The company's panels, and named soldiers in the battle's, through real input."""

from dataclasses import replace

import pytest

from tests.company.making import PLACES, battle, unit
from tests.company.test_soldiers import EDDA, PREY
from tests.company.tour import Owner, offer_perks, tour
from tests.driver import Driver
from tests.screens.test_layout import screen_faults
from tools.battles import show_battle
from trench_ecs.missions.veterans import Veteran


@pytest.fixture
def user():
    with Driver() as driver:
        yield driver


@pytest.mark.parametrize(("language", "scale"), [("en", 100), ("de", 150)])
def test_nothing_is_cut_off_or_untranslated(user, language, scale):
    user.game.change_settings(language=language, interface_scale=scale)
    stops = [(user.top, list(screen_faults(user))) for _ in tour(user)]
    assert {top for top, _ in stops} == {"Company", "RollOfHonour", "PerkChoice"}
    assert [stop for stop in stops if stop[1]] == []


def test_kit_goes_on_in_two_clicks_and_off_in_one(user):
    owner = Owner(user)
    first, second, third = owner.stash
    for id in (first, second, third):
        user.click("kit", id)
        user.click("soldier", 0)
    assert (owner.company[1].kit, owner.stash) == ((first, second), [third])
    assert user.sees("Hesper Penrath can carry no more")
    user.press("escape")
    user.click("take_off", first)
    assert (owner.company[1].kit, owner.stash) == ((second,), [third, first])


def test_only_so_many_fight_and_at_least_one(user):
    owner = Owner(user)
    for number in (3, 4, 1, 2, 3):
        user.click("fights", number)
    user.click("To battle")
    assert (owner.fighting, owner.gone) == (set(), False)
    user.click("fights", 4)
    user.click("To battle")
    assert (owner.fighting, owner.gone) == ({4}, True)


def test_merging_and_dismissing_ask_first(user):
    owner = Owner(user)
    user.click("soldier", 4)
    user.click("Merge")
    user.click("soldier", 7)
    assert user.sees("Odo 3 gets 2 stars") and len(owner.company) == 12
    user.click("yes")
    assert owner.company[5].stars == 2 and 8 not in owner.company
    user.click("Dismiss")
    user.click("yes")
    assert 5 not in owner.company


def test_a_new_name_stays_text(user):
    owner = Owner(user)
    user.fill("rename", "{name} company.title")
    user.press("enter")
    assert owner.company[1].name == "{name} company.title" and user.sees("{name} company.title")


def test_a_company_whose_mod_is_gone_still_shows(user):
    owner = Owner(user)
    owner.company[1] = Veteran("gone", 2, 1, 1, "Odo", ("lost",), ("missing",))
    user.click("soldier", 0)
    assert user.sees("Its mod is gone.")


def test_a_perk_is_chosen_by_keys_alone(user):
    picked = []
    choices = offer_perks(user, picked.append)
    user.walk_to("perk", choices[1])
    user.press("enter")
    assert (picked, user.top) == ([choices[1]], "Title")


def test_the_box_on_the_board_names_all_that_a_soldier_carries(user):
    laden = replace(EDDA, kit=("kit_telephone", "kit_cape"))
    show_battle(user.game, battle([laden], PREY), ("human", "human"))
    user.settle()
    user.hover_tile(PLACES[0])
    assert user.sees("Field Telephone, Camouflage Cape, Finisher")


def test_a_battle_calls_a_soldier_by_name(user):
    boss = unit("tank", 1, (7, 5), name="Iron Maud", perks=["perk_snap_shot"])
    odo = replace(EDDA, number=2, name="Odo Voss", wounds=95)
    show_battle(user.game, battle([EDDA, odo], PREY, boss), ("human", "human"))
    user.settle()
    user.hover_tile(PLACES[0])
    assert user.sees("Rifleman · 2 battles · 1 kill") and user.sees("Finisher")
    for tile in (PLACES[0], (7, 4), PLACES[1]):
        user.click_tile(tile)
        user.settle()
    user.hover_tile((7, 5))
    assert user.sees("Odo Voss would be lost for good")
    user.click_tile((7, 5))
    user.settle()
    user.click("log")
    lines = (
        "Edda Tarn may choose a perk",
        "Iron Maud destroyed Odo Voss",
        "Odo Voss goes on the roll of honour",
    )
    assert [line for line in lines if not user.sees(line)] == []


def test_the_field_manual_has_kit_and_perks(user):
    user.click("Field manual")
    user.choose("ruleset", "Breakthrough")
    user.click("section", "veterans")
    assert user.sees("The fallen do not come back")
    user.click("entry", 1)
    assert user.sees(" kit")
