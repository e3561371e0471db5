import json

import pytest

from tests.ai.positions import write_mod
from trench_ecs import Match
from trench_ecs.mods.map_files import read_map

SHORT = "--games", 1, "--rounds", 1, "--jobs", 1, "--json"


def test_a_new_map_passes_check_and_is_played_by_its_file(trench_ecs, tmp_path):
    out = tmp_path / "Verdun 1916.json"
    options = "--seed 3 --size 30x20 --players 4 --holes 10 --mix rivers=0,ponds=0% --flags 1 --trenches 5"
    status, said, _ = trench_ecs("new-map", out, *options.split(), "--unit", "scout")
    assert (status, "seed 3" in said) == (0, True)
    assert trench_ecs("check", out)[:2] == (0, "0 errors, 0 warnings\n")
    state = Match.new(mods=[out], map="Verdun 1916").state()
    assert [len(state[key]) for key in ("players", "units", "trenches", "flags")] == [4, 4, 20, 1]
    rows = "".join(json.loads(out.read_text())["rows"])
    assert (len(rows), rows.count(" "), rows.count("~")) == (600, 60, 0)
    status, said, _ = trench_ecs("sim", "--map", out, *SHORT)
    assert (status, json.loads(said)["map"], len(json.loads(said)["wins"])) == (0, "Verdun 1916", 4)


def test_a_file_named_after_something_else_does_not_patch_it(trench_ecs, tmp_path):
    assert trench_ecs("new-map", tmp_path / "gunner.json")[0] == 0
    assert trench_ecs("check", tmp_path / "gunner.json")[0] == 0
    (path := tmp_path / "three_ways.json").write_text('{"extends": "open", "name": "Mine"}')
    assert (read_map(path).name, len(read_map(path).sides)) == ("Mine", 2)


@pytest.mark.parametrize(
    ("options", "status", "said"),
    [
        ("--size 5x5", 1, "from 12 × 8"),
        ("--holes 95", 1, "holes: expected 0 to 70, but found 95"),
        ("--size big", 2, "such as 24x14"),
        ("--mix rivers", 2, "such as rivers=0"),
    ],
)
def test_wrong_settings_leave_the_file_alone(trench_ecs, tmp_path, options, status, said):
    (out := tmp_path / "mine.json").write_text("precious")
    result = trench_ecs("new-map", out, *options.split())
    assert (result[0], said in result[2], out.read_text()) == (status, True, "precious")


def test_a_place_that_cannot_be_written_is_named(trench_ecs, tmp_path):
    status, _, errors = trench_ecs("new-map", tmp_path)
    assert (status, errors.startswith(f"{tmp_path}: cannot write the map")) == (1, True)


@pytest.mark.parametrize("command", ["sim", "play"])
def test_a_wrong_map_file_is_named_with_the_place(trench_ecs, tmp_path, command):
    def errors(map):
        status, _, said = trench_ecs(command, "--map", map)
        assert status == 1
        return said

    (path := tmp_path / "mine.json").write_text(
        '{"extends": "open", "legend": {".": {"terrain": {"mdu": 1}}}}'
    )
    assert errors(path).startswith(f'{path}: legend["."].terrain.mdu: unknown terrain "mdu"')
    assert "there is no such file" in errors(tmp_path / "gone.json")
    assert "expected one map" in errors(write_mod(tmp_path, {"id": "mine", "extends": "gunner"}))
    assert 'did you mean "quarry"?' in errors("quary")
