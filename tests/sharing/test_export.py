"""Export writes one file that plays the same in a friend's game, and disturbs nothing there."""

import json
from dataclasses import replace
from pathlib import Path
from zipfile import ZipFile

import pytest

from components import Campaign, Health, Language, Map, Mission, Prefab
from tests.content.making import picture, write
from tests.driver import Driver
from trench_ecs import BadInput
from trench_ecs.content.definitions import written
from trench_ecs.match import start_mission
from trench_ecs.mods.exporting import export_work
from trench_ecs.mods.library import install_mod, load_library, mods_folder
from trench_ecs.mods.loading import load_catalog


def mission(id, prefab="ogre"):
    units = [{"prefab": prefab, "player": 0, "at": [4, 2]}, {"prefab": "scout", "player": 1, "at": [9, 2]}]
    return {
        "kind": "mission",
        "id": id,
        "name": id.title(),
        "players": ["human", "easy"],
        "scenario": {"ruleset": "frontline", "map": "moor", "units": units},
        "goals": [{"text": "goal.rout", "count": "units", "player": 1, "at_most": 0}],
    }


def unit(id, **components):
    return {"id": id, "extends": "gunner", "components": components}


@pytest.fixture
def author():
    frames = [{"frame": {"x": 0, "y": 0, "w": 32, "h": 32}, "duration": 100}]
    files = {
        "beasts/units/all.json": [
            unit("ogre", Sprite={"image": "..\\art\\Ogre.png"}),
            unit("troll", Animation={"sheet": "../art/troll.json"}, Recruit={"weight": 0}),
            unit("unused", Recruit={"weight": 0}),
            {"id": "scout", "components": {"Health": {"max": 11}}},
        ],
        "beasts/art/ogre.png": picture(),
        "beasts/art/troll.png": picture(colour="green"),
        "beasts/art/troll.json": {"frames": frames, "meta": {"app": "aseprite", "image": "troll.png"}},
        "story.json": [
            *(mission("hunt"), mission("cave", "troll"), {"id": "moor", "extends": "open"}),
            {"kind": "campaign", "id": "saga", "missions": [{"mission": "cave", "at": [9, 9]}]},
            {"id": "de", "texts": {"goal.rout": "Vertreibe sie", "name.hunt": "Jagd", "other": "Anderes"}},
        ],
        "balance.json": {"id": "rifleman", "components": {"Health": {"max": 999}}},
    }
    write(mods_folder(), files)
    library = load_library()
    assert not any(mod.broken for mod in library.mods)
    return library


@pytest.fixture
def go_to_friend(monkeypatch, tmp_path):
    return lambda: monkeypatch.setenv("TRENCH_ECS_HOME", str(tmp_path / "friend"))


def warnings():
    return [problem.message for mod in load_library().mods for problem in mod.problems]


def test_a_mission_takes_what_it_needs_and_no_more(author, tmp_path):
    done = export_work("hunt", author, tmp_path)
    theirs = load_catalog([done.path])
    assert (done.path.name, set(done.brought), done.changed) == (
        "hunt.mission.zip",
        {"ogre", "moor"},
        ["scout"],
    )
    assert theirs.definitions.keys() - load_catalog().definitions.keys() == {"hunt", "moor", "ogre"}
    assert theirs.get(Prefab, "ogre") == author.catalog.get(Prefab, "ogre")
    assert theirs.get(Prefab, "scout")[Health].max == 11
    assert theirs.get(Prefab, "rifleman") == load_catalog().get(Prefab, "rifleman")
    german = theirs.get(Language, "de").texts
    assert (german["goal.rout"], german["name.hunt"], "other" in german) == ("Vertreibe sie", "Jagd", False)
    states = [start_mission(one.get(Mission, "hunt"), one).state() for one in (theirs, author.catalog)]
    assert states[0]["units"] == states[1]["units"]


def test_a_campaign_takes_its_missions_and_their_sprite_sheets(author, tmp_path):
    theirs = load_catalog([export_work("saga", author, tmp_path).path])
    assert theirs.find(Campaign, "saga") and theirs.find(Mission, "cave") and not theirs.find(Mission, "hunt")
    assert theirs.get(Prefab, "troll") == author.catalog.get(Prefab, "troll")


def test_a_ruleset_takes_the_units_that_name_it(tmp_path):
    story = mission("hunt", "scout")
    story["scenario"] |= {"ruleset": "feud", "map": "open"}
    files = {"story.json": [story, {"id": "feud", "extends": "frontline"}]}
    write(mods_folder(), files | {"extra.json": unit("ogre", Recruit={"rulesets": ["feud"]})})
    assert set(export_work("hunt", load_library(), tmp_path).brought) == {"feud", "ogre"}


def test_exports_that_share_a_unit_bring_it_once(author, tmp_path, go_to_friend):
    files, before = [export_work(id, author, tmp_path).path for id in ("hunt", "saga", "moor")], warnings()
    install_mod(files[0])
    assert load_library().catalog.definitions == author.catalog.definitions
    assert warnings() == before
    go_to_friend()
    for file in files:
        install_mod(file)
    added = load_library().catalog.definitions.keys() - load_catalog().definitions.keys()
    assert added == {"hunt", "cave", "saga", "moor", "ogre", "troll"}


def test_a_friends_own_map_of_the_same_name_stays_whole(tmp_path, go_to_friend):
    def make(source):
        layout = replace(load_catalog().get(Map, source), name="Mine")
        write(mods_folder(), {"mine.json": written(layout) | {"kind": "map", "id": "mine"}})
        assert not warnings()
        return layout.rows, layout.sides

    sent = make("open")
    file = export_work("mine", load_library(), tmp_path).path
    go_to_friend()
    own = make("quarry")
    install_mod(file)
    maps = [(one.rows, one.sides) for one in load_library().catalog.all(Map) if one.name == "Mine"]
    assert len(maps) == 2 and sent in maps and own in maps


@pytest.mark.parametrize(("id", "cause"), [("hunnt", '"hunt"'), ("ogre", "unknown"), ("open", "comes with")])
def test_what_cannot_be_exported_is_refused_by_name(author, tmp_path, id, cause):
    with pytest.raises(BadInput, match=cause):
        export_work(id, author, tmp_path)


def test_from_one_window_to_another(author, home, go_to_friend):
    with Driver() as user:
        user.game.change_settings(nickname="Wilma")
        user.click("tutorial")
        assert user.sees("Assault course") and not user.sees("Hunt")
        user.click("back")
        user.click("own_missions")
        assert user.sees("Hunt") and not user.sees("Cave") and not user.sees("Assault course")
        user.click("export_work", "hunt")
        assert user.sees("Send hunt.mission.zip") and user.sees("other battles: Scout.")
    file = home / "exports" / "hunt.mission.zip"
    with ZipFile(file) as archive:
        assert json.loads(archive.read("mod.json"))["author"] == "Wilma"
    go_to_friend()
    with Driver() as user:
        user.game.install(file)
        user.click("own_missions")
        assert user.sees("You will find it under Your missions")
        user.click("map", "moor")
        assert user.screen.panels[-1].choices.map == "moor"
        user.click("back")
        user.click("mission", "hunt")
        assert [one["prefab"] for one in user.match.state()["units"]] == ["ogre", "scout"]


def test_the_frozen_export_still_plays():
    catalog = load_catalog([Path(__file__).parent / "samples" / "hunt.mission.zip"])
    units = start_mission(catalog.get(Mission, "hunt"), catalog).state()["units"]
    assert [(one["prefab"], one["hp"]) for one in units] == [("ogre", 100), ("scout", 11)]
