"""Saves, autosaves and rescue saves against a full disk, a second copy and a newer game; and Continue."""

import pytest

from components import Mission
from tests.content.making import write
from tests.driver import Driver
from tests.storage.trouble import FULL, OtherCopy, full_disk, hidden_files, make_newer
from trench_ecs import BadInput, Match
from trench_ecs.mods.library import mods_folder
from trench_ecs.save_folder import OTHERS_KEPT, autosave, folder, list_saves, rescue, save_as
from trench_ecs.saves.file import Details
from trench_ecs.screens.campaign.mission import begin_mission
from trench_ecs.unwritten import RETRY_SECONDS
from trench_ecs.window.crash import Rescuer

SAVING = """
    import os
    from trench_ecs import Match
    from trench_ecs import save_folder
    from trench_ecs.saves.file import Details
    os.fsync = pause
    save_folder.{}(Match.new("classic", seed=7), Details("mine"))
"""


def saved_hashes():
    return [Match.load(entry.path).hash() for entry in list_saves()]


def resign(user):
    user.press("escape")
    user.click("resign")
    user.click("yes")
    user.settle()


def leave_after_a_turn(user, **scenario):
    user.start(**scenario)
    user.press("e")
    left = user.match.hash()
    user.game.open.title()
    return left


def test_an_autosave_that_fails_is_told_of_and_written_when_there_is_room(user):
    user.start()
    with full_disk():
        user.press("e")
        assert user.sees(f"Your battle could not be saved ({FULL})")
        user.wait(2 * RETRY_SECONDS)
        assert saved_hashes() == []
    user.wait(RETRY_SECONDS)
    assert saved_hashes() == [user.match.hash()] and user.sees("could now be saved")


@pytest.mark.parametrize("start", [Driver.start, Driver.start_split])
def test_quitting_on_a_full_disk_asks_once_and_can_be_called_off(user, start):
    start(user)
    user.press("1")
    with full_disk():
        for _ in range(2):
            user.game.quit()
            user.frame()
        assert not user.game.closed and user.sees(f"Your battle: {FULL}")
        user.click("Cancel")
        assert len(user.screen.panels) == 1
    user.game.quit()
    assert user.game.closed and saved_hashes() == [user.match.hash()]
    assert user.match.snapshot.units


def test_quitting_all_the_same_closes_the_game(user):
    user.start()
    user.press("1", "escape")
    with full_disk():
        user.click("Quit game")
        user.click("Yes")
        Rescuer(user.game).report()
    assert user.game.closed


def test_the_terminal_hears_of_work_that_an_interrupt_loses(user):
    user.start()
    user.press("1")
    with full_disk(), pytest.raises(BadInput, match=f"Your battle: {FULL}"):
        user.game.quit()
        Rescuer(user.game).report()


def test_leaving_on_a_full_disk_asks_and_the_battle_is_kept_for_later(user):
    user.start()
    user.press("1", "escape")
    left = user.match.hash()
    with full_disk():
        user.click("Quit to title")
        assert user.sees("Leave without saving?")
        user.click("Yes")
        assert user.top == "Title" and not user.sees("Continue")
        user.click("Quit game")
        user.click("Cancel")
    user.wait(RETRY_SECONDS)
    user.click("Continue")
    assert user.match.hash() == left


def test_loading_another_save_on_a_full_disk_asks(user):
    save_as(Match.new("classic"), Details("earlier"))
    user.start()
    user.press("1", "escape")
    user.click("Load")
    with full_disk():
        user.click("earlier")
    assert user.sees("Leave without saving?")


def test_a_rescue_save_on_a_full_disk_is_not_promised_and_is_written_later(user):
    user.start()
    user.press("1")
    before = user.match.hash()
    with full_disk():
        Rescuer(user.game)(RuntimeError("a fault"))
        user.frame()
        assert user.sees("could not be saved yet") and not user.sees("is saved in")
    user.wait(RETRY_SECONDS)
    assert ([entry.kind for entry in list_saves()], saved_hashes()) == (["rescue"], [before])


@pytest.mark.parametrize("same_battle", [False, True])
def test_a_second_copy_does_not_push_out_the_only_autosave(user, other, same_battle):
    user.start()
    user.press("e")
    if same_battle:
        other.game.open.title()
        other.click("Continue")
    else:
        other.start()
    user.press("e")
    for _ in range(8):
        other.press("e")
    assert saved_hashes()[0] == other.match.hash() and saved_hashes()[3:] == [user.match.hash()]


