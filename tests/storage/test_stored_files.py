"""Each small stored file against a full disk, a second copy, a newer game and a busy Windows."""

import logging
from dataclasses import replace
from pathlib import Path

import pytest

from tests.content.making import MARKSMAN, write
from tests.driver import Driver
from tests.storage.trouble import DENIED, FULL, OtherCopy, busy, full_disk, hidden_files
from trench_ecs import BadInput, locks, logs
from trench_ecs.files import delete, write_atomically
from trench_ecs.missions.careers import Career, stored_careers
from trench_ecs.mods.library import install_mod, mods_folder
from trench_ecs.mods.starter import write_starter
from trench_ecs.mods.switches import SWITCHES, set_enabled, switched_off
from trench_ecs.net.client_parts.bookmarks import WATCHED, Watched
from trench_ecs.net.client_parts.tickets import WALLET, Ticket, keep_ticket, read_wallet
from trench_ecs.net.story_messages import Bookmark
from trench_ecs.screens.menus.remembered import SETUPS, SetupChoices
from trench_ecs.settings import SETTINGS, load_settings
from trench_ecs.unwritten import RETRY_SECONDS, Unwritten

FILES = {
    SETTINGS: ("keys", lambda old, name: old | {name: "q"}),
    SWITCHES: ("off", lambda old, name: (*old, name)),
    SETUPS: ("forms", lambda old, name: old | {name: SetupChoices()}),
    WALLET: ("address", lambda old, name: old + name),
    WATCHED: ("seats", lambda old, name: (*old, Watched(name, 1, Bookmark(1, 0), ""))),
    stored_careers(): ("campaigns", lambda old, name: old | {name: Career()}),
}
each_file = pytest.mark.parametrize("file", FILES, ids=lambda file: file.subject)


def adding(file, name):
    key, add = FILES[file]
    return lambda value: replace(value, **{key: add(getattr(value, key), name)})


def held(file, value=None):
    return "".join(getattr(one, "seat", one) for one in getattr(value or file.read(), FILES[file][0]))


@each_file
def test_changes_that_the_disk_refuses_count_at_once_and_are_written_later(file, home):
    told = []
    unwritten = Unwritten(lambda message, _: told.append(message.key))
    assert unwritten.change(file, adding(file, "a"))
    with full_disk():
        assert not unwritten.change(file, adding(file, "b"))
        assert not unwritten.change(file, adding(file, "c"))
        unwritten.tick(RETRY_SECONDS)
    assert (held(file), held(file, unwritten.load(file))) == ("a", "abc")
    # Another copy is quicker once there is room.
    file.change(adding(file, "x"))
    unwritten.tick(RETRY_SECONDS)
    assert (held(file), held(file, unwritten.load(file)), bool(unwritten)) == ("axbc", "axbc", False)
    assert told == ["notice.unwritten", "notice.unwritten", "notice.written"]
    assert hidden_files(home) == []


@each_file
def test_a_newer_file_is_left_as_it_is(file, home):
    write(home, {file.name: (newer := b'{"version": 99, "new": []}')})
    value, note = file.load()
    assert (value, note.key) == (file.shape(), "notice.newer_file")
    with pytest.raises(BadInput, match="update the game"):
        file.change(adding(file, "a"))
    assert [path.read_bytes() for path in home.rglob("*.json")] == [newer]


@each_file
def test_a_file_that_cannot_be_read_just_now_is_not_taken_for_broken(file):
    file.change(adding(file, "a"))
    with busy("read_bytes", times=100):
        assert dict(file.load()[1].values)["cause"] == DENIED
        with pytest.raises(BadInput, match=DENIED):
            file.change(adding(file, "b"))
    assert held(file) == "a"


@each_file
@pytest.mark.parametrize("method", ["replace", "read_bytes"])
def test_a_file_that_is_busy_for_a_moment_is_waited_for(file, method):
    file.change(adding(file, "a"))
    with busy(method, times=3) as left:
        file.change(adding(file, "b"))
    assert (held(file), left) == ("ab", [0])


@each_file
def test_a_broken_file_is_kept_aside_and_not_written_over(file, home):
    write(home, {file.name: "{"})
    file.change(adding(file, "a"))
    assert file.path.with_stem(f"{file.path.stem}.broken-1").read_bytes() == b"{"


def test_deleting_waits_for_a_busy_file_and_a_write_that_is_refused_for_good_leaves_no_litter(home):
    write_atomically(path := home / "a", b"old")
    with busy("replace", times=100), pytest.raises(PermissionError):
        write_atomically(path, b"new")
    assert (path.read_bytes(), hidden_files(home)) == (b"old", [])
    with busy("unlink", times=3):
        delete(path)
    assert not path.exists()


def test_two_processes_that_change_the_same_files_at_once_lose_no_change(monkeypatch):
    code = """
        from pathlib import Path
        from trench_ecs import locks
        from trench_ecs.mods.switches import set_enabled
        from trench_ecs.net.client_parts.tickets import Ticket, keep_ticket
        locks.WAIT_SECONDS = 100
        pause()
        for number in range(10):
            set_enabled(Path(f"theirs{number}"), False)
            keep_ticket(Ticket("url", f"theirs{number}", ""))
    """
    monkeypatch.setattr(locks, "WAIT_SECONDS", 100)
    with OtherCopy(code) as other:
        other.go_on()
        for number in range(10):
            set_enabled(Path(f"ours{number}"), False)
            keep_ticket(Ticket("url", f"ours{number}", ""))
        other.finish()
    names = {f"{whose}{number}" for whose in ("ours", "theirs") for number in range(10)}
    assert switched_off() == {ticket.code for ticket in read_wallet().tickets} == names


