"""The field manual's pictures of the board."""

import esper
import pytest

from components import Health, Owner, Sprite
from components.badges import Sample, Signs
from components.screen import Gauge, Marks
from systems.conditions.signs import GLYPHS
from tests.content.making import write
from tests.driver import Driver
from tests.screens.test_layout import each_choice, each_line, screen_faults


def open_manual(user, section):
    user.game.open.title()
    user.frame()
    user.click("manual")
    user.click("section", section)


def parts(user, kind):
    """Of each thing in the pictures on the page, the component that counts."""
    with user.screen.world:
        things = [thing for _, sample in esper.get_component(Sample) for thing in sample.things]
    return [found for thing in things if (found := {type(part): part for part in thing}.get(kind))]


def test_one_page_has_every_figure_with_its_rulesets_hp_and_a_click_opens_that_unit(user):
    open_manual(user, "unit")
    figures = [one.control.action.value for one in user.controls() if one.control.action.name == "figure"]
    assert sorted(figures) == list(range(21))
    assert len({sprite.image for sprite in parts(user, Sprite)}) == 21
    user.click("figure", 18)
    [health] = set(parts(user, Health))
    assert user.sees("Tank") and user.sees(f"{health.max} HP")
    assert sorted(owner.player for owner in parts(user, Owner)) == [0, 0, 0, 1]
    assert {gauge.stance for gauge in parts(user, Gauge)} == {"idle", "ready", "spent"}


def legend(user):
    names = set()
    for _ in each_line(user, "entry"):
        for _ in [None] if not list(each_choice(user, "leaf", 1)) else each_choice(user, "leaf", 1):
            names |= {marks.name for marks in parts(user, Marks)}
            names |= {(sign.picture, sign.frame) for one in parts(user, Signs) for sign in one.signs}
    return names


def test_the_legend_has_what_the_ruleset_and_its_mods_can_show(tmp_path):
    dazzle = {"effect": "condition", "on": "other", "modifiers": [{"stat": "sight", "add": -2}]}
    abilities = {"list": [{"when": "fired", "effects": [dazzle]}]}
    dazzler = {"id": "dazzler", "extends": "gunner", "components": {"Abilities": abilities}}
    dazzled = "bad_condition", GLYPHS.index("sight")
    with Driver(mods=[write(tmp_path, {"dazzler.json": dazzler})]) as user:
        open_manual(user, "board")
        assert {"move", "attack", "merge", "overwatch", "entry", ("watching", 0)} <= legend(user)
        user.choose("ruleset", "Classic")
        classic = legend(user)
        assert {"move", "attack", dazzled} <= classic
        assert not {"merge", "overwatch", "skill", ("watching", 0)} & classic


@pytest.mark.parametrize(("language", "scale"), [("en", 100), ("de", 150)])
def test_the_pictures_and_their_words_fit(user, language, scale):
    user.game.change_settings(language=language, interface_scale=scale)
    open_manual(user, "unit")
    faults = [fault for _ in each_choice(user, "leaf", 1) for fault in screen_faults(user)]
    user.click("section", "board")
    for _ in each_line(user, "entry"):
        faults += screen_faults(user)
        faults += [fault for _ in each_choice(user, "leaf", 1) for fault in screen_faults(user)]
    assert faults == []
