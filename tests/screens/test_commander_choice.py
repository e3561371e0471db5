"""Choosing commanders in match set-up."""

import esper
import pytest

from components import Commanded, Commander
from components.screen import Image
from tests.ai.generals import CONTENT, generals
from tests.ai.positions import write_mod
from tests.driver import Driver
from tests.screens.test_layout import LANGUAGES, screen_faults
from trench_ecs import Match
from trench_ecs.content.offering import RANDOM, commanders_of, drawn, first_ruleset
from trench_ecs.mods.loading import load_catalog

ASHBY, EMBRY = "commander_ashby", "commander_embry"
TERMS = [
    {"stat": "damage", "percent": 17},
    {"stat": "price", "percent": 23},
    {"stat": "damage_taken", "add": -3},
]
MISER = {
    "kind": "commander",
    "id": "miser",
    "name": "Miser",
    "description": "Counts every coin.",
    "abilities": {
        "skills": ["strike"],
        "list": [{"shape": "board", "effects": [{"effect": "bonus", "on": "friend", "modifiers": TERMS}]}],
    },
}


@pytest.fixture
def user(tmp_path):
    with Driver(mods=[write_mod(tmp_path, *CONTENT, MISER)]) as user:
        user.click("new_battle")
        yield user


def portraits(user):
    faces = {one.portrait: one.id for one in user.game.resources.catalog.all(Commander)}
    with user.screen.world:
        return {faces[image.picture] for _, image in esper.get_component(Image) if image.picture in faces}


def leaders(user):
    return [seat[Commanded].commander for seat in user.view.players]


def appoint(user, seat, id):
    user.click("commander", seat)
    user.click("candidate", id)
    user.click("confirm")


def test_each_seat_chooses_a_commander_whose_portrait_it_then_has(user):
    user.choose("ruleset", "Frontline")
    assert not user.sees("Captain Ashby")
    user.choose("ruleset", "Led")
    assert user.sees("Captain Ashby") and user.sees("Random")
    for seat in (0, 1):
        appoint(user, seat, EMBRY)
    user.click("fog")
    user.click("start")
    assert leaders(user) == [EMBRY, EMBRY]
    assert set(user.match.state()["players"][0]["offers"]) <= {"scout", "priest"}
    assert portraits(user) == {EMBRY}
    assert user.game.resources.settings.commander == EMBRY


def test_the_card_tells_the_rule_its_drawback_and_the_power_before_anything_is_chosen(user):
    user.choose("ruleset", "Led")
    user.click("commander", 0)
    user.click("candidate", "miser")
    texts = user.texts()
    wanted = (
        "Counts every coin.",
        "Strength",
        "Damage +17 %, Damage taken −3",
        "Drawback",
        "23 % dearer",
        "Power: Strike",
        "70",
    )
    card = texts[texts.index(wanted[0]) :]
    assert all(words in text for words, text in zip(wanted[:-1], card, strict=False))
    assert any(wanted[-1] in text for text in card)
    user.click("candidate", EMBRY)
    assert user.sees("Recruits: Scout, Priest") and not user.sees("Drawback")
    user.press("escape")
    user.click("start")
    assert leaders(user)[0] == ASHBY


def test_a_commander_is_chosen_by_keys_and_by_pad(user):
    user.choose("ruleset", "Led")
    user.walk_to("commander", 0)
    user.press("enter", "right", "enter", "enter")
    # The focus is back on the first seat's button. The next seat's list opens on Random, in its second row.
    user.push("dpad_down", "a", "dpad_up", "dpad_right", "a", "a")
    user.click("start")
    assert leaders(user) == [EMBRY, EMBRY]


def test_a_random_commander_comes_from_the_seed_and_is_nobody_elses():
    catalog = load_catalog()
    offered = commanders_of(catalog, first_ruleset(catalog))
    draws = [drawn([RANDOM, ASHBY, RANDOM, None], offered, seed) for seed in range(100)]
    assert all(len(set(one)) == 4 and one[1::2] == (ASHBY, None) for one in draws)
    assert {one[0] for one in draws} == {one.id for one in offered} - {ASHBY}
    assert drawn([RANDOM] * 2, offered[:1], 0) == (ASHBY, ASHBY)
    assert drawn([RANDOM], [], 0) == (None,)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_choice_fits_beside_four_seats(user, language):
    user.choose("ruleset", "Led")
    user.choose("map", "Four corners")
    user.game.change_settings(language=language)
    user.frame()
    user.hover("commander", 2)
    assert not list(screen_faults(user))
    user.click("terms")
    assert not list(screen_faults(user))


@pytest.mark.parametrize("ruleset", ["classic", "frontline"])
def test_in_the_stock_rulesets_commanders_change_nothing(tmp_path, ruleset):
    plain, led = (
        Match.new(ruleset, mods=[generals(tmp_path)], commanders=ids) for ids in (None, [EMBRY, ASHBY])
    )
    assert (plain.state(), plain.hash()) == (led.state(), led.hash())
