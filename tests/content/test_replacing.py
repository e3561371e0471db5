"""Installing a mod over an older one, also while the game watches it."""

import errno
import unicodedata
from contextlib import closing
from pathlib import Path

import pytest
import watchfiles

from tests.content.making import unit, write
from tests.content.test_watching import notices
from trench_ecs import BadInput
from trench_ecs.file_names import portable_name
from trench_ecs.mods import watching
from trench_ecs.mods.library import install_mod, load_library, mods_folder


def version(folder, hp, name="mine"):
    return write(folder / str(hp) / name, {"units/foot/a.json": unit(Health={"max": hp})})


def files_in(folder):
    return {path.relative_to(folder): path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def test_as_on_windows_no_folder_is_held_and_a_mods_new_version_is_watched(tmp_path, monkeypatch):
    monkeypatch.setattr(watching, "POLLS", True)
    monkeypatch.setattr(watchfiles, "watch", lambda *_, **__: pytest.fail("it holds folders open"))
    mod = install_mod(version(tmp_path, 1))
    write(mod, {".git/index": "a"})
    with closing(watching.ModWatcher([mods_folder(), mod])) as watcher:
        install_mod(new := version(tmp_path, 2))
        assert notices(watcher)
        assert files_in(mod) == files_in(new)
        write(mod, {"units/foot/a.json": unit(Health={"max": 3})})
        assert notices(watcher)
        write(mods_folder().parent, {"saves/a.json": {}, "mods/mine/.git/index": "b"})
        assert not notices(watcher, patience=0.4)


@pytest.mark.parametrize(
    ("method", "call"), [("write_bytes", 1), ("rename", 1), ("rename", 2), ("rename", 3)]
)
def test_a_failure_at_any_step_is_told_and_leaves_the_old_version(tmp_path, monkeypatch, method, call):
    install_mod(version(tmp_path, 1))
    write(mods_folder(), {"mine.json": []})
    before, new, real, calls = files_in(mods_folder()), version(tmp_path, 2), getattr(Path, method), []

    def failing(*arguments):
        calls.append(arguments)
        if len(calls) == call:
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(*arguments)

    monkeypatch.setattr(Path, method, failing)
    with pytest.raises(BadInput, match="No space left"):
        install_mod(new)
    assert files_in(mods_folder()) == before


def test_a_name_that_differs_in_case_or_in_how_accents_are_stored_is_the_same_mod(tmp_path):
    install_mod(version(tmp_path, 1, unicodedata.normalize("NFD", "armée")))
    installed = install_mod(version(tmp_path, 2, "Armée"))
    assert list(mods_folder().iterdir()) == [installed]


@pytest.mark.parametrize("name", ["mine .json", "mine..json", ".mine.json"])
def test_a_file_whose_stem_is_no_name_for_a_folder_is_installed_and_loads(tmp_path, name):
    assert install_mod(write(tmp_path, {name: unit()}) / name).name == "mine"
    assert [(mod.name, mod.broken) for mod in load_library().mods] == [("mine", False)]


@pytest.mark.parametrize(
    ("name", "stored"),
    [
        ("CON", "CON_"),
        ("nul.v2", "nul_.v2"),
        ("com1 .", "com1_"),
        ("a:b?", "a_b_"),
        ("..", "_"),
        ("Conquête 2", "Conquête 2"),
    ],
)
def test_a_name_is_changed_only_where_a_system_would_not_keep_it(name, stored):
    assert portable_name(name) == stored
