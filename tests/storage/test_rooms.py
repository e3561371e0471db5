"""Rooms and tickets against a full disk, a second copy and a newer game."""

import shutil
from pathlib import Path
from unittest.mock import Mock, patch

import pytest

from components import Undo
from tests.net.serving import Player
from tests.online.fence import fenced
from tests.online.test_screens import join
from tests.storage.trouble import OtherCopy, full_disk
from trench_ecs.net import jobs
from trench_ecs.net.client_parts.tickets import read_wallet
from trench_ecs.net.rooms.room_file import Change
from trench_ecs.net.rooms.storage import Store
from trench_ecs.unwritten import RETRY_SECONDS

SAMPLE = Path(__file__).parents[1] / "net" / "samples" / "SAMPL.room"
SERVING = """
    from trench_ecs.folders import home
    from trench_ecs.net.rooms.storage import Store
    store = Store(home() / "rooms")
    pause()
"""


@pytest.fixture
def rooms(home):
    (home / "rooms").mkdir(parents=True)
    shutil.copy(SAMPLE, home / "rooms")
    return home / "rooms"


def test_a_second_server_leaves_the_firsts_rooms_alone_and_no_room_is_lost(rooms):
    [stored] = Store(rooms).read_all()
    (rooms / SAMPLE.name).rename(theirs := rooms / "OTHER.room")
    with OtherCopy(SERVING):
        second = Store(rooms)
        assert not second.has("OTHER")
        second.write(stored)
        assert not (rooms / SAMPLE.name).exists()
        del second
    assert list(Store(rooms).read_all()) == [stored] and theirs.exists()


def test_a_command_that_the_disk_refuses_is_not_found_after_a_restart(rooms):
    store = Store(rooms)
    [stored] = store.read_all()
    store.write(stored)
    before = (rooms / SAMPLE.name).read_bytes()
    with patch("os.fsync", Mock(side_effect=OSError("full"))), pytest.raises(OSError, match="full"):
        store.keep(Change(stored.room, stored.trail.turn, Undo()), lambda: stored)
    with full_disk(), pytest.raises(OSError, match="full"):
        store.write(stored)
    assert (rooms / SAMPLE.name).read_bytes() == before


def test_a_newer_room_is_left_as_it_is(rooms, caplog):
    (rooms / SAMPLE.name).write_bytes(newer := SAMPLE.read_bytes().replace(b'"format":1', b'"format":9'))
    store = Store(rooms)
    assert list(store.read_all()) == [] and store.has("SAMPL") and "update the game" in caplog.text
    assert (rooms / SAMPLE.name).read_bytes() == newer


def test_a_room_of_the_first_rules_plays_by_them_however_often_it_is_stored(rooms):
    store = Store(rooms)
    for _ in range(2):
        [stored] = store.read_all()
        assert jobs.look(stored.trail, None, 0, 1).match.snapshot.rules.version == 1
        store.write(stored)


def test_a_seat_that_is_taken_on_a_full_disk_is_told_of_and_kept_when_there_is_room(user):
    with fenced() as fence:
        bob = Player(fence.server.url, "Bob")
        with full_disk():
            join(user, bob)
            user.game.quit()
            user.frame()
            assert user.sees("Your online seats") and read_wallet().tickets == ()
            user.click("Cancel")
        user.wait(RETRY_SECONDS)
        assert read_wallet().tickets == (user.screen.source.client.ticket,)
        user.game.quit()
        bob.close()
