"""Making, trying, saving and opening missions, as a user does."""

import json
import shutil
from dataclasses import replace
from io import BytesIO
from pathlib import Path

from PIL import Image

from components import EndTurn, Mission
from components.goals import Newcomer, Wave
from components.inputs import PadPressed, PadReleased
from components.veterans import Soldier
from systems.queries.growth import level_of, stars_of
from tests.driver import Driver, QuickThinker
from tests.editor.test_files import files_in, save_as
from trench_ecs.match import start_mission
from trench_ecs.mods.library import mods_folder
from trench_ecs.mods.loading import check_mods
from trench_ecs.screens.editor import storage
from trench_ecs.screens.editor.model.goals import Slot
from trench_ecs.screens.editor.model.painting import Ink
from trench_ecs.screens.editor.model.plan import mission_of
from trench_ecs.screens.minimap import minimap

SAMPLE = Path(__file__).parent / "samples" / "draft_3.json"
GOAL = Slot("goals", 0)
BY_HAND = """[
  // The hero of the piece.
  {"id": "runner", "extends": "scout"},
  {"kind": "mission", "id": "errand", "name": "Dash", "income": [0, 0],
   "scenario": {"ruleset": "frontline", "map": "open",
                "units": [{"prefab": "runner", "player": 0, "at": [4, 2]}]},
   "goals": [{"text": "Run", "count": "units", "area": [[9, 0], [9, 1]], "at_least": 1}],
   "triggers": [{"by": "commander_ashby", "say": "Go!"}]},
  {"id": "errand_two", "extends": "errand", "name": "Dash again"},
]"""


def make(user, aim):
    user.click("edit_mission")
    user.click("aim", aim)


def mission(user):
    return user.screen.work.draft.plan.mission


def open_mission(user, name):
    user.click("open_map")
    if not user.sees("Open a mission"):
        user.click("other_shelf")
    user.click(name)


def test_a_mission_is_made_saved_listed_and_exported(user, home):
    make(user, "reach")
    user.click("edit_mission")
    user.fill("title", "Over {there}")
    user.click("limit", -1)
    user.click("tab", "sides")
    user.click("gold", (1, 1))
    user.click("commander", (0, 1))
    user.click("tab", "debriefing")
    user.click("add_speech")
    user.type("Well run.")
    user.click("add_speech")
    user.click("tab", "goals")
    user.click("goal", GOAL)
    user.click("number", 1)
    user.click("area")
    user.drag(user.pixel_of((15, 3)), user.pixel_of((14, 1)))
    user.click("mission_tab", "waves")
    user.click("place_waves")
    user.click("arrival", 1)
    user.click_tile((18, 9))
    user.click("export")
    assert user.top == "Exported"
    saved = user.game.resources.catalog.get(Mission, "mission_over_there")
    assert check_mods([mods_folder() / "mission_over_there.json"]) == []
    assert (saved.name, saved.rules["round_limit"]) == ("Over {there}", 14)
    assert (saved.goals[0].text, saved.goals[0].area) == (
        "Bring 4 units to the marked area",
        ((14, 1), (15, 3)),
    )
    assert saved.waves[1:] == (Wave(3, 1, (Newcomer(user.screen.toolbox.chosen.unit, (18, 9)),)),)
    assert ([speech.say for speech in saved.debriefing], saved.scenario["map"]["sides"][1]["gold"]) == (
        ["Well run."],
        395,
    )
    assert len(list((home / "exports").iterdir())) == 1
    user.game.open.title()
    user.game.open.own_missions()
    user.frame()
    assert user.sees("Over {there}")


def test_own_words_stay_faults_show_at_once_and_all_is_undone(user):
    make(user, "defeat")
    before = user.screen.work.draft
    user.click("mission_tab", "goals")
    user.click("goal", GOAL)
    user.fill("text", "page")
    user.click("kind", "flags")
    assert (user.typed_in("text"), user.sees("Goal 1: it needs more flags")) == ("page", True)
    user.press("escape", "escape")
    user.click("fault", 0)
    user.click("suggest")
    assert mission(user).goals[0].text == "Take a flag"
    user.click("delete")
    assert user.sees("Nothing wins this mission")
    user.press("z", "z", "z", "z")
    assert (user.top, user.screen.work.draft) == ("MissionForm", before)
    user.press("escape")
    user.screen.pick_up(Ink("veteran"), None)
    user.press("z")
    assert (user.screen.work.unsaved, user.screen.toolbox.ink.kind) == (True, "terrain")
    assert user.screen.work.draft.plan is None


def test_a_test_has_the_briefing_the_goals_and_the_debriefing_and_loses_nothing(user):
    user.game.thinker = QuickThinker()
    user.game.change_settings(speed="instant")
    make(user, "hold")
    user.click("players")
    user.choose("seat", "Does nothing", 1)
    user.click("tab", "debriefing")
    user.click("add_speech")
    user.type("We held.")
    user.click("tab", "goals")
    user.click("goal", GOAL)
    for _ in range(5):
        user.click("number", -1)
    user.press("escape", "escape")
    history = user.screen.work.history
    user.press("space")
    assert user.sees("Help is on its way")
    user.press("space")
    assert user.sees("Hold out for one round")
    with user.screen.world:
        user.screen.source.play(EndTurn())
    user.until(lambda: user.top == "MapTestResults")
    user.click("editor")
    assert user.sees("We held.")
    user.press("space")
    assert (user.top, user.screen.work.history) == ("Editor", history)
    assert user.sees("You won your last test of it in round 2")
    user.press("z")
    assert user.sees("Test-play shows whether")


