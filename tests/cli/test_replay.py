import json
import sys
from types import SimpleNamespace

from components import Purse
from tests.match.playing import played
from trench_ecs import Match


def test_verify_prints_the_final_state(trench_ecs, tmp_path):
    match = played(0)
    match.save(tmp_path / "won.trench")
    status, output, _ = trench_ecs("replay", tmp_path / "won.trench", "--verify")
    assert (status, json.loads(output)) == (0, match.state())


def test_verify_exits_1_on_a_mismatch(trench_ecs, tmp_path):
    match, path = played(0, 30), tmp_path / "rich.trench"
    Match(match.snapshot.having(match.snapshot.players[0].having(Purse(9999))), match.history).save(path)
    status, output, errors = trench_ecs("replay", path, "--verify")
    assert (status, output) == (1, "")
    assert errors.startswith(f"{path}: the replay does not match")


def test_verify_exits_1_on_a_cut_file(trench_ecs, tmp_path):
    Match.new().save(path := tmp_path / "cut.trench")
    path.write_bytes(path.read_bytes()[:-100])
    status, _, errors = trench_ecs("replay", path, "--verify")
    assert status == 1 and errors.startswith(f"{path}: the save is cut short")


def test_without_verify_the_window_gets_the_save_and_the_mods(trench_ecs, tmp_path, monkeypatch):
    watched = []
    launch = SimpleNamespace(watch_replay=lambda *arguments: watched.append(arguments))
    monkeypatch.setitem(sys.modules, "trench_ecs.window.launch", launch)
    assert trench_ecs("replay", tmp_path / "a.trench", "--mod", tmp_path)[0] == 0
    assert watched == [(tmp_path / "a.trench", [tmp_path])]
