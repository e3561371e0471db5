"""Grids, and how any sheet goes with inheritance, zips, reloading, online rooms and the screen."""

import json
import re
import shutil
from contextlib import closing

import esper
import pytest
from jsonschema import Draft202012Validator

from components import Animation, Map, Prefab, Ruleset
from components.screen import Gauge, Pose
from systems.frontend.painters.figures import paint_figure
from tests.content.exporting import CLIPS, Looks, exported, figure, grid, png
from tests.content.making import reported, unit, write
from tests.content.test_watching import notices
from tests.driver import Driver
from trench_ecs.content import cutting
from trench_ecs.content.schema import content_schema
from trench_ecs.folders import DATA
from trench_ecs.mods.library import install_mod, load_library, mods_folder
from trench_ecs.mods.loading import load_catalog
from trench_ecs.mods.watching import ModWatcher
from trench_ecs.net import content as uploads

SHEET = {"sheet": "knight.json"}
ROWS = [[0, 1], [2, 3, 4, 5], [6, 7, 8], [9, 10]]
GRID = {"frame": [32, 32], "rows": ["Idle", "walk", "attack", "fall"]}
ART = exported() | {"grid.png": grid(ROWS), "strip.png": grid([[50, 51]]), "still.png": png(figure(60))}
OTHER = exported([20, 21], [("idle", 0, 0), ("hit", 1, 1)], image="other.png")
ART |= {"other.png": OTHER["knight.png"]}
BLOCKS = re.findall(r"```json\n(.*?)```", (DATA / "docs" / "sheets.md").read_text("utf-8"), re.DOTALL)


@pytest.fixture
def mod(tmp_path):
    """A mod of one file, with the art beside it."""
    art = ART | {"other.json": OTHER["knight.json"]}
    return lambda *entries: write(tmp_path / "mod", art | {"unit.json": entries}) / "unit.json"


@pytest.mark.parametrize(("size", "margin", "spacing"), [((32, 32), 0, 0), ((24, 40), 3, 2)])
def test_a_grid_has_an_animation_in_each_row(tmp_path, size, margin, spacing):
    how = GRID | {"frame": size, "margin": margin, "spacing": spacing}
    files = {
        "a.png": grid(ROWS, size, margin, spacing),
        "a.json": unit(Animation={"sheet": "a.png", "grid": how}),
    }
    looks = Looks(write(tmp_path, files), size=size)
    assert (looks.clips, looks.still, looks.fps, reported(tmp_path)) == (CLIPS, 0, 8, [])


@pytest.mark.parametrize(
    ("rows", "clips", "played"),
    [
        ([], None, {"idle": [*range(11)]}),
        (["", "run"], None, {"run": [2, 3, 4, 5]}),
        ([], {"idle": [1, 0], "hit": [4, 8]}, {"idle": [1, 0], "hit": [2, 6]}),
    ],
)
def test_a_grid_may_skip_rows_or_go_by_numbers(mod, rows, clips, played):
    made = mod(unit(Animation={"sheet": "grid.png", "grid": GRID | {"rows": rows}, "clips": clips}))
    assert Looks(made).clips == played


@pytest.mark.parametrize(
    ("animation", "message"),
    [
        ({"sheet": "grid.png"}, "a picture needs a grid"),
        ({"sheet": "grid.png", "grid": {"frame": [200, 32]}}, "no frame of 200 × 32 fits"),
        ({"sheet": "grid.png", "grid": {"frame": [1, 1]}}, "this grid has 16,384 frames; the limit is 4,096"),
        ({"sheet": "grid.png", "grid": GRID | {"frame": [64, 64]}}, "names 4 rows, but there is room for 2"),
        ({"sheet": "grid.png", "grid": GRID | {"frame": [30, 32]}}, "warning: frames of 30 × 32 do not fill"),
        ({"sheet": "grid.png", "grid": GRID | {"rows": ["idel"]}}, 'did you mean "idle"?'),
        ({"sheet": "grid.png", "grid": {"frame": 32}}, "grid.frame: expected a list of 2 numbers"),
        (SHEET | {"clips": {"run": [11]}}, "clips.run has the frame 11, but the sheet's are 0 to 10"),
        (SHEET | {"clips": {"run": "wlk"}}, 'unknown tag "wlk"; did you mean "Walk"?'),
        (SHEET | {"clips": {"atack": [1]}}, 'did you mean "attack"?'),
        (SHEET | {"grid": GRID}, "warning: this does nothing: only a sheet that is a picture has a grid"),
        ({"clips": {"run": [1]}}, 'warning: this does nothing without a "sheet"'),
        ({"sheet": "knigt.json"}, 'there is no such file; did you mean "knight.json"?'),
        ({"sheet": 7}, "expected the path of a sheet"),
        ({"sheet": ["knight.json", "other.json"]}, "each team's sheet needs the same animations"),
        ({"run": "knight.json"}, 'the JSON of a sheet goes in "Animation": {"sheet": ...}'),
    ],
)
def test_mistakes_are_explained(mod, animation, message):
    (problem,) = reported(mod(unit(Animation=animation)))
    assert message in problem


