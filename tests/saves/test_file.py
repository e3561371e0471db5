import errno
import json
import os
import random
import subprocess
import sys
import time
from dataclasses import replace
from itertools import islice
from pathlib import Path

import pytest

from components import EndTurn, Health, Redo, Undo, Weapon
from tests.match.playing import SEEDS, moments, played, whole_match
from trench_ecs import BadInput, Match
from trench_ecs.engine.verifying import verify
from trench_ecs.match import read_save
from trench_ecs.saves import versions
from trench_ecs.saves.envelope import checksum, pack, unpack
from trench_ecs.saves.file import Details, write_save

SAMPLES = Path(__file__).parent / "samples"


@pytest.fixture
def path(tmp_path):
    played(0, 60).save(tmp_path / "battle.trench")
    return tmp_path / "battle.trench"


def rewrite(path, edit, seal=False):
    document = json.loads(path.read_bytes())
    edit(document)
    if seal:
        del document["checksum"]
        document["checksum"] = checksum(document)
    path.write_text(json.dumps(document))


def refusal_of(path):
    with pytest.raises(BadInput) as caught:
        Match.load(path).apply(EndTurn())
    assert str(caught.value).startswith(f"{path}: ")
    return str(caught.value)


@pytest.mark.parametrize("seed", SEEDS)
def test_saving_and_loading_at_any_point_is_the_same_as_not_stopping(seed, tmp_path):
    commands, hashes = whole_match(seed)
    match, chance = Match.new("classic", seed=seed), random.Random(seed)
    for position, command in enumerate(commands, 1):
        match.apply(command)
        if chance.random() < 0.15 or position == len(commands):
            match.save(tmp_path / "match.trench")
            match = Match.load(tmp_path / "match.trench")
        assert match.hash() == hashes[position]
    assert match.history.commands == list(commands)


def test_the_rules_come_back_whole(path):
    loaded, original = Match.load(path).snapshot.rules, Match.new("classic").snapshot.rules
    assert (loaded.ruleset, loaded.rosters) == (original.ruleset, original.rosters)
    for id, prefab in original.prefabs.items():
        assert set(loaded.prefabs[id].components) == set(prefab.components)
        assert replace(loaded.prefabs[id], components=prefab.components) == prefab


def test_undo_and_redo_go_as_far_after_loading(tmp_path):
    def walk(match):
        seen = []
        for command in (Undo(), Redo()):
            while not match.why_not(command):
                match.apply(command)
                seen.append(match.hash())
        return seen

    walks = []
    for match in islice(moments(1), 0, None, 25):
        for _ in range(2):
            if not match.why_not(Undo()):
                match.apply(Undo())
        match.save(tmp_path / "match.trench")
        walks.append(walk(match))
        assert walk(Match.load(tmp_path / "match.trench")) == walks[-1]
    assert max(map(len, walks)) > 4


def test_loading_needs_no_catalog_and_replays_nothing(path, monkeypatch):
    monkeypatch.delattr("trench_ecs.match.load_catalog")
    monkeypatch.delattr("trench_ecs.engine.base_match.settle")
    match = Match.load(str(path))
    assert (match.hash(), len(match.history.commands)) == (whole_match(0)[1][60], 60)


def test_a_save_plays_by_the_rules_it_began_with_after_its_mod_is_gone(tmp_path):
    mod = tmp_path / "marksman.json"
    mod.write_text('{"extends": "gunner", "components": {"Weapon": {"damage": 80}}}')
    match = Match.from_scenario({"ruleset": "classic", "offers": ["marksman"]}, mods=[mod])
    match.save(tmp_path / "modded.trench")
    mod.unlink()
    loaded = Match.load(tmp_path / "modded.trench")
    for command in ({"do": "buy", "offer": 0}, *[{"do": "reroll"}] * 5):
        assert loaded.apply(command) == match.apply(command)
    assert loaded.state() == match.state()
    assert loaded.snapshot.units[0][Weapon].damage == 80


def test_a_stat_that_play_took_past_a_prefabs_bounds_still_loads(tmp_path):
    view = Match.new("classic").snapshot
    Match(view.having(view.hqs[0].having(Health(5_000_000)))).save(tmp_path / "big.trench")
    assert Match.load(tmp_path / "big.trench").state()["players"][0]["hq"] == 5_000_000


def test_details_come_back_as_they_were(path):
    details = Details('"Höhe" [b]304\\\n', ("human", "hard"), bytes(range(256)), "ridge")
    write_save(path, Match.new("classic"), details)
    assert read_save(path)[1] == details


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_same_content_in_other_bytes_still_opens(path, encoding):
    document = dict(reversed(json.loads(path.read_bytes()).items()))
    path.write_bytes(json.dumps(document, indent=4).replace("\n", "\r\n").encode(encoding))
    assert Match.load(path).hash() == whole_match(0)[1][60]


def test_a_file_cut_anywhere_is_refused(path):
    data = path.read_bytes()
    for length in [*range(1, len(data), 97), len(data) - 1]:
        path.write_bytes(data[:length])
        assert "cut short" in refusal_of(path)


