"""Choosing commanders in match set-up."""

import esper
import pytest

from components import Commanded, Commander
from components.screen import Image
from tests.ai.generals import generals
from tests.driver import Driver
from tests.screens.test_layout import LANGUAGES, screen_faults
from trench_ecs import Match

ASHBY, EMBRY = "commander_ashby", "commander_embry"


@pytest.fixture
def user(tmp_path):
    with Driver(mods=[generals(tmp_path)]) as user:
        user.click("new_battle")
        yield user


def portraits(user):
    faces = {one.portrait: one.id for one in user.game.resources.catalog.all(Commander)}
    with user.screen.world:
        return {faces[image.picture] for _, image in esper.get_component(Image) if image.picture in faces}


def test_each_seat_chooses_a_commander_whose_portrait_it_then_has(user):
    assert not user.sees("Captain Ashby")
    user.choose("ruleset", "Led")
    user.hover("about", 0)
    assert user.sees("Power: Strike")
    user.choose("commander", "Captain Embry", 0)
    user.click("fog")
    user.click("start")
    assert [seat[Commanded].commander for seat in user.view.players] == [EMBRY, EMBRY]
    assert set(user.match.state()["players"][0]["offers"]) <= {"scout", "priest"}
    assert portraits(user) == {EMBRY}


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_choice_fits_beside_four_seats(user, language):
    user.choose("ruleset", "Led")
    user.choose("map", "Four corners")
    user.game.change_settings(language=language)
    user.frame()
    user.hover("about", 2)
    assert not list(screen_faults(user))


@pytest.mark.parametrize("ruleset", ["classic", "frontline"])
def test_in_the_stock_rulesets_commanders_change_nothing(tmp_path, ruleset):
    plain, led = (
        Match.new(ruleset, mods=[generals(tmp_path)], commanders=ids) for ids in (None, [EMBRY, ASHBY])
    )
    assert (plain.state(), plain.hash()) == (led.state(), led.hash())
