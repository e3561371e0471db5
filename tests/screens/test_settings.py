import json
from dataclasses import replace
from inspect import signature
from pathlib import Path

import pytest

from components import Commander
from components.theme import Settings, Theme
from tests.content.making import write
from tests.driver import Driver, unit
from trench_ecs.mods.loading import load_catalog
from trench_ecs.screens.battle.parts import AddOn
from trench_ecs.screens.screen import Panel
from trench_ecs.settings import load_settings, save_settings

SAMPLE = Path(__file__).parent / "samples" / "settings_1.json"
FROZEN = Settings(
    nickname="Zoë",
    music=15,
    effects=35,
    fullscreen=True,
    interface_scale=80,
    speed="fast",
    shake=False,
    palette="red_green",
    auto_phase_end=False,
    keys={"dig": "ctrl+g"},
)


def rebind(user, action, key):
    while not any(found.control.action.value == action for found in user.controls()):
        user.click("page", 1)
    user.click("rebind", action)
    user.press(key)


def test_the_frozen_sample_loads(home):
    write(home, {"settings.json": SAMPLE.read_bytes()})
    assert load_settings() == (FROZEN, None)


def test_the_frozen_sample_of_version_2_loads(home):
    write(home, {"settings.json": SAMPLE.with_stem("settings_2").read_bytes()})
    assert load_settings() == (replace(FROZEN, interface_scale=150), None)


def test_version_2_is_written_only_while_the_interface_is_larger_than_version_1_allows(home):
    for scale, version in ((100, 1), (110, 2), (150, 2), (70, 1)):
        save_settings(replace(FROZEN, interface_scale=scale))
        assert json.loads((home / "settings.json").read_bytes())["version"] == version


def test_every_setting_is_kept(user):
    user.click("Profile")
    user.fill("nickname", "Zoë")
    user.click("Back")
    user.click("Settings")
    user.slide("music", 0.15)
    user.slide("effects", 0.35)
    user.slide("interface_scale", 1 / 8)
    user.choose("speed", "Fast")
    user.choose("palette", "For red-green blindness")
    for switch in ("fullscreen", "shake", "auto_phase_end"):
        user.click("switch", switch)
    user.click("Keys")
    rebind(user, "dig", "ctrl+g")
    assert load_settings() == (FROZEN, None)


def test_settings_apply_at_once_in_the_battle_behind(user):
    user.start(phase="move", units=[unit("gunner", 0, (5, 4))])
    wide = user.control("End turn").rect[2]
    user.press("escape")
    user.click("Settings")
    user.slide("music", 0.2)
    assert user.speaker.music[1] == 0.2
    user.slide("interface_scale", 0)
    user.choose("speed", "Instant")
    user.press("escape", "escape")
    assert user.control("End turn").rect[2] == round(0.7 * wide)
    user.click_tile((8, 4))
    assert user.screen.situation.shown.units[0].tile == (8, 4)


def test_the_profile_shows_in_the_battle(user):
    commander = user.game.resources.catalog.all(Commander)[2]
    user.click("Profile")
    user.fill("nickname", "{team} [b]")
    user.click("commander", commander.id)
    user.start()
    arts = [quad.art for quads in user.screen.devices.surface.quads.values() for quad in quads]
    assert user.sees("Blue · {team} [b]")
    assert [art.team for art in arts if getattr(art, "picture", None) == commander.portrait] == [0]


@pytest.mark.parametrize("text", ['{"music": 5', '{"music": 900}', '{"version": 0}', "[]", ""])
def test_a_broken_file_gives_the_defaults_and_a_note_and_is_kept_aside(home, text):
    write(home, {"settings.json": text, "settings.broken-1.json": "earlier"})
    with Driver() as user:
        assert user.game.resources.settings == Settings() and user.sees("kept as settings.broken-2.json")
    assert [path.read_text() for path in sorted(home.glob("settings*"))] == ["earlier", text]


def test_choices_whose_mod_is_gone_fall_back(home):
    gone = {"language": "xx", "palette": "xx", "commander": "xx", "keys": {"xx": "q"}}
    write(home, {"settings.json": gone})
    with Driver() as user:
        user.start()
        user.press("q", "escape")
        user.click("Settings")
        assert user.sees("English") and user.sees("Standard")


def test_a_rebound_key_works_and_shows_on_its_button(user):
    user.click("Settings")
    user.click("Keys")
    rebind(user, "reroll", "f9")
    user.start()
    user.press("r")
    assert "F9" in user.texts() and not user.match.history.commands
    user.press("f9")
    assert [command.do for command in user.match.history.commands] == ["reroll"]


def test_a_clash_is_warned_of_until_the_defaults_are_back(user):
    user.click("Settings")
    user.click("Keys")
    rebind(user, "dig", "e")
    assert user.sees("Warning: E is the key of both “End turn” and “Dig”.")
    user.click("Default keys")
    assert not user.sees("Warning") and load_settings()[0].keys == {}


def test_a_newer_action_leaves_its_key_to_one_that_the_player_chose(home):
    key = load_catalog().get(Theme, "theme").keys["last_turn"]
    write(home, {"settings.json": {"version": 1, "keys": {"reroll": key}}})
    with Driver() as user:
        keys = user.game.resources.keys
        assert (keys["reroll"], keys["last_turn"]) == (key, "")
        user.click("Settings")
        user.click("Keys")
        user.click("Default keys")
        assert user.game.resources.keys["last_turn"] == key


def test_a_language_changes_the_words_and_not_the_hash(tmp_path):
    texts = {"name.button_end_turn": "Avast", "name.gunner": "Deckhand"}
    pirate = {"kind": "language", "id": "pirate", "name": "Pirate", "texts": texts}
    hashes = []
    for mods in ([], [write(tmp_path / "pirate", {"pirate.json": pirate})]):
        with Driver(mods=mods) as user:
            user.start(offers=["gunner"])
            user.press("escape")
            user.click("Settings")
            user.choose("language", "Pirate" if mods else "English")
            user.press("escape", "escape", "1")
            assert (user.sees("Avast"), user.sees("Next phase")) == (bool(mods), True)
            hashes.append(user.match.hash())
    assert hashes[0] == hashes[1]


def test_no_key_calls_a_panel_that_means_something_else_by_its_action(user):
    def below(kind):
        return [kind, *(one for child in kind.__subclasses__() for one in below(child))]

    theme = user.game.resources.theme
    for action in {*theme.keys, *theme.gamepad.buttons.values()}:
        for panel in (*below(Panel), *below(AddOn)):
            if handler := getattr(panel, f"on_{action}", None):
                # A key brings no value.
                signature(handler).bind(panel)
