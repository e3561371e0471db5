"""Saving and opening, and that no work is lost."""

import shutil
from pathlib import Path

import pytest

from components import Map
from tests.content.making import write
from tests.driver import Driver
from tests.editor.tour import page_to
from trench_ecs.maps.writing import map_text
from trench_ecs.mods.library import mods_folder
from trench_ecs.mods.loading import check_mods
from trench_ecs.mods.switches import set_enabled
from trench_ecs.screens.editor import saving, storage
from trench_ecs.screens.editor.model.draft import NOWHERE, draft_of, layout_of

SAMPLE = Path(__file__).parent / "samples" / "draft_1.json"


def flood(user, tile=(5, 5)):
    user.click("Water")
    user.click_tile(tile)
    return user.screen.work.draft


def save_as(user, name):
    user.screen.work.name = ""
    user.screen.refresh()
    user.frame()
    user.fill("name", name)
    user.click("save_map")


def open_map(user, name):
    user.click("open_map")
    while not any(text.words == name and text.layer == 1 for text in user.captions()):
        user.click("page", 1)
    user.click(name)


def files_in(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def test_a_saved_map_is_a_sound_mod_that_set_up_offers_at_once(user, home):
    flood(user)
    save_as(user, "Wet Wipers")
    assert files_in(home) == ["mods/map_wet_wipers.json"]
    assert check_mods([mods_folder() / "map_wet_wipers.json"]) == []
    user.click("back")
    user.click("new_battle")
    user.choose("map", "Wet Wipers")
    user.click("start")
    assert user.view.board.terrain[5][5] == "water"


@pytest.mark.parametrize("name", ["../../out", "C:\\con", "gunner", "{team}?*", "???", "Höhe 304 前線"])
def test_a_name_is_text_and_never_a_path(user, home, name):
    work = user.screen.work
    work.name = name
    work.save(user.game.resources.catalog, as_draft=False)
    [saved] = storage.own_maps()
    assert files_in(home.parent) == [f"home/mods/{saved.id}.json"]
    assert saved.id.startswith("map")
    assert storage.read_map(saved.path, user.game.resources.catalog).name == name


def test_a_map_needs_a_name(user, home):
    save_as(user, "  ")
    assert user.sees("Give the map a name")
    assert files_in(home) == []


def test_saving_over_another_map_asks_and_saving_again_does_not(user):
    save_as(user, "Ridge")
    first = (mods_folder() / "map_ridge.json").read_bytes()
    user.click("new_map")
    user.click("blank")
    flood(user)
    save_as(user, "RIDGE")
    user.click("Cancel")
    assert (mods_folder() / "map_ridge.json").read_bytes() == first
    user.click("save_map")
    user.click("yes")
    wet = flood(user, (6, 6))
    user.click("save_map")
    assert user.top == "Editor"
    assert draft_of(user.game.resources.catalog.get(Map, "map_ridge")) == wet


def test_a_renamed_map_keeps_its_file_and_id_even_by_way_of_a_draft(user, home):
    save_as(user, "Ridge")
    user.click("eraser")
    user.click_tile((0, 5))
    save_as(user, "Vale")
    user.click("rename")
    assert files_in(home) == ["drafts/map_vale.json", "mods/map_ridge.json"]
    user.click("undo")
    user.click("save_map")
    assert files_in(home) == ["mods/map_ridge.json"]
    assert user.game.resources.catalog.get(Map, "map_ridge").name == "Vale"


@pytest.mark.parametrize(("other", "id"), [("open", "map_vale"), ("map_new_map", "map_new_map")])
def test_a_first_real_name_brings_its_own_id_unless_the_old_one_is_needed(user, other, id):
    user.click("save_map")
    write(mods_folder(), {"rules.json": {"extends": "classic", "map": other}})
    save_as(user, "Vale")
    user.click("rename")
    assert files_in(mods_folder()) == [f"{id}.json", "rules.json"]
    assert user.game.resources.catalog.get(Map, id).name == "Vale"


def test_keeping_both_makes_a_new_map_and_the_old_one_is_then_another(user):
    save_as(user, "Ridge")
    save_as(user, "Vale")
    user.click("keep_both")
    assert files_in(mods_folder()) == ["map_ridge.json", "map_vale.json"]
    save_as(user, "Ridge")
    assert user.sees("Replace it?")


def test_a_mod_that_is_no_map_is_never_written_over(user):
    write(mods_folder(), {"Map_Ridge.json": {"extends": "gunner"}})
    save_as(user, "Ridge")
    assert files_in(mods_folder()) == ["Map_Ridge.json", "map_ridge_2.json"]


def test_a_map_with_problems_is_kept_as_a_draft_until_it_is_mended(user, home):
    save_as(user, "Ridge")
    playable = (mods_folder() / "map_ridge.json").read_bytes()
    user.click("eraser")
    user.click_tile((0, 5))
    user.click("save_map")
    assert user.sees("saved as a draft")
    assert (mods_folder() / "map_ridge.json").read_bytes() == playable
    user.click("back")
    user.click("editor")
    open_map(user, "Ridge")
    assert user.screen.work.draft.sides[0].hq == NOWHERE
    user.click("fault", 0)
    user.click_tile((0, 2))
    user.click("save_map")
    user.click("yes")
    assert files_in(home) == ["mods/map_ridge.json"]
    assert user.game.resources.catalog.get(Map, "map_ridge").sides[0].hq == (0, 2)


def test_a_generated_map_is_taken_up_as_unsaved_work(user):
    user.click("new_map")
    user.click("count", -1)
    user.click("generate")
    user.click("use_map")
    work = user.screen.work
    assert (user.top, len(work.draft.sides), work.unsaved) == ("Editor", 4, True)
    assert any(cell and cell.flag for _, cell in work.draft.tiles())
    assert user.sees("Ready to play")


def test_a_shipped_map_is_edited_as_a_copy(user):
    open_map(user, "Classic field")
    page_to(user, "Mixed")
    user.click("save_map")
    catalog = user.game.resources.catalog
    assert draft_of(catalog.get(Map, "map_classic_field_copy")) == draft_of(catalog.get(Map, "classic_field"))


def test_a_map_file_that_is_broken_and_off_can_be_mended_in_its_place(user):
    layout = layout_of(user.screen.work.draft, "mine", "Mine")
    path = mods_folder() / "by_hand.json"
    path.write_text(map_text(layout).replace("[0, 5]", "[5, 5]"))
    set_enabled(path, False)
    open_map(user, "Mine")
    user.click_tile((5, 5), "right")
    user.click_tile((0, 5))
    user.click("save_map")
    assert files_in(mods_folder()) == ["by_hand.json"]
    assert user.game.resources.catalog.get(Map, "mine").sides[0].hq == (0, 5)


def test_leaving_and_opening_ask_before_dropping_work(user, home):
    wet = flood(user)
    user.press("escape")
    user.click("Cancel")
    open_map(user, "Classic field")
    assert user.top == "Unsaved"
    user.press("escape", "escape")
    assert user.screen.work.draft == wet
    user.click("back")
    user.click("discard")
    assert (user.top, files_in(home)) == ("Title", [])


def test_undoing_every_edit_leaves_nothing_to_ask_about(user):
    flood(user)
    user.press("z", "escape")
    assert user.top == "Title"


def test_a_failing_disk_loses_nothing(user, monkeypatch):
    def fail(*_):
        raise OSError("the disk is full")

    monkeypatch.setattr(storage, "write_atomically", fail)
    flood(user)
    user.click("back")
    user.click("save")
    assert (user.top, user.screen.work.unsaved) == ("Editor", True)
    assert user.sees("the disk is full")


@pytest.mark.parametrize("end", [lambda user: user.game.quit(), lambda user: user.frame(saving.COPY_SECONDS)])
def test_work_is_offered_again_after_the_window_closed_or_the_game_died(user, home, end):
    wet = flood(user)
    end(user)
    with Driver() as later:
        later.click("editor")
        assert later.top == "Recovery"
        later.press("escape")
        assert (later.screen.work.draft, later.screen.work.unsaved) == (wet, True)
        later.click("save_map")
    assert files_in(home) == ["mods/map_new_map.json"]


@pytest.mark.parametrize(("text", "told"), [('{"version": 1}', "unsaved_map"), ("{", "unsaved_map")])
def test_a_recovery_copy_that_cannot_be_read_is_reported_and_kept(user, home, text, told):
    storage.recovery_path().write_text(text)
    user.click("back")
    user.click("editor")
    assert user.sees(told)
    [kept] = storage.own_drafts()
    assert kept.path.read_text() == text
    open_map(user, kept.name)
    assert user.top == "MapList"


def test_a_draft_of_the_first_format_opens_and_can_be_deleted(user, home):
    storage.drafts_folder().mkdir(parents=True)
    shutil.copy(SAMPLE, storage.drafts_folder())
    open_map(user, "Half done")
    draft = user.screen.work.draft
    assert (draft.size, draft.sides[1].hq, draft.units[0].prefab) == ((6, 3), NOWHERE, "gunner")
    user.click("open_map")
    user.click("delete")
    user.click("yes")
    assert (files_in(home), user.screen.work.unsaved) == ([], True)