def test_a_flipped_bit_anywhere_is_refused(path):
    data, chance = path.read_bytes(), random.Random(0)
    for index in chance.sample(range(len(data)), 200):
        path.write_bytes(data[:index] + bytes([data[index] ^ 1 << chance.randrange(8)]) + data[index + 1 :])
        assert refusal_of(path)


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda save: save["rules"]["ruleset"]["economy"].update(max_units=99), "edited"),
        (lambda save: save.pop("checksum"), "edited"),
        (lambda save: save.pop("history"), "edited"),
        (lambda save: save.update(format=versions.FORMAT + 1), "format: the save is from a newer"),
        (lambda save: save.update(rules_version=99), "rules_version: the save is from a newer"),
        (lambda save: save.update(format="one"), "format: .*expected a version number"),
    ],
)
def test_an_edited_or_newer_file_is_refused_with_the_cause(path, edit, cause):
    rewrite(path, edit)
    with pytest.raises(BadInput, match=f"battle.trench: .*{cause}"):
        Match.load(path)


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda save: save.pop("rules"), "rules is missing"),
        (lambda save: save["rules"]["ruleset"].update(weather=1), "Ruleset has no field 'weather'"),
        (lambda save: save["rules"]["ruleset"].update(hq=7), "expected str, but found 7"),
        (lambda save: save.update(latest=pack([{"Wings": {}}])), 'unknown component "Wings"'),
        (lambda save: save.update(latest=pack([{}])), "Identity is missing"),
        (lambda save: save.update(latest=5), "latest: the save is damaged"),
        (lambda save: save.update(history="AAAA"), "history: the save is damaged"),
        (
            lambda save: save.update(history=pack(unpack(save["history"]) | {"commands": [{"do": "fly"}]})),
            "'fly'",
        ),
    ],
)
def test_nonsense_under_a_right_checksum_is_refused(path, edit, cause):
    rewrite(path, edit, seal=True)
    assert cause in refusal_of(path)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n\xff", "not a Trench ECS save"),
        (b'{"ruleset": "classic"}', "not a Trench ECS save"),
        (b"[" * 5000, "not a Trench ECS save"),
        (b" " * 9_000_000, "larger than 8 MB"),
    ],
    ids=["empty", "picture", "scenario", "deep", "huge"],
)
def test_a_foreign_file_is_refused(path, data, cause):
    path.write_bytes(data)
    assert cause in refusal_of(path)


def test_a_missing_file_or_a_folder_is_refused(tmp_path):
    assert "cannot be read" in refusal_of(tmp_path / "nothing.trench")
    assert "cannot be read" in refusal_of(tmp_path)


@pytest.mark.parametrize(
    ("call", "code"),
    [("os.fsync", errno.ENOSPC), ("pathlib.Path.open", errno.EROFS), ("os.replace", errno.EACCES)],
)
def test_a_full_disk_or_a_read_only_folder_leaves_the_earlier_save_intact(path, monkeypatch, call, code):
    def fail(*_):
        raise OSError(code, os.strerror(code))

    match, before = Match.new("classic"), path.read_bytes()
    with monkeypatch.context() as patch, pytest.raises(BadInput) as caught:
        patch.setattr(call, fail)
        match.save(path)
    assert str(caught.value) == f"{path}: cannot be saved: {os.strerror(code)}"
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def test_a_save_too_large_to_open_again_is_not_written(path):
    before = path.read_bytes()
    with pytest.raises(BadInput, match=r"cannot be saved: .*8 MB"):
        write_save(path, Match.new("classic"), Details(thumbnail=bytes(8_000_000)))
    assert path.read_bytes() == before


SAVER = """
import sys
from pathlib import Path
from trench_ecs.match import read_save
from trench_ecs.saves.file import Details, write_save

path = Path(sys.argv[1])
match, _ = read_save(path)
# Large, so that much of the loop's time goes to writing.
details = Details(thumbnail=bytes(1_000_000))
write_save(path, match, details)
print(flush=True)
while True:
    write_save(path, match, details)
"""


def test_a_process_killed_while_saving_leaves_a_save_that_opens(path):
    chance = random.Random(0)
    for _ in range(20):
        with subprocess.Popen([sys.executable, "-c", SAVER, path], stdout=subprocess.PIPE) as saver:
            try:
                assert saver.stdout.readline()
                time.sleep(chance.uniform(0, 0.03))
                assert saver.poll() is None
            finally:
                saver.kill()
        assert Match.load(path).hash() == whole_match(0)[1][60]


def test_every_format_has_a_sample_and_a_way_to_the_next():
    formats = range(1, versions.FORMAT + 1)
    assert {sample.name for sample in SAMPLES.iterdir()} == {f"format_{n}.trench" for n in formats}
    assert sorted(versions.MIGRATIONS) == list(formats[:-1])


def test_the_sample_of_format_1_opens_and_plays_on():
    match, details = read_save(SAMPLES / "format_1.trench")
    assert replace(details, thumbnail=details.thumbnail[:4]) == Details(
        "Höhe 304", ("human", "normal"), b"\x89PNG"
    )
    assert match.hash() == "a3bd267e65bffe82d64c71707ff377f5"
    verify(match)
    match.apply(Redo())
    assert match.hash() == "aa5c036b318048251aee9a7de92d0112"
    match.apply(Undo())
    match.apply(Undo())
    assert match.hash() == "c27067c0fb1de670694d6119026234e7"


def test_an_old_file_passes_through_each_later_migration(path, monkeypatch):
    def mark(document):
        document["summary"]["details"]["title"] = document["summary"]["details"].get("title", "") + "+"
        return document

    today = versions.FORMAT
    monkeypatch.setattr(versions, "FORMAT", today + 2)
    monkeypatch.setattr(versions, "MIGRATIONS", versions.MIGRATIONS | {today: mark, today + 1: mark})
    assert read_save(path)[1].title == "++"
