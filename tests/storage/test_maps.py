"""The editor's maps, drafts and recovery copies against a full disk, a second copy and a newer game."""

import pytest

from tests.content.making import write
from tests.driver import Driver
from tests.editor.test_files import files_in, flood, open_map, save_as
from tests.storage.trouble import FULL, OtherCopy, full_disk
from trench_ecs.screens.editor import storage
from trench_ecs.screens.editor.model.draft import draft_of
from trench_ecs.screens.editor.saving import COPY_SECONDS
from trench_ecs.unwritten import RETRY_SECONDS
from trench_ecs.window.crash import Rescuer


@pytest.fixture(autouse=True)
def editing(user):
    user.click("editor")


def recoverable():
    return [draft_of(storage.read_draft(path)) for path in sorted(storage.recovery_paths())]


def spoil(user):
    """A map without an HQ is saved as a draft."""
    user.click("eraser")
    user.click_tile((0, 5))


@pytest.mark.parametrize("testing", [False, True])
def test_quitting_on_a_full_disk_asks_and_the_map_is_kept_when_there_is_room(user, testing):
    with full_disk():
        wet = flood(user)
        if testing:
            user.press("space")
        user.game.quit()
        user.frame()
        assert not user.game.closed and user.sees(f"Your unsaved map: {FULL}")
        user.click("Cancel")
    user.wait(RETRY_SECONDS)
    assert recoverable() == [wet]


def test_discarded_work_is_not_asked_about_again(user, home):
    flood(user)
    with full_disk():
        user.frame(COPY_SECONDS)
        user.click("back")
        user.click("discard")
        user.click("quit")
    assert user.game.closed and files_in(home) == ["settings.json"]


@pytest.mark.parametrize("as_draft", [False, True])
def test_saving_on_a_full_disk_leaves_the_earlier_file_and_the_work_unsaved(user, as_draft):
    if as_draft:
        spoil(user)
    save_as(user, "Ridge")
    [(path, earlier)] = user.screen.work.files.items()
    user.click("brush")
    flood(user)
    with full_disk():
        user.click("save_map")
    assert user.sees(FULL) and user.screen.work.unsaved and path.read_bytes() == earlier


def test_an_unexpected_error_keeps_the_latest_stroke(user):
    wet = flood(user)
    Rescuer(user.game)(RuntimeError("a fault"))
    assert recoverable() == [wet]


def test_the_map_of_a_running_copy_is_not_offered_and_that_of_a_killed_one_is(user):
    code = """
        from tests.driver import Driver
        user = Driver()
        user.click("editor")
        user.click("Water")
        user.click_tile((7, 7))
        user.frame(100)
        pause()
    """
    with OtherCopy(code):
        [theirs] = recoverable()
        user.click("back")
        user.click("editor")
        assert user.top == "Editor"
        ours = flood(user)
        user.game.quit()
    offered = []
    with Driver() as later:
        later.click("editor")
        while later.top == "Recovery":
            offered += recoverable()
            later.click("discard")
    assert offered.count(ours) + offered.count(theirs) == len(offered) == 3 and recoverable() == []


def test_a_recovery_copy_is_written_again_if_a_copy_without_locks_takes_its_place(user, other):
    ours = flood(user)
    user.frame(COPY_SECONDS)
    other.click("editor")
    other.click("discard")
    theirs = flood(other, (7, 7))
    for copy in (other, user):
        copy.game.quit()
    assert recoverable() == [ours, theirs]


@pytest.mark.parametrize("as_draft", [False, True])
def test_saving_over_what_another_copy_has_saved_asks(user, other, as_draft):
    if as_draft:
        spoil(user)
    save_as(user, "Ridge")
    other.click("editor")
    open_map(other, "Ridge")
    flood(other, (7, 7))
    other.click("save_map")
    [(path, theirs)] = other.screen.work.files.items()
    user.click("save_map")
    assert user.sees("has been changed outside this editor") and path.read_bytes() == theirs


def test_newer_drafts_and_recovery_copies_are_left_as_they_are(user, home):
    newer = {"unsaved_map.json": b'{"version": 4}', "drafts/ridge.json": b'{"version": 4}'}
    write(home, newer)
    user.click("back")
    user.click("editor")
    assert user.sees("update the game")
    flood(user)
    user.frame(COPY_SECONDS)
    save_as(user, "ridge")
    assert not user.screen.work.unsaved
    assert {name: (home / name).read_bytes() for name in newer} == newer
