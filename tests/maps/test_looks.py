"""A map's look: where it comes from, and that it holds in saves, replays, rooms and the editor."""

import json
import re
import shutil
from dataclasses import replace
from pathlib import Path

import esper
import pytest

from components import Map, Mission
from components.scenery import Landmark, MapLook
from components.screen import Outdoors
from systems.frontend.land.laying import shown_land
from systems.frontend.painters.ground import Stamps
from systems.world import single
from tests.ai.positions import write_mod
from tests.driver import Driver
from tests.net.serving import Player
from tests.online.fence import fenced
from tests.online.tour import reach
from trench_ecs import Match
from trench_ecs.maps.brief import Brief
from trench_ecs.maps.generator import generate
from trench_ecs.maps.recognising import (
    look_in_id,
    look_to_keep,
    recognised_look,
    with_look_in_id,
    written_map,
)
from trench_ecs.match import read_save, start_mission
from trench_ecs.mods.loading import check_mods, load_catalog
from trench_ecs.net.content import checked, exported
from trench_ecs.net.requests import Ready
from trench_ecs.saves.file import Details, write_save
from trench_ecs.screens.editor import storage
from trench_ecs.screens.editor.model.draft import draft_of
from trench_ecs.screens.editor.model.shaping import resized
from trench_ecs.screens.editor.model.stock import stock_of

TESTS = Path(__file__).parents[1]
SALT = TESTS / "content" / "samples" / "format_4"
PAGE = (TESTS.parent / "docs" / "landscapes.md").read_text(encoding="utf-8")


def landscape(user):
    user.frame()
    with user.screen.world:
        return shown_land().pictures.survey.landscape.id


def test_every_shipped_map_and_mission_is_recognised_and_listed():
    catalog = load_catalog()
    matches = [(one, Match.new(map=one.id), one.id) for one in catalog.all(Map)]
    for mission in catalog.all(Mission):
        if layout := written_map(mission.scenario.get("map")):
            matches.append((layout, start_mission(mission, catalog), mission.id))
    for layout, match, id in matches:
        assert recognised_look(match.snapshot, catalog) == layout.look, id
        assert re.search(rf"^\| `{layout.look.landscape}` .*`{id}`", PAGE, re.MULTILINE), id


def test_a_mission_has_its_own_maps_look_though_another_map_has_the_same_board(tmp_path):
    snowy = {"id": "snowy", "extends": "open", "look": {"landscape": "deep_forest"}}
    task = {"id": "thaw", "extends": "frontline_school", "scenario": {"map": "snowy"}}
    catalog = load_catalog([write_mod(tmp_path, snowy, task)])
    view = start_mission(catalog.get(Mission, "thaw"), catalog).snapshot
    assert [recognised_look(view, catalog, id).landscape for id in ("", "thaw")] == [
        "sea_coast",
        "deep_forest",
    ]


def test_a_save_of_the_first_release_has_its_maps_look():
    match, details = read_save(TESTS / "saves" / "samples" / "format_1.trench")
    assert details.look is None
    assert recognised_look(match.snapshot, load_catalog()).landscape


def test_a_battle_sounds_like_its_landscape_and_names_the_ground_as_it_is_drawn(user):
    user.start(ruleset="frontline", map="old_front", phase="move")
    user.hover_tile((3, 0))
    assert (user.sees("Snow"), user.sees("Mud")) == (True, False)
    rows = enumerate(user.view.board.terrain)
    user.hover_tile(next((row.index("clay"), y) for y, row in rows if "clay" in row))
    assert user.sees("Slush (Clay)"), "the rules and the manual speak of clay"
    user.game.change_settings(language="de")
    user.hover_tile((4, 0))
    assert user.sees("Schnee")
    with user.screen.world:
        assert (single(Outdoors).ambience, single(Outdoors).sky) == ("ambience_forest", "sky_snow")


