import time
from contextlib import closing

from tests.content.making import MARKSMAN, picture, unit, write
from trench_ecs.content.watching import ModWatcher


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


def test_nothing_to_watch_is_no_change():
    with closing(ModWatcher([])) as watcher:
        assert not watcher.changed()
