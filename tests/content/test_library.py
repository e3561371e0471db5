import shutil

import pytest

from components import Health, Prefab, Sprite
from tests.content.making import MARKSMAN, SAMPLES, original_game, picture, unit, write
from trench_ecs import BadInput
from trench_ecs.mods.library import install_mod, load_library, mods_folder
from trench_ecs.mods.loading import load_catalog
from trench_ecs.mods.switches import set_enabled


def gunner_with(hp):
    return {"id": "gunner", "components": {"Health": {"max": hp}}}


def broken(library):
    return {mod.name: str(mod.problems[0]) for mod in library.mods if mod.broken}


def test_installed_mods_load_by_name_after_what_they_require_and_then_the_extra_ones(tmp_path):
    files = {
        "a/mod.json": {"requires": ["The Base"]},
        "B.json": [],
        "c/mod.json": {"name": "The Base", "version": "2"},
    }
    write(mods_folder(), files | {"a/x.json": gunner_with(1), "c/x.json": gunner_with(2), "notes.txt": ""})
    library = load_library([write(tmp_path, {"0.json": MARKSMAN}) / "0.json"])
    listed = [(mod.name, mod.version, mod.installed) for mod in library.mods]
    assert listed == [("The Base", "2", True), ("a", "", True), ("B", "", True), ("0", "", False)]
    assert library.catalog.get(Prefab, "gunner")[Health].max == 1
    assert [len(mod.problems) for mod in library.mods] == [0, 1, 0, 0]
    assert "marksman" not in load_catalog().definitions


def test_a_broken_mod_and_those_that_need_it_are_set_aside_whole():
    files = {
        "bad/good.json": unit("innocent"),
        "bad/worse.json": "{",
        "early.json": {"extends": "marksman"},
        "fan/mod.json": {"requires": ["bad"]},
        "good.json": MARKSMAN,
        "lost/mod.json": {"requires": ["god"]},
        "x/mod.json": {"requires": ["y"]},
        "y/mod.json": {"requires": ["x"]},
    }
    write(mods_folder(), files)
    library = load_library()
    assert library.catalog.definitions.keys() - load_catalog().definitions.keys() == {"early", "marksman"}
    reasons = broken(library)
    assert reasons.keys() == {"bad", "fan", "lost", "x", "y"}
    assert 'needs the mod "bad", which is broken or switched off' in reasons["fan"]
    assert 'which is not there; did you mean "good"?' in reasons["lost"]
    assert "which in turn requires this one" in reasons["y"]


def test_the_mod_that_breaks_another_is_the_one_set_aside():
    ruleset = {"extends": "classic", "roster": ["gunner"]}
    write(mods_folder(), {"a.json": ruleset, "b.json": {"id": "gunner", "components": {"Recruit": None}}})
    assert broken(load_library()).keys() == {"b"}


def test_a_mod_that_was_unpacked_straight_into_the_folder_loads_once():
    write(mods_folder(), {"mod.json": {"name": "Loose"}, "marksman.json": MARKSMAN})
    assert [(mod.name, mod.problems) for mod in load_library().mods] == [("marksman", ())]


def test_a_switch_is_remembered():
    path = write(mods_folder(), {"a.json": MARKSMAN}) / "a.json"
    for on in (False, True):
        set_enabled(path, on)
        library = load_library()
        assert (library.mods[0].enabled, "marksman" in library.catalog.definitions) == (on, on)


def test_a_mod_that_is_asked_for_loads_once_even_if_it_is_off():
    path = write(mods_folder(), {"a.json": MARKSMAN}) / "a.json"
    set_enabled(path, False)
    assert [(mod.enabled, mod.problems) for mod in load_library([path]).mods] == [(True, ())]


def test_switches_of_version_1_are_read_and_damaged_ones_stop_nothing(home):
    write(mods_folder(), {"resting.json": MARKSMAN})
    shutil.copy(SAMPLES / "mod_switches_1.json", home / "mod_switches.json")
    assert not load_library().mods[0].enabled
    write(home, {"mod_switches.json": "{"})
    assert load_library().mods[0].enabled


def test_a_lone_file_is_installed_with_its_pictures_and_nothing_else(tmp_path):
    files = {"a.json": unit(Sprite={"image": "ART/a.png"}), "art/a.png": picture(), "diary.txt": "private"}
    source = write(tmp_path / "downloads", files)
    target = install_mod(source / "a.json")
    shutil.rmtree(source)
    assert sorted(path.name for path in target.rglob("*.*")) == ["a.json", "a.png"]
    catalog = load_library().catalog
    assert catalog.files[catalog.get(Prefab, "marksman")[Sprite].image] == picture()


def test_a_file_of_the_original_game_is_installed_with_its_strips(tmp_path):
    install_mod(original_game(tmp_path / "game") / "conf" / "unitConf.json")
    assert "classic_heavy_sniper" in load_library().catalog.definitions


def test_installing_over_a_mod_keeps_the_old_one(tmp_path, home):
    first = install_mod(write(tmp_path / "one" / "mine", {"a.json": gunner_with(1), "README": "first"}))
    set_enabled(first, False)
    folder = write(tmp_path / "two", {"a.json": gunner_with(2)})
    assert (
        install_mod(tmp_path / shutil.make_archive(str(tmp_path / "mine"), "zip", folder)).name == "mine.zip"
    )
    assert [path.name for path in mods_folder().iterdir()] == ["mine.zip"]
    assert load_library().catalog.get(Prefab, "gunner")[Health].max == 2
    assert (home / "replaced_mods/1/mine/README").read_text() == "first"


def test_installing_an_installed_mod_switches_it_on():
    path = write(mods_folder(), {"a.json": MARKSMAN}) / "a.json"
    set_enabled(path, False)
    assert install_mod(path) == path
    assert load_library().mods[0].enabled


def test_a_broken_mod_is_not_installed(tmp_path):
    with pytest.raises(BadInput, match="Helth"):
        install_mod(write(tmp_path / "mine", {"a.json": unit(Helth={})}))
    assert list(mods_folder().iterdir()) == []
