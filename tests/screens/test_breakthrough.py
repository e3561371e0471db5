"""What the battle screen and the manual say of commanders, weather, entry points and the HQ's reach."""

import esper
import pytest

from components import MATCH_UID, Counters, Language, Ruleset
from components.screen import Marks
from systems.counters.meanings import charges
from systems.frontend.describing import power_words, unit_words
from tests.content.test_ability_words import missing_from
from tests.driver import Driver, unit
from trench_ecs.screens.menus.rulebook import all_rules, chapters

FIELD = {
    "rows": ["bb" + "." * 9 + "11" + "." * 9 + "rr"] * 2 + ["bb" + "." * 20 + "rr"] * 6,
    "legend": {
        ".": {"terrain": {"grass": 1}},
        "1": {"terrain": {"grass": 1}, "flag": 1},
        "b": {"terrain": {"camp": 1}, "zone": 0},
        "r": {"terrain": {"camp": 1}, "zone": 1},
    },
    "sides": [{"hq": [0, 3]}, {"hq": [22, 3]}],
}
LEADERS = ["commander_gaudry", "commander_carvell"]


@pytest.fixture(scope="module")
def user():
    with Driver() as user:
        yield user


def start(user, *units, **scenario):
    user.start(ruleset="breakthrough", map=FIELD, commanders=LEADERS, units=units, **scenario)
    user.settle()


def set_counters(user, holder, **values):
    user.match.restore(user.match.snapshot.having(holder.having(Counters(tuple(values.items())))))
    user.screen.catch_up()
    user.settle()


def marked(user, name):
    with user.screen.world:
        return {tile for _, marks in esper.get_component(Marks) if marks.name == name for tile in marks.tiles}


def test_a_charged_power_is_announced_and_its_charge_stays_out_of_the_log(user):
    start(user, unit("rifleman", 0, (5, 5)))
    [charge] = charges(user.view, 0)
    assert user.sees("General Gaudry") and user.sees("Colonel Carvell") and not user.sees("is ready")
    assert user.texts().count(f"0/{charge.cost}") == 3
    set_counters(user, user.match.snapshot.players[0], command=charge.cost)
    assert user.sees("Blue: General Advance is ready!") and user.sees("Ready")
    user.click("log")
    user.click("General Advance")
    user.settle()
    assert not user.sees("is ready") and not user.sees("Ready")
    assert user.sees(": General Advance") and not user.sees("Blue: Command")


def test_fog_hides_the_enemys_charge_but_not_the_commander(user):
    start(user, fog=True)
    [charge] = charges(user.view, 1)
    set_counters(user, user.match.snapshot.players[1], command=charge.cost)
    assert user.texts().count(f"0/{charge.cost}") == 2 and not user.sees("eady")
    user.hover("about", ("commander", 1))
    assert all(map(user.sees, ("Strength: ", "Drawback: ", "Power: Drumfire")))


def test_the_weather_and_its_forecast_say_what_they_do(user):
    start(user, unit("rifleman", 0, (5, 5)))
    set_counters(user, user.match.snapshot.entities[MATCH_UID], sky=1, sky_ahead=3)
    texts, prefabs = user.texts(), user.view.rules.prefabs
    bar = texts[texts.index("Weather") :][:6]
    assert bar == [
        "Weather",
        "Rain",
        prefabs["rain"].description,
        "Next round",
        "Night",
        prefabs["night"].description,
    ]
    user.hover("about", ("counter", "sky_ahead"))
    assert user.sees("Rain – ") and user.sees("Night – ") and user.sees("Drawn anew in each round")
    user.hover_tile((5, 5))
    assert user.sees("(Weather: Rain)")
    user.hover("about", ("flags", 0))
    assert user.sees("flags held") and not user.sees("costs your HQ")


def test_entry_points_are_marked_and_a_closed_one_says_why(user):
    start(user, unit("rifleman", 0, (1, 1)), flags=[0])
    assert marked(user, "entry") == set(user.view.flags[0].tiles) and user.sees("Green arrows")
    user.hover_tile((11, 0))
    assert user.sees("Entry point: the whole turn") and not user.sees("changes place")
    start(user, unit("rifleman", 0, (1, 1)), unit("rifleman", 1, (13, 0)), flags=[0])
    user.hover_tile((11, 0))
    assert not marked(user, "entry") and user.sees("This entry point is closed")


def test_an_hq_that_is_in_range_but_too_far_says_so(user):
    reach = user.game.resources.catalog.get(Ruleset, "breakthrough").combat.hq_reach
    start(user, unit("howitzer", 0, (21 - reach, 3)))
    assert user.sees("The enemy HQ is in range, but")
    user.hover_tile((22, 3))
    assert user.sees(f"An HQ can be hit only from within {reach} tiles")
    assert (22 - reach, 3) in marked(user, "range") and (21 - reach, 3) not in marked(user, "range")


def test_threats_spare_an_hq_that_is_too_far_and_show_its_guards(user):
    reach = user.game.resources.catalog.get(Ruleset, "breakthrough").combat.hq_reach
    for x, is_threatened in ((reach + 2, False), (reach + 1, True)):
        start(user, unit("mortar", 1, (x, 3)))
        user.click("threats")
        threats = marked(user, "threat")
        assert {(2, 4), (21, 3)} <= threats and ((1, 3) in threats) == is_threatened


def test_the_manual_opens_on_breakthrough_with_its_own_chapters(user):
    user.game.open.title()
    user.frame()
    user.click("manual")
    assert user.sees("Breakthrough") and user.sees("You win by getting there")
    user.click("page", 1)
    user.click("Weather")
    assert user.sees("Mist – ") and user.sees("Next round – ")
    user.click("section", "commander")
    assert user.sees("Strength: ") and user.sees("Power: Stand Fast")
    user.click("section", "ground")
    user.click("Flag")
    assert user.sees("charges your commander")


@pytest.mark.parametrize("language", ["en", "de"])
def test_all_of_its_content_has_words(user, language):
    catalog = user.game.resources.catalog
    rules, texts = (
        all_rules(catalog, catalog.get(Ruleset, "breakthrough")),
        catalog.get(Language, language).texts,
    )
    with user.screen.world:
        lines = [line for _, _, paragraphs in chapters(rules, catalog) for line in paragraphs]
        for prefab in rules.prefabs.values():
            lines += (unit_words if prefab.kind == "unit" else power_words)(prefab, rules)
    assert [gap for line in lines for gap in missing_from(line, texts)] == []