def test_autosaves_do_not_pile_up_and_an_unfinished_battle_outlasts_many_sittings_of_another():
    match = Match.new("classic")
    old = autosave(match, Details(battle="old", sitting="old"))
    for number in range(3 * OTHERS_KEPT):
        autosave(match, Details(battle="new", sitting=str(number)))
    assert old.exists() and len(list_saves()) == 1 + OTHERS_KEPT + 1


def test_a_newer_autosave_is_never_pushed_out(user):
    path = autosave(Match.new("classic"), Details())
    newer = make_newer(path)
    for _ in range(5):
        autosave(Match.new("classic"), Details())
    assert path.read_bytes() == newer and "update the game" in list_saves()[-1].problem.message


@pytest.mark.parametrize("save", [autosave, rescue, save_as])
def test_two_copies_that_save_at_the_same_moment_get_a_file_each(home, save):
    with OtherCopy(SAVING.format(save.__name__)) as other, Driver():
        save(Match.new("classic", seed=8), Details("mine"))
        assert len(list(folder().glob(".*.tmp"))) == 1
        other.go_on()
        other.finish()
    assert sorted(saved_hashes()) == sorted(Match.new("classic", seed=seed).hash() for seed in (7, 8))
    assert hidden_files(home) == []


@pytest.mark.parametrize("then", [Driver, lambda: autosave(Match.new("classic"), Details())])
def test_what_a_killed_copy_was_writing_is_cleared_away(home, then):
    with OtherCopy(SAVING.format("autosave")):
        assert list(folder().glob(".*.tmp"))
    (folder() / f".{'0' * 32}.tmp").write_bytes(b"from the first release")
    (folder() / ".notes.tmp").write_bytes(b"not the game's")
    then()
    assert hidden_files(home) == [".notes.tmp"]


def test_continue_opens_the_newest_unfinished_battle(user):
    leave_after_a_turn(user, seed=1)
    unfinished = leave_after_a_turn(user, seed=2)
    user.start(seed=2)
    user.press("e", "e", "e", "e", "escape")
    user.click("Save")
    user.press("enter", "escape")
    resign(user)
    user.click("leave")
    user.click("Continue")
    assert (user.top, user.match.hash()) == ("Battle", unfinished)


def test_a_battle_that_ends_in_a_later_sitting_leaves_nothing_to_continue(user):
    leave_after_a_turn(user)
    user.click("Continue")
    resign(user)
    user.click("leave")
    assert not user.sees("Continue")


def test_a_mission_that_is_complete_leaves_nothing_to_continue(user):
    lesson = {"kind": "mission", "id": "lesson", "scenario": {"ruleset": "classic"}}
    write(
        mods_folder(),
        {"lesson.json": lesson | {"objectives": [{"text": "Buy", "when": {"event": "bought"}}]}},
    )
    user.game.reload()
    begin_mission(user.game, user.game.resources.catalog.get(Mission, "lesson"))
    user.press("1")
    user.settle()
    assert user.sees("complete!") and not user.view.outcome
    user.click("leave")
    assert list_saves() and not user.sees("Continue")


def test_a_rematch_can_be_continued(user):
    user.start()
    resign(user)
    user.click("rematch")
    user.press("e")
    rematch = user.match.hash()
    user.game.open.title()
    user.click("Continue")
    assert user.match.hash() == rematch


def test_saves_that_name_no_battle_are_told_apart_by_their_openings(user):
    unfinished, finished = (Match.new("classic", seed=seed) for seed in (1, 2))
    autosave(unfinished, Details())
    for command in ("end_turn", "resign"):
        finished.apply({"do": command})
        autosave(finished, Details())
    user.game.open.title()
    user.click("Continue")
    assert user.match.hash() == unfinished.hash()
    resign(user)
    user.click("leave")
    assert not user.sees("Continue")


def test_a_save_that_another_copy_deletes_meanwhile_is_left_out_of_the_list(monkeypatch):
    kept, gone = (autosave(Match.new("classic"), Details()) for _ in range(2))
    monkeypatch.setattr("trench_ecs.save_folder._files", lambda: [kept, gone])
    gone.unlink()
    assert [entry.path for entry in list_saves()] == [kept]