def test_aseprites_own_file_is_told_how_to_export(tmp_path):
    write(tmp_path, {"a.aseprite": b"\xe0\xa5", "a.json": unit(Animation={"sheet": "a.aseprite"})})
    assert "use File > Export Sprite Sheet" in reported(tmp_path)[0]


def test_all_sheets_together_have_a_limit(mod, monkeypatch):
    monkeypatch.setattr(cutting, "MAX_PIXELS", 500_000)
    assert reported(mod(*(unit(f"twin_{n}", Animation=SHEET) for n in range(20)))) == []
    errors = reported(mod(*(unit(f"own_{n}", Animation=SHEET | {"clips": {"hit": [n]}}) for n in range(10))))
    assert "all sheets and their animations together" in errors[0]


def test_what_is_written_wins_over_the_sheet(mod):
    animation = SHEET | {"run": "strip.png", "fall": None, "fps": 3}
    looks = Looks(mod(unit(Animation=animation, Sprite={"portrait": "still.png", "turns": False})))
    assert looks.clips == {"idle": [0, 1], "run": [50, 51], "attack": [6, 7, 8]}
    assert (looks.still, looks.portrait, looks.fps, looks.sprite.turns) == (0, [60], 3, False)


@pytest.mark.parametrize(("more", "fps", "idle"), [({"fps": 5}, 5, 2), ({"ready": "strip.png"}, 8, 3)])
def test_durations_give_way_to_fps_and_never_hurry_a_strip(tmp_path, more, fps, idle):
    files = exported(range(2), [], durations=[125, 190]) | {"a.json": unit(Animation=SHEET | more)}
    looks = Looks(write(tmp_path, ART | files))
    assert (looks.fps, len(looks.clips["idle"])) == (fps, idle)


@pytest.mark.parametrize("way", ["child", "patch"])
@pytest.mark.parametrize(
    ("components", "clips", "still"),
    [
        ({"Health": {"max": 5}}, CLIPS | {"spent": [50, 51]}, 0),
        ({"Animation": {"run": "strip.png"}}, CLIPS | {"spent": [50, 51], "run": [50, 51]}, 0),
        ({"Animation": {"clips": {"idle": [3]}}}, CLIPS | {"spent": [50, 51], "idle": [3]}, 3),
        ({"Animation": {"sheet": "other.json"}}, {"idle": [20], "hit": [21]}, 20),
        ({"Animation": {"sheet": None}}, {"spent": [50, 51]}, 0),
        ({"Animation": None}, {}, 0),
        ({"Sprite": {"image": "still.png"}}, {}, 60),
    ],
)
def test_children_and_patches(mod, way, components, clips, still):
    below = mod(unit(Animation=SHEET | {"spent": "strip.png"}))
    heading = {"id": "heir", "extends": "marksman"} if way == "child" else {"id": "marksman"}
    above = write(below.parent, {"above.json": heading | {"components": components}}) / "above.json"
    looks = Looks(below, above, id=heading["id"])
    assert (looks.clips, looks.still) == (clips, still)


def test_a_child_with_another_picture_is_cut_like_its_parent(mod):
    heir = {"id": "heir", "extends": "marksman", "components": {"Animation": {"sheet": "strip.png"}}}
    made = mod(unit(Animation={"sheet": "grid.png", "grid": GRID | {"rows": ["run"]}}), heir)
    assert Looks(made, id="heir").clips == {"run": [50, 51]}


def test_a_patch_gives_a_shipped_unit_a_sheet(mod):
    looks = Looks(mod({"id": "gunner", "components": {"Animation": SHEET}}), id="gunner")
    assert (looks.clips, looks.portrait) == (CLIPS, None)


