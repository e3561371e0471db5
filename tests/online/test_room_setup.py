"""A room's set-up through clicks and keys, against a real server."""

import os

import pytest
from PIL import Image

from components import EndTurn, Map, Prefab, Sprite
from tests.content.making import write
from tests.driver import Driver
from tests.net.serving import Player
from tests.online.fence import fenced
from tests.online.test_screens import connect
from tests.online.tour import reach, until
from tools.fuzzing.glade import glade_mod, png, upload
from trench_ecs.mods.loading import load_catalog
from trench_ecs.net.absence_messages import ResignNow
from trench_ecs.net.replies import RoomContent
from trench_ecs.net.requests import Configure, Create, Ready


@pytest.fixture(scope="module")
def fence():
    with fenced() as fence:
        yield fence


@pytest.fixture
def bob(fence):
    bob = Player(fence.server.url, "Bob")
    yield bob
    bob.close()


@pytest.fixture(autouse=True)
def ann(home):
    write(home, {"settings.json": {"speed": "instant", "nickname": "Ann"}})


def enter(user, code, panel="WaitingRoom"):
    connect(user)
    user.fill("code", code)
    user.click("enter")
    reach(user, panel)


def test_a_guest_sees_the_rooms_pictures_rules_and_manual_and_can_keep_the_map(bob, tmp_path):
    bob.create(*upload(load_catalog([glade_mod(tmp_path / "glade")])))
    bob.until(lambda: bob.room)
    bob.rejoin(bob.ticket)
    bob.until(lambda: not bob.entering)
    assert sum(isinstance(one, RoomContent) for one in bob.news) == 1
    with Driver() as user:
        enter(user, bob.room.code)
        assert {"The Glade", "16 × 8", "Breakthrough, changed", "New units: Golem"} <= set(user.texts())
        assert user.game.resources.catalog.find(Prefab, "golem") is None
        user.click("rules")
        assert user.sees("Sniper: Price 15 (usually 110)")
        user.click("back")
        user.click("ready")
        bob.send(Ready())
        reach(user, "OnlineBattle", bob)
        shown = user.screen.resources
        assert shown.catalog.files[shown.look("golem", Sprite).image] == png("sienna")
        user.click("back")
        user.click("manual")
        user.click("section", "unit")
        assert user.sees("Golem")
        user.press("escape", "escape")
        bob.send(ResignNow())
        until(user, lambda: user.view.outcome, bob)
        user.until(lambda: user.top == "OnlineResults")
        user.click("room")
        user.click("keep_map")
        assert user.game.resources.catalog.get(Map, "glade").name == "The Glade"
        assert user.control("keep_map").control.refusal
        user.game.quit()


def test_a_host_is_told_of_too_many_pictures_and_changes_the_room_without_sending_it_again(bob, home):
    mod = glade_mod(home / "mods" / "glade")
    Image.frombytes("RGB", (512, 512), os.urandom(3 * 512 * 512)).save(mod / "witch.png")
    with Driver() as user:
        connect(user)
        user.click("new")
        user.click("start")
        reach(user, "WaitingRoom")
        assert user.sees("guests see stand-ins")
        assert bob.refusal(bob.join, user.screen.panels[1]._room.code) == "net.needs_password"
        bob.accept(user.screen.panels[1]._connection.invitation()._replace(urls=(bob.url,)))
        bob.until(lambda: bob.room)
        bob.send(Ready())
        assert "Lehmriese" in bob.content.looks and "pictures/" not in bob.content.looks
        until(user, lambda: user.screen.panels[1]._room.people[1:] and bob.room.people[1].ready, bob)
        user.click("change")
        user.click("fog")
        user.click("start")
        reach(user, "WaitingRoom", bob)
        assert user.sees("Changed: Fog of war.")
        bob.until(lambda: bob.room.setup.fog)
        assert not bob.room.people[1].ready and sum(isinstance(one, RoomContent) for one in bob.news) == 1
        user.game.quit()


def test_a_guest_is_briefed_for_a_mission_and_told_how_it_ended(bob):
    with Driver() as user:
        enter(user, bob.host())
        bob.send(Configure(Create("", "pair_bridges", mission=True)))
        reach(user, "Briefing", bob)
        assert user.sees("Major Hollin") and user.sees("Hold out for 7 rounds")
        user.click("start")
        bob.send(Ready(True, 1))
        reach(user, "OnlineBattle", bob)
        assert user.sees("Hold out for 7 rounds")
        bob.send(ResignNow())
        until(user, lambda: user.view.outcome, bob)
        user.until(lambda: user.top == "OnlineResults")
        assert any("A Bridge Each" in words for words in user.texts())
        user.game.quit()


def test_a_mission_for_two_is_played_on_a_split_screen_with_one_computer_for_both():
    with Driver() as user:
        for name in ("together", "for_two"):
            user.click(name)
        user.click("split_screen", "pair_bridges")
        user.click("start")
        halves = user.screen.halves
        for half in halves:
            with half.world:
                half.source.play(EndTurn())
        user.press("escape", "escape")
        user.until(lambda: halves[0].view.turn.round == 2)
        assert halves[0].source.commanding and not halves[1].source.commanding
