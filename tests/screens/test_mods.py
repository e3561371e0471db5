import pytest
import typer

from components import Health, Prefab
from tests.content.making import MARKSMAN, picture, write
from tests.driver import Driver, unit
from trench_ecs.mods.library import mods_folder
from trench_ecs.save_folder import list_saves

MISSPELT = {"id": "typo", "extends": "gunner", "components": {"Helth": {"max": 70}}}


def edit(user, files):
    """Save files in the mods folder, and tell the game as the watcher does."""
    write(mods_folder(), files)
    user.game.reload(edited=True)
    user.frame()


def marksman(**components):
    return {"marksman.json": MARKSMAN | {"components": components}}


def test_a_mod_is_listed_and_its_switch_applies_at_once_and_is_kept():
    path = write(mods_folder(), {"marksman.json": MARKSMAN}) / "marksman.json"
    with Driver() as user:
        user.click("Mods")
        assert user.sees("marksman") and user.sees("Loaded")
        user.click("switch", path)
        assert user.sees("Switched off") and not user.game.resources.catalog.find(Prefab, "marksman")
    with Driver() as user:
        assert not user.game.resources.catalog.find(Prefab, "marksman")
        user.click("Mods")
        user.click("switch", path)
        user.click("Back")
        user.click("Field manual")
        user.choose("ruleset", "Classic")
        user.click("Units")
        assert user.sees("Marksman")


def test_a_broken_mod_is_set_aside_with_its_problem_and_the_others_load():
    write(mods_folder(), {"bad.json": MISSPELT, "marksman.json": MARKSMAN})
    with Driver() as user:
        assert user.sees("The mod bad is set aside") and user.game.resources.catalog.find(Prefab, "marksman")
        user.wait(30)
        user.click("Mods")
        assert user.sees("Set aside until") and user.sees("Helth") and user.sees("Health")


def test_open_folder_opens_the_mods_folder(user, monkeypatch):
    opened = []
    monkeypatch.setattr(typer, "launch", opened.append)
    user.click("Mods")
    user.click("Open folder")
    assert opened == [str(mods_folder())]


def test_an_edit_reaches_the_running_match_and_a_bad_one_keeps_the_last_good(user):
    edit(user, marksman(Health={"max": 80}))
    user.start(phase="move", units=[unit("marksman", 0, (5, 4), hp=20)])
    edit(user, marksman(Health={"max": 200}))
    assert user.sees("50/200 HP") and user.sees("Mods reloaded.")
    edit(user, {"marksman.json": '{"extends": "gunner",\n "components": {'})
    user.wait(30)
    assert user.sees("marksman.json") and user.sees("The last good version stays") and user.sees("50/200 HP")
    user.click_tile((6, 4))
    edit(user, marksman(Health={"max": 40}))
    assert not user.sees("The last good version stays")
    assert user.view.occupants[6, 4][Health] == Health(40, 10)


@pytest.mark.parametrize("frames", [0, 14, 24, 40])
def test_pictures_can_be_taken_away_in_the_middle_of_an_attack(user, frames):
    def painted(file):
        strips = {"Sprite": {"image": file}, "Animation": dict.fromkeys(("idle", "attack", "hit"), file)}
        ids = ["grenadier", *(effect.id for effect in user.game.resources.catalog.prefabs("effect"))]
        patches = [{"id": id, "components": strips} for id in ids]
        return {"paint/all.json": patches, f"paint/{file}": picture(128, 32, colour=file[:-4])}

    edit(user, painted("green.png"))
    user.start(phase="attack", units=[unit("grenadier", 0, (7, 4)), unit("gunner", 1, (9, 4))])
    user.click_tile((9, 4))
    for _ in range(frames):
        user.frame(1 / 60)
    edit(user, painted("navy.png"))
    user.frame(1 / 60)
    arts = [quad.art for quads in user.screen.devices.surface.quads.values() for quad in quads]
    assert {
        art.picture for art in arts if hasattr(art, "picture")
    } <= user.game.resources.catalog.files.keys()
    assert user.view.occupants[9, 4][Health].current < 100


def test_the_sandbox_places_any_unit_for_either_side_and_then_plays(user):
    edit(user, marksman(Weapon={"damage": 33}))
    user.click("Mods")
    user.choose("ruleset", "Classic")
    user.click("Sandbox")
    user.click("Marksman")
    user.click_tile((5, 4))
    user.choose("side", "Red")
    for tile in ((9, 4), (9, 9), (9, 9), (20, 5)):
        user.click_tile(tile)
    assert user.sees("That tile is occupied")
    assert [(one.prefab, one.owner, one.tile) for one in user.view.units] == [
        ("marksman", 0, (5, 4)),
        ("marksman", 1, (9, 4)),
    ]
    user.click("Try it")
    user.press("space")
    user.click_tile((9, 4))
    user.settle()
    assert user.view.occupants[9, 4][Health].current == 67
    user.game.quit()
    assert list_saves() == []


def test_the_inspector_shows_the_components_of_what_is_pointed_at(user):
    user.start(units=[unit("gunner", 0, (5, 4), hp=64)], trenches=[(7, 7)])
    user.press("f2")
    user.hover_tile((5, 4))
    assert user.sees("Weapon") and user.sees("max 100, current 64")
    user.hover_tile((7, 7))
    assert user.sees("cover 10") and not user.sees("Weapon")
    user.hover("Reroll")
    assert user.sees("action reroll")
    user.press("f2")
    assert not user.sees("Inspector")
