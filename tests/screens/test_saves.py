import errno
import os

import pytest

from components import Health
from tests.content.making import picture, write
from tests.driver import Driver, unit
from trench_ecs.save_folder import folder, list_saves


def save(user, title):
    user.press("escape")
    user.click("Save")
    user.type(title)
    user.press("enter")


def play_turns(user, count):
    """Returns the hash at the start of each next turn."""
    hashes = []
    for _ in range(count):
        user.press("e")
        hashes.append(user.match.hash())
    return hashes


def test_a_saved_battle_is_listed_and_loads_as_it_was(user):
    user.start()
    user.press("1")
    saved = user.match.hash()
    save(user, "../Somme {round} ü")
    assert user.sees("Saved as save-Somme-round-ü.trench.")
    user.press("escape", "2", "escape")
    user.click("Load")
    assert user.sees("Human – Human · Classic · round 1")
    user.click("../Somme {round} ü")
    assert (user.top, user.match.hash()) == ("Battle", saved)
    user.press("z")
    assert not user.view.units


def test_deleting_a_save_asks_first(user):
    user.start()
    save(user, "one")
    user.click("Load")
    for answer, left in (("Cancel", 1), ("Yes", 0)):
        user.click("Delete")
        user.click(answer)
        assert len(list_saves()) == left
    assert user.sees("There are no saves yet")


def test_each_turn_is_autosaved_and_continue_opens_the_last(user):
    assert not user.sees("Continue")
    user.start()
    hashes = play_turns(user, 5)
    assert [entry.kind for entry in list_saves()] == ["auto"] * 3
    with Driver() as later:
        later.click("Continue")
        assert later.match.hash() == hashes[-1]


def test_continue_passes_over_a_cut_autosave_and_says_so(user):
    user.start()
    hashes = play_turns(user, 2)
    newest = folder() / "autosave-2.trench"
    newest.write_bytes(newest.read_bytes()[:500])
    with Driver() as later:
        later.click("Continue")
        assert later.match.hash() == hashes[0]
        # A long path may be wrapped at any letter.
        assert any("autosave-2.trench" in text.replace(" ", "") for text in later.texts())
        assert later.sees("Continued from the earlier save autosave-1.trench")


def test_a_broken_save_is_listed_with_its_cause_and_opens_nothing(user):
    write(folder(), {"cut.trench": '{"kind": "trench-ecs sa'})
    user.game.open.title()
    user.click("Load")
    assert user.sees(list_saves()[0].problem.message[:30])
    user.click("cut.trench")
    user.click("Replay")
    assert user.top == "LoadList"


@pytest.mark.parametrize("way_out", ["Quit to title", "Quit game"])
def test_leaving_in_the_middle_of_a_turn_loses_nothing(user, way_out):
    user.start()
    user.press("1", "escape")
    left = user.match.hash()
    user.click(way_out)
    with Driver() as later:
        later.click("Continue")
        assert later.match.hash() == left


def test_a_full_disk_is_told_and_the_match_and_the_earlier_save_go_on(user, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    user.start()
    play_turns(user, 1)
    monkeypatch.setattr(os, "fsync", full)
    play_turns(user, 1)
    assert user.sees("No space left on device") and user.view.turn.round == 2
    user.wait(20)
    save(user, "mine")
    assert user.top == "SaveForm" and user.sees("No space left on device")
    assert [(entry.path.name, entry.problem) for entry in list_saves()] == [("autosave-1.trench", None)]


def test_a_save_whose_mod_is_gone_plays_by_its_rules_with_a_stand_in_and_a_note(tmp_path):
    parts = {"Weapon": {"damage": 77}, "Sprite": {"image": "it.png"}}
    entry = {"id": "marksman", "extends": "gunner", "name": "Marksman", "components": parts}
    mod = write(tmp_path / "mod", {"it.json": entry, "it.png": picture(colour="green")})
    units = [unit("marksman", 0, (5, 4)), unit("gunner", 1, (9, 4))]
    with Driver(mods=[mod]) as user:
        user.start(phase="attack", units=units)
        save(user, "modded")
    with Driver() as user:
        user.click("Continue")
        assert user.sees("a mod that is not loaded, such as Marksman")
        entity = user.screen.situation.entities[user.view.occupants[5, 4].uid]
        assert user.screen.devices.surface.quads[entity][0].art.picture == user.game.resources.theme.stand_in
        user.click_tile((9, 4))
        user.settle()
        assert user.view.occupants[9, 4][Health].current == 23


def test_a_save_cannot_name_a_module_as_its_player(user):
    user.start(players=["human", "os:system"])
    save(user, "foreign")
    user.click("Load")
    user.click("foreign")
    assert user.screen.source.players == ("human", "human") and user.sees("so you play its seat")
