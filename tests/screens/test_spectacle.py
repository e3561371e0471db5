"""A mod's weather and powers are seen and heard."""

import json

import esper
import pytest
from PIL import Image

from components.screen import Drawn, Flurry, Layer, Proclamation, Wash
from systems.frontend.painters.weather import MOST_PARTICLES
from tests.driver import Driver, unit

SNOW = {"colour": [255, 255, 255], "opacity": 20, "particles": "flake.png", "density": 100}
CHANGE = {"effect": "counter", "counter": "season", "add": 1}
MOD = [
    {
        "id": "season",
        "kind": "counter",
        "components": {
            "Count": {"scope": "match"},
            "Weather": {"skies": [{}, SNOW | {"drift": [0, 40], "sound": "wind"}]},
        },
    },
    {
        "id": "winter",
        "kind": "skill",
        "name": "General Winter",
        "components": {
            "Skill": {"morale": 0, "target": "self", "shape": "board", "effects": [CHANGE]},
            "Fanfare": {"sound": "drums", "on_friends": "surge"},
        },
    },
    {"id": "wintry", "extends": "frontline", "abilities": {"skills": ["winter"]}},
]


@pytest.fixture
def driver(tmp_path):
    (mod := tmp_path / "winter").mkdir()
    (mod / "winter.json").write_text(json.dumps(MOD))
    Image.new("RGBA", (4, 4), "white").save(mod / "flake.png")
    with Driver(mods=[mod]) as driver:
        units = [unit("rifleman", 0, (5, 4)), unit("rifleman", 0, (5, 6)), unit("rifleman", 1, (18, 4))]
        driver.start(ruleset="wintry", units=units)
        driver.settle()
        yield driver


def shown(driver, kind):
    with driver.screen.world:
        return dict(esper.get_component(kind))


def quads(driver):
    return driver.screen.devices.surface.quads


def heard(driver, name):
    resources = driver.game.resources
    return [sound for sound, _ in driver.speaker.sounds].count(
        resources.catalog.files[resources.theme.sounds[name]]
    )


def test_a_power_is_proclaimed_and_play_goes_on_under_the_band(driver):
    driver.click("General Winter")
    driver.settle()
    (band,) = shown(driver, Proclamation).values()
    pictures = [getattr(quad.art, "picture", "") for each in quads(driver).values() for quad in each]
    assert band.text == "General Winter"
    assert "commanders" in band.pictures[0]
    assert sum(str(picture).endswith("surge.png") for picture in pictures) == 2
    assert heard(driver, "drums") == 1
    driver.wait(2.5)
    assert not shown(driver, Proclamation)


def test_weather_sets_in_moves_and_passes(driver):
    assert not shown(driver, Wash)
    driver.click("General Winter")
    driver.settle()
    (wash,), (flurry,) = shown(driver, Wash), shown(driver, Flurry)
    assert shown(driver, Drawn)[wash].layer < Layer.MARKS
    assert heard(driver, "wind") == 1
    before = quads(driver)[flurry]
    driver.wait(0.5)
    assert 0 < len(before) <= MOST_PARTICLES
    assert quads(driver)[flurry] != before
    driver.click("end_turn")
    driver.click("yes")
    driver.settle()
    assert heard(driver, "wind") == 2
    driver.click("General Winter")
    driver.settle()
    driver.wait(1)
    assert not shown(driver, Wash)
    assert flurry not in quads(driver)