def test_each_team_may_have_a_sheet(tmp_path):
    for folder, drawn in (("blue", [1, 2]), ("red", [3, 4])):
        write(tmp_path / folder, exported(drawn, []))
    write(tmp_path, {"a.json": unit(Animation={"sheet": ["blue/knight.json", "red/knight.json"]})})
    assert [Looks(tmp_path, team=team).clips["idle"] for team in (0, 1)] == [[1, 2], [3, 4]]


def test_a_zip_holds_a_sheet(mod, tmp_path):
    folder = mod(unit(Animation=SHEET)).parent
    assert Looks(shutil.make_archive(tmp_path / "packed", "zip", tmp_path, folder.name)).clips == CLIPS


def test_installing_a_lone_file_brings_its_sheet(mod):
    installed = install_mod(mod(unit(Animation=SHEET)))
    assert sorted(path.name for path in installed.iterdir()) == ["knight.json", "knight.png", "unit.json"]
    assert Looks(installed).clips == CLIPS


def test_loose_files_in_the_mods_folder_work():
    write(mods_folder(), exported() | {"unit.json": unit(Animation=SHEET)})
    library = load_library()
    assert [report.problems for report in library.mods] == [(), ()]
    assert library.catalog.get(Prefab, "marksman")[Animation].run


def test_a_new_export_is_noticed_and_reloaded(tmp_path):
    path = write(tmp_path, {"unit.json": unit(Animation={"sheet": "art/knight.json"})}) / "unit.json"
    write(tmp_path / "art", exported(range(2), []))
    with closing(ModWatcher([path])) as watcher:
        write(tmp_path / "art", {"knight.json": exported(range(2), [("run", 0, 1)])["knight.json"]})
        assert notices(watcher)
        assert Looks(path).clips == {"run": [0, 1]}
        write(tmp_path / "art", {"knight.png": exported([7, 8], [])["knight.png"]})
        assert notices(watcher)
        assert Looks(path).clips == {"run": [7, 8]}


def test_a_room_gets_the_unit_without_its_sheet(mod):
    catalog = load_catalog([mod(unit(Animation=SHEET))])
    ruleset = catalog.get(Ruleset, "classic")
    text = uploads.exported(catalog, ruleset, catalog.get(Map, ruleset.map))
    assert "knight" not in text
    assert uploads.checked(text).get(Prefab, "marksman").get(Animation) is None


def test_the_board_shows_the_sheets_frames(mod):
    units = [
        {"prefab": "marksman", "player": 0, "at": [5, 4]},
        {"prefab": "gunner", "player": 1, "at": [7, 4]},
    ]
    with Driver(mods=[mod(unit(Animation=SHEET))]) as user:
        user.start(ruleset="classic", phase="attack", units=units)
        user.click_tile((5, 4))
        user.click_at(user.pixel_of((7, 4)))
        resources, seen = user.game.resources, set()
        for _ in range(120):
            user.frame(1 / 60)
            with user.screen.world:
                for entity, (pose, _, animation) in esper.get_components(Pose, Gauge, Animation):
                    if animation.sheet:
                        cel = resources.gallery.image(next(paint_figure(entity, pose, resources)).art)
                        seen.add(cel.getpixel(cel.getbbox()[:2])[0])
    assert seen == {*CLIPS["idle"], *CLIPS["attack"]}


@pytest.mark.parametrize("block", BLOCKS, ids=range(len(BLOCKS)))
def test_each_block_of_the_manual_loads(tmp_path, block):
    Draft202012Validator(content_schema()).validate(json.loads(block))
    art = exported(tags=[("idle", 0, 1), ("Lunge", 2, 5)]) if "Lunge" in block else exported()
    if '"grid"' in block:
        art = {"knight.png": grid(ROWS, (32, 48))}
    assert reported(write(tmp_path, art | {"unit.json": block})) == []


@pytest.mark.parametrize(("id", "tag"), [("hq", "ruined"), ("explosion", "idle")])
def test_an_hq_or_an_effect_takes_a_sheet(tmp_path, id, tag):
    patch = {"id": id, "components": {"Animation": SHEET}}
    write(tmp_path, exported(range(2), [(tag, 0, 1)]) | {"patch.json": patch})
    assert (Looks(tmp_path, id=id).clips, reported(tmp_path)) == ({tag: [0, 1]}, [])
