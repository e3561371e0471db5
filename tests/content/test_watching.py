import threading
import time
from contextlib import closing

import pytest

from tests.content.making import MARKSMAN, picture, unit, write
from tests.storage.trouble import barred
from trench_ecs.mods import watching
from trench_ecs.mods.watching import ModWatcher


@pytest.fixture(autouse=True, params=["notified", "polled"])
def both_ways(request, monkeypatch):
    monkeypatch.setattr(watching, "POLLS", request.param == "polled")


def notices(watcher, patience=10):
    """Whether a change comes. Its echoes are then waited out."""
    deadline = time.monotonic() + patience
    while not watcher.changed():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.01)
    time.sleep(0.3)
    watcher.changed()
    return True


def test_saves_by_rename_and_pictures_of_a_lone_file_are_noticed(tmp_path):
    write(tmp_path, {"a.json": unit(Sprite={"image": "art/a.png"}), "art/a.png": picture()})
    with closing(ModWatcher([tmp_path / "a.json"])) as watcher:
        write(tmp_path, {"art/a.png": picture(colour="red")})
        assert notices(watcher)
        for _ in range(2):
            (write(tmp_path, {"draft": MARKSMAN}) / "draft").replace(tmp_path / "a.json")
            assert notices(watcher)
        write(tmp_path, {"unrelated.json": {}})
        assert not notices(watcher, patience=0.4)


def test_a_folder_is_watched_with_the_folders_that_appear_in_it(tmp_path):
    with closing(ModWatcher([tmp_path / "mods"])) as watcher:
        for hp in (1, 2):
            write(tmp_path, {"mods/new/units/a.json": unit(Health={"max": hp})})
            assert notices(watcher)


def test_a_download_beside_the_mod_holds_nothing_up(tmp_path):
    mod, started = write(tmp_path / "mod", {"a.json": MARKSMAN}), threading.Event()

    def download():
        with (tmp_path / "download").open("wb", buffering=0) as file:
            for _ in range(4000):
                file.write(b"more")
                if started.wait(0.005):
                    break

    (thread := threading.Thread(target=download)).start()
    with closing(ModWatcher([mod])) as watcher:
        assert thread.is_alive()
        write(mod, {"a.json": unit()})
        assert notices(watcher)
    started.set()
    thread.join()


def test_a_folder_that_may_not_be_entered_leaves_the_others_watched(home, tmp_path):
    write(home, {"mods/a.json": MARKSMAN})
    mod = write(tmp_path / "own" / "mod", {"a.json": MARKSMAN})
    with barred(home), closing(ModWatcher([home / "mods", mod])) as watcher:
        write(mod, {"a.json": unit()})
        assert notices(watcher)


def test_nothing_to_watch_is_no_change():
    with closing(ModWatcher([])) as watcher:
        assert not watcher.changed()