def test_a_mods_name_for_a_terrain_holds_in_a_landscape(tmp_path):
    with Driver(mods=[write_mod(tmp_path, {"id": "mud", "name": "Goo"})]) as user:
        user.start(ruleset="frontline", map="old_front", phase="move")
        user.hover_tile((3, 0))
        assert user.sees("Goo")


def test_a_generated_landscape_holds_through_restart_saving_and_replay(user, tmp_path):
    user.click("New battle")
    user.click("Generator")
    user.choose("landscape", "Coast")
    user.click("use_map")
    user.click("Start")
    user.screen.source.restart()
    assert landscape(user) == "sea_coast"
    write_save(path := tmp_path / "coast.trench", user.match, user.screen.source.described())
    # An older game refuses what it does not know in the summary, and passes over other keys.
    assert "look" not in json.loads(path.read_bytes())["summary"]["details"]
    for watch in (False, True):
        user.game.open.save(path, watch)
        assert landscape(user) == "sea_coast"


def test_a_map_file_or_a_scenario_is_played_in_its_landscape(trench_ecs, user, tmp_path, monkeypatch):
    monkeypatch.setattr("trench_ecs.window.launch.play", lambda start, *_: start(user.game))
    trench_ecs("new-map", path := tmp_path / "town.json", "--seed", "1", "--landscape", "ruined_town")
    trench_ecs("play", "--map", path)
    assert landscape(user) == "ruined_town"
    trench_ecs("play", "--scenario", TESTS / "cli" / "samples" / "scenario_4.json")
    assert landscape(user) == "deep_forest"