def test_a_file_written_by_hand_keeps_its_other_parts_and_its_original(user, home):
    (path := mods_folder() / "mine.json").write_text(BY_HAND)
    user.game.reload()
    before = user.game.resources.catalog.get(Mission, "errand")
    open_mission(user, "Dash")
    user.click("mission_tab", "rules")
    assert all(map(user.sees, ("Triggers: 1", "Other keys: income", "Other entries in its file: 2")))
    user.fill("description", "Quickly")
    user.click("back")
    user.click("save_map")
    assert files_in(home) == ["mods/mine.json", "originals/mine.json"]
    assert (home / "originals" / "mine.json").read_text() == BY_HAND
    assert user.game.resources.catalog.get(Mission, "errand") == replace(before, description="Quickly")
    assert [entry["id"] for entry in json.loads(path.read_text())] == ["runner", "errand", "errand_two"]
    save_as(user, "Sprint")
    user.click("rename")
    assert [entry.get("name") for entry in json.loads(path.read_text())] == [None, "Sprint", "Dash again"]
    assert user.game.resources.catalog.get(Mission, "errand").triggers == before.triggers
    save_as(user, "Dash again")
    assert user.sees("Replace it?")


def test_a_unit_gets_a_name_a_level_stars_and_kit_in_one_step_and_a_reinforcement_a_level(user):
    make(user, "hold")
    before = user.screen.work.draft
    user.click("select")
    user.click_tile(tile := before.units[0].at)
    user.fill("unit_name", "Iron {Maud}")
    user.click("level", 1)
    user.click("stars", -1)
    user.click("kit", (0, 1))
    user.click("kit", (1, 1))
    user.click("back")
    assert user.screen.work.history.past[-1] == before
    kit = user.screen.work.draft.units[0].carries
    user.click_tile(mission(user).waves[0].units[0].at)
    user.click("level", 1)
    user.click("back")
    user.click("save_map")
    catalog = user.game.resources.catalog
    saved = catalog.get(Mission, "mission_new_mission")
    assert [unit.level for unit in saved.waves[0].units][:2] == [2, 1]
    unit = start_mission(saved, catalog).snapshot.occupants[tile]
    assert (unit[Soldier].name, level_of(unit), stars_of(unit), len(set(kit))) == ("Iron {Maud}", 2, 3, 2)
    assert saved.scenario["map"]["units"][0]["carries"] == list(kit)


def test_the_briefings_picture_shows_the_area_to_reach(user):
    make(user, "reach")
    catalog, resources = user.game.resources.catalog, user.game.resources
    view = start_mission(mission_of(user.screen.work.body(catalog)), catalog).snapshot
    picture, gold = Image.open(BytesIO(minimap(view, resources, (220, 120)))), resources.theme.inks.gold
    (left, top), _ = mission(user).goals[0].area
    assert picture.getpixel((left * 10, top * 10 + 5)) == gold != picture.getpixel((left * 10 - 10, top * 10))


def test_a_named_unit_is_saved_in_a_map_and_in_an_old_scenario(user):
    user.screen.pick_up(Ink("unit", unit="scout"), 0)
    user.click_tile((4, 2))
    old = BY_HAND.replace('{"ruleset"', '{"version": 1, "ruleset"')
    (mods_folder() / "mine.json").write_text(old)
    for name in ("map_new_map.json", "mine.json"):
        user.click("select")
        user.click_tile((4, 2))
        user.fill("unit_name", "Pat")
        user.click("kit", (0, 1))
        user.click("back")
        user.click("save_map")
        assert '"Pat"' in (mods_folder() / name).read_text()
        assert check_mods([mods_folder() / name]) == []
        open_mission(user, "Dash")


def test_a_mission_with_problems_is_a_draft_of_version_3_and_so_is_its_recovery_copy(user, home):
    storage.drafts_folder().mkdir(parents=True)
    shutil.copy(SAMPLE, path := storage.drafts_folder() / "half.json")
    open_mission(user, "Half a mission")
    assert user.sees("Reinforcements of round 6")
    user.click("save_map")
    written, sample = json.loads(path.read_text()), json.loads(SAMPLE.read_text())
    assert (written["version"], written["mission"]) == (3, sample["mission"])
    user.click("fault", 0)
    user.click("round", (0, -1))
    mended = user.screen.work.draft
    user.game.quit()
    with Driver() as later:
        later.click("editor")
        later.click("recover")
        assert later.screen.work.draft == mended
        later.click("save_map")
        later.click("yes")
    assert files_in(home) == ["mods/mission_half_a_mission.json"]


def test_open_begins_with_the_missions_for_one_who_has_made_nothing_else(user):
    (mods_folder() / "mine.json").write_text(BY_HAND)
    user.click("open_map")
    assert user.sees("Open a mission")


def test_a_mission_that_cannot_be_read_is_told_and_left_alone(user):
    text = '{"kind": "mission", "name": "Odd", "scenario": {"ruleset": "classic"}, "goals": 5}'
    (path := mods_folder() / "odd.json").write_text(text)
    open_mission(user, "Odd")
    assert (user.top, user.sees("goals: expected"), path.read_text()) == ("MapList", True, text)


def test_a_pad_makes_a_mission_and_drags_its_area(user):
    user.push("x", *["dpad_right"] * 11, "dpad_up", "a")
    user.push("dpad_down", "a")
    user.screen.pick_up(Ink("area", goal=GOAL), None)
    user.push("dpad_up")
    left, top = user.screen.selection.cursor
    user.send(PadPressed("a", 0))
    user.push("dpad_right", "dpad_down")
    user.send(PadReleased("a", 0))
    user.frame()
    assert mission(user).goals[0].area == ((left, top), (left + 1, top + 1))