def test_a_change_waits_for_a_copy_that_hangs_in_the_middle_of_its_own(user, monkeypatch):
    code = """
        import os
        from dataclasses import replace
        from trench_ecs.settings import SETTINGS
        os.fsync = pause
        SETTINGS.change(lambda settings: replace(settings, music=1))
    """
    monkeypatch.setattr(locks, "WAIT_SECONDS", 0)
    with OtherCopy(code) as other:
        user.game.change_settings(effects=2)
        user.frame()
        assert user.sees("another copy of the game is using it")
        other.go_on()
        other.finish()
    user.wait(RETRY_SECONDS)
    assert (load_settings()[0].music, load_settings()[0].effects) == (1, 2)


def test_two_copies_keep_each_others_settings_and_keys(user, other):
    user.game.change_settings(nickname="Ann", keys={"dig": "f6", "hint": "f7"})
    other.game.change_settings(music=5, keys={"reroll": "f8"})
    user.game.change_settings(keys={"dig": "f6"})
    settings, _ = load_settings()
    assert (settings.nickname, settings.music, settings.keys) == ("Ann", 5, {"dig": "f6", "reroll": "f8"})


def test_a_setting_on_a_full_disk_applies_and_quitting_asks(user):
    with full_disk():
        user.click("Settings")
        user.click("switch", "shake")
        assert not user.game.resources.settings.shake and user.sees("Your settings could not be saved")
        user.game.quit()
        user.frame()
        assert not user.game.closed and user.sees(f"Your settings: {FULL}")
    user.click("Yes")
    assert user.game.closed and not load_settings()[0].shake


@pytest.mark.parametrize("file", [SETTINGS, SWITCHES], ids=lambda file: file.subject)
def test_the_window_says_to_update_the_game(file, home):
    write(home, {file.name: {"version": file.version + 1}})
    with Driver() as user:
        assert user.sees(f"{file.name} is from a newer Trench ECS. Update the game")


def test_a_mod_switch_on_a_full_disk_is_refused_and_stays_as_it_was(user):
    path = write(mods_folder(), {"a.json": MARKSMAN}) / "a.json"
    user.game.reload()
    user.click("mods")
    with full_disk():
        user.click("switch", path)
    assert user.sees(FULL) and user.game.library.mods[0].enabled


def test_a_mod_that_does_not_fit_on_the_disk_leaves_the_installed_one(user, tmp_path):
    source = write(tmp_path / "mine", {"a.json": MARKSMAN})
    installed = (install_mod(source) / "a.json").read_bytes()
    write(source, {"a.json": MARKSMAN | {"name": "Newer"}})
    with full_disk():
        user.game.install(source)
    user.frame()
    assert user.sees(FULL) and not user.sees("Installed")
    assert [path.read_bytes() for path in mods_folder().rglob("*.*")] == [installed]


def test_two_copies_that_install_one_mod_keep_both_versions(user, other, home, tmp_path):
    for copy, name in ((user, "First"), (other, "Second")):
        copy.game.install(write(tmp_path / name / "mine", {"a.json": MARKSMAN | {"name": name}}))
    assert b"Second" in (mods_folder() / "mine" / "a.json").read_bytes()
    assert b"First" in (home / "replaced_mods" / "1" / "mine" / "a.json").read_bytes()


def test_a_new_mod_that_does_not_fit_on_the_disk_can_be_made_again(home):
    with full_disk(), pytest.raises(BadInput, match=FULL):
        write_starter(home / "mine")
    assert write_starter(home / "mine").name == "mine.json"


def test_a_new_mod_is_not_named_as_a_device_of_windows(home):
    assert write_starter(home / "Con!").name == "new_con.json"


def note(handler, words):
    handler.handle(logging.makeLogRecord({"msg": words}))


def test_the_log_on_a_full_disk_says_so_once_and_catches_up(capsys):
    handler = logs.SharedLog(logs.log_path())
    with full_disk():
        note(handler, "one")
        note(handler, "two")
    note(handler, "three")
    assert capsys.readouterr().err.count(FULL) == 1
    assert logs.log_path().read_text("utf-8").split() == ["one", "two", "three"]


def test_two_copies_share_the_log_across_rotations(monkeypatch):
    monkeypatch.setattr(logs, "LARGEST", 50)
    handlers, lines = [logs.SharedLog(logs.log_path()) for _ in range(2)], [f"line-{n:02}" for n in range(20)]
    with busy("replace", times=1):
        for number, line in enumerate(lines):
            note(handlers[number % 2], line)
    oldest_first = sorted(logs.log_path().parent.iterdir(), reverse=True)
    assert len(oldest_first) == 3
    assert [line for path in oldest_first for line in path.read_text("utf-8").split()] == lines