@pytest.mark.parametrize("size", [(2560, 720), (720, 1280)])
def test_the_country_reaches_every_edge_of_the_window(size):
    with Driver(size) as user:
        user.start(ruleset="frontline", map="four_corners")
        with user.screen.world:
            tiles = {(q.x, q.y) for _, one in esper.get_component(Stamps) for q in one.quads if q.width == 1}
        (left, top), (right, _) = user.pixel_of((0, 0)), user.pixel_of((1, 0))
        for x, y in ((0, 0), size):
            assert ((x - left) // (right - left), (y - top) // (right - left)) in tiles


def test_a_room_is_told_the_landscape_in_its_maps_id():
    catalog = load_catalog()
    layout = with_look_in_id(generate(Brief(landscape="deep_forest"), catalog))
    upload = exported(catalog, catalog.definitions["frontline"], layout)
    assert '"look"' not in upload
    view = Match.from_catalog(checked(upload), {"ruleset": "frontline", "map": layout.id}).snapshot
    assert look_in_id(layout.id, view, catalog) == MapLook("deep_forest")
    assert look_in_id("quarry", view, catalog) is None


def test_a_room_on_a_generated_map_shows_its_landscape(user):
    with fenced() as fence:
        rival = Player(fence.server.url, "Eve")
        try:
            for name in ("together", "host_game", "confirm"):
                user.click(name)
            reach(user, "RoomForm")
            user.click("Generator")
            user.choose("landscape", "Deep forest")
            user.click("use_map")
            user.click("start")
            reach(user, "WaitingRoom")
            rival.enter(user.screen.panels[1]._room.code).send(Ready())
            user.click("ready")
            reach(user, "OnlineBattle", rival)
            assert landscape(user) == "deep_forest"
        finally:
            rival.close()


def test_the_editor_sets_a_landscape_which_undo_takes_back_and_the_file_keeps(user):
    user.click("editor")
    assert landscape(user) == "farmland"
    user.click("look")
    user.choose("landscape", "Deep forest")
    user.choose("sky", "Night")
    user.click("apply")
    assert (landscape(user), user.sees("Slush")) == ("deep_forest", True)
    user.press("z")
    assert landscape(user) == "farmland"
    user.press("y")
    user.click("save_map")
    (saved,) = storage.own_maps()
    assert storage.read_map(saved.path, load_catalog()).look == MapLook("deep_forest", "sky_night")
    user.click("Test-play")
    assert (user.top, landscape(user)) == ("MapTest", "deep_forest")


def test_landmarks_move_with_a_resized_map():
    catalog, mill = load_catalog(), "landmark_windmill"
    look = MapLook(landmarks=tuple(Landmark(mill, at) for at in ((-1, 0), (20, 1), (23, 2))))
    draft = draft_of(replace(catalog.get(Map, "open"), look=look))
    wider = resized(draft, stock_of(catalog), (26, 12), ("middle", "both"))
    assert [one.at for one in wider.look.landmarks] == [(-1, 0), (24, 1), (27, 2)]


def test_a_draft_needs_version_2_only_for_a_look(tmp_path):
    layout = storage.read_draft(TESTS / "editor" / "samples" / "draft_2.json")
    assert layout.look == MapLook("deep_forest", "sky_night")
    for one, version in ((layout, 2), (replace(layout, look=None), 1)):
        storage.write_draft(path := tmp_path / "draft.json", one)
        written = json.loads(path.read_bytes())
        assert (written["version"], "look" in written["map"]) == (version, version == 2)
        assert storage.read_draft(path) == one


def test_a_look_changes_no_hash():
    scenario = json.loads((TESTS / "cli" / "samples" / "scenario_4.json").read_bytes())
    bare = scenario | {"map": {key: value for key, value in scenario["map"].items() if key != "look"}}
    assert Match.from_scenario(scenario).hash() == Match.from_scenario(bare).hash()


def test_the_manuals_examples_are_sound_and_show(tmp_path):
    pond, salt = map(json.loads, re.findall(r"```json\n(.*?)```", PAGE, re.DOTALL))
    for picture in SALT.glob("*.png"):
        shutil.copy(picture, tmp_path)
    assert check_mods([write_mod(tmp_path, pond, *salt)]) == []
    with Driver(mods=[SALT]) as user:
        catalog = user.game.resources.catalog
        assert generate(Brief(landscape="salt_flats"), catalog).look == MapLook("salt_flats")
        scenario = {"ruleset": "frontline", "map": "salt_pan", "phase": "move"}
        match = Match.from_catalog(
            catalog, scenario | {"units": [{"prefab": "scout", "player": 0, "at": [3, 3]}]}
        )
        user.game.open.match(
            match, Details(look=look_to_keep(catalog.get(Map, "salt_pan"), match.snapshot, catalog))
        )
        user.frame()
        user.hover_tile((5, 5))
        assert user.sees("Salt")
        with user.screen.world:
            shown = {q.art.picture for _, one in esper.get_component(Stamps) for q in one.quads if q.art}
        assert {"salt.png", "obelisk.png"} <= {Path(picture).name for picture in shown}


def test_check_tells_what_is_wrong_with_a_look(tmp_path):
    shutil.copy(SALT / "salt.png", tmp_path)
    marks = [{"scenery": "landmark_boat", "at": [5, 5]}, {"scenery": "summer_bog", "at": [-1, 0]}]
    mod = write_mod(
        tmp_path,
        {"kind": "scenery", "id": "blank"},
        {"kind": "scenery", "id": "puddle", "patch": "salt.png"},
        {"id": "moor", "extends": "farmland", "ambience": "ambience_farmlnd", "sky": "explosion"},
        {"id": "misspelt", "extends": "open", "look": {"landscape": "farmlnd"}},
        {"id": "bare", "extends": "open", "look": {"landmarks": marks, "crossings": [[99, 0]]}},
    )
    told = "\n".join(map(str, check_mods([mod])))
    for words in (
        "this scenery shows nothing",
        "in sets of 16, but the picture is 64 × 32",
        'did you mean "ambience_farmland"',
        '"explosion" has no Weather',
        'did you mean "farmland"',
        "the landmark at [5, 5] is not shown",
        '"summer_bog" has no "props"',
        "[99, 0] is no tile",
    ):
        assert words in told
