"""Online play through clicks and keys, against a real server."""

import math
import socket
from dataclasses import replace
from multiprocessing import connection

import pytest

from components import Buy, Commanded, EndTurn, Health, Map, Prefab, Resign, Ruleset, Undo, Weapon
from components.inputs import KeyPressed, KeyReleased
from systems.frontend.commanders import place_of
from tests.content.making import SAMPLES, write
from tests.driver import Driver, all_panels
from tests.net.serving import CLASSIC, PATIENCE, Player, start
from tests.online.fence import fenced
from tests.online.tour import reach, tour, until
from tests.screens.test_layout import screen_faults
from trench_ecs.cli.join import join as join_command
from trench_ecs.content.problems import BadInput
from trench_ecs.mods.loading import load_catalog
from trench_ecs.net.client_parts.invitations import Invitation, as_line, read_invitation
from trench_ecs.net.client_parts.link import Link
from trench_ecs.net.client_parts.tickets import read_wallet
from trench_ecs.net.content import exported
from trench_ecs.net.hosting import Hosted
from trench_ecs.net.requests import Create, MoveCommander
from trench_ecs.screens.online import own_server
from trench_ecs.screens.online.forms import open_seat

PANELS = {"JoinForm", "HostForm", "LobbyScreen", "Lobby", "PasswordForm", "RoomForm", "WaitingRoom", "Chat"}
PANELS |= {"InvitationCard", "NicknameForm", "OnlineBattle", "OnlineMenu", "OnlineResults"}


@pytest.fixture(scope="module")
def fence():
    with fenced() as fence:
        yield fence


@pytest.fixture
def user(fence, home):
    write(home, {"settings.json": {"speed": "instant", "nickname": "Ann"}})
    with Driver() as user:
        yield user
        user.game.quit()


@pytest.fixture
def bob(fence):
    bob = Player(fence.server.url, "Bob")
    yield bob
    bob.close()


def connect(user):
    user.click("together")
    user.click("join_game")
    user.fill("address", "example.org")
    user.press("enter")
    # The list may move the buttons when it comes.
    until(user, lambda: user.top == "Lobby" and not user.sees("One moment"))


def join(user, bob, wish=CLASSIC, content=""):
    """Bob is Blue, and has the first turn."""
    code = bob.host(wish, content)
    connect(user)
    # Rooms with a free seat come first, so it is on the first page.
    until(user, lambda: user.sees(code))
    user.click("room", code)
    user.click("room", code)
    reach(user, "WaitingRoom")
    user.click("ready")
    start(bob)
    reach(user, "OnlineBattle")


def answered(user):
    until(user, lambda: not user.screen.source.client.pending)


@pytest.mark.parametrize("language", ["en", "de"])
def test_everything_fits_on_every_online_screen(fence, home, language):
    write(home, {"settings.json": {"language": language, "speed": "instant"}})
    found, visited = set(), set()
    with Driver() as user:
        for _ in tour(user):
            visited.add(user.top)
            found |= {f"{user.top}: {fault}" for fault in screen_faults(user)}
    assert not found, "\n".join(sorted(found))
    assert visited >= PANELS <= set(all_panels())


def test_the_join_form_dials_nothing_until_it_is_told_to(user, fence):
    fence.dialled.clear()
    user.click("together")
    user.click("join_game")
    user.press("enter")
    assert user.sees("That is not an address")
    assert fence.dialled == []


def test_a_turn_with_undo_then_a_rematch(user, bob):
    join(user, bob)
    assert user.sees("Blue · Bob")
    user.press("1")
    assert user.sees("not your turn")
    bob.order(EndTurn())
    until(user, lambda: user.screen.source.commanding)
    user.click("offer_1")
    answered(user)
    bob.until(lambda: bob.view.army(1))
    user.press("space")
    answered(user)
    [unit] = user.view.army(1)
    user.click_tile(unit.tile)
    user.click_tile((unit.tile[0] - 1, unit.tile[1]))
    # With nobody left to move, the phase ends by itself, and one undo takes back both.
    until(user, lambda: user.view.turn.phase == "attack" and not user.screen.source.client.pending)
    user.press("z")
    until(user, lambda: user.view.army(1)[0].tile == unit.tile and not user.screen.source.client.pending)
    assert user.view.turn.phase == "move"
    user.press("e", "enter")
    bob.until(lambda: bob.view.turn.player == 0)
    bob.order(Resign())
    reach(user, "OnlineResults")
    assert user.sees("Red wins")
    user.click("rematch")
    start(bob)
    reach(user, "OnlineBattle")
    assert (user.view.outcome, user.view.army(1)) == (None, [])


def test_a_new_room_is_for_breakthrough_and_its_host_appoints_the_commanders(user):
    connect(user)
    user.click("new")
    user.click("start")
    reach(user, "WaitingRoom")
    user.click("seat", (1, 1))
    until(user, lambda: user.sees("Random"))
    for seat, id, name in ((0, "commander_hollin", "Major Hollin"), (1, "commander_embry", "Captain Embry")):
        user.click("commander", seat)
        user.click("candidate", id)
        assert user.sees("Strength")
        user.click("confirm")
        until(user, lambda name=name: user.sees(name))
    user.click("ready")
    reach(user, "OnlineBattle")
    assert user.view.ruleset.id == "breakthrough"
    assert [seat[Commanded].commander for seat in user.view.players] == [
        "commander_hollin",
        "commander_embry",
    ]


def test_commanders_are_seen_to_move(user, bob):
    join(user, bob)
    user.send(KeyPressed("j"))
    user.wait(4)
    user.send(KeyReleased("j"))
    bob.until(lambda: 1 in bob.figures and bob.figures[1].x < user.view.hqs[1].tile[0] - 2)
    bob.send(MoveCommander(5.5, 3.5))
    until(user, lambda: 0 in user.screen.source.client.figures)
    user.wait(4)
    with user.screen.world:
        assert math.dist(place_of(0), (5.5, 3.5)) < 0.2


def test_a_lost_connection_mends_itself_and_a_restarted_game_takes_its_seat(user, bob):
    join(user, bob)
    client = user.screen.source.client
    client._link.close()
    until(user, lambda: client.entering)
    assert user.sees("Trying again")
    bob.order(Buy(0))
    until(user, lambda: user.view.army(0) and not client.entering)
    user.game.quit()
    bob.order(EndTurn())
    with Driver() as again:
        connect(again)
        again.click("rejoin")
        reach(again, "OnlineBattle")
        assert again.screen.source.commanding
        again.game.quit()


def test_a_guest_plays_by_the_rooms_rules_with_a_stand_in_for_a_missing_picture(user, bob, tmp_path):
    marksman = {"extends": "gunner", "components": {"Weapon": {"damage": 80}}}
    only = {"id": "classic", "roster": ["marksman"]}
    theirs = load_catalog([write(tmp_path / "mod", {"marksman.json": marksman, "classic.json": only})])
    join(
        user, bob, content=exported(theirs, theirs.get(Ruleset, "classic"), theirs.get(Map, "classic_field"))
    )
    assert user.game.resources.catalog.find(Prefab, "marksman") is None
    bob.order(EndTurn())
    until(user, lambda: user.screen.source.commanding)
    assert {"Marksman", "80"} <= set(user.texts())
    user.click("offer_1")
    answered(user)
    assert user.view.army(1)[0][Weapon].damage == 80
    user.click("back")
    user.click("manual")
    user.click("section", "unit")
    assert user.sees("Marksman")


def test_a_guest_who_lacks_the_mod_meets_its_abilities_and_does_not_see_what_hides(user, bob):
    theirs = load_catalog([SAMPLES / "format_2"])
    content = exported(theirs, theirs.get(Ruleset, "levy"), theirs.get(Map, "mill_field"))
    join(user, bob, Create("levy", "mill_field"), content)
    bob.order(EndTurn())
    until(user, lambda: user.screen.source.commanding)
    user.settle()
    assert (4, 0) in bob.view.occupants and (4, 0) not in user.view.occupants
    user.click_tile((9, 2))
    user.click_tile((5, 2))
    answered(user)
    user.settle()
    assert [user.view.occupants[tile][Health].current for tile in ((5, 2), (9, 2))] == [73, 85]


def test_a_spectator_under_fog_sees_no_unit_until_the_end(user, bob, fence):
    cat = Player(fence.server.url, "Cat").enter(code := bob.host(Create("frontline", "open", fog=True)))
    start(bob, cat)
    bob.order(Buy(0))
    connect(user)
    user.fill("code", code)
    user.click("watch")
    reach(user, "OnlineBattle")
    assert (user.view.units, user.sees("Under fog, spectators"), list(screen_faults(user))) == ([], True, [])
    bob.order(EndTurn())
    cat.until(lambda: cat.view.turn.player == 1)
    cat.order(Resign())
    reach(user, "OnlineResults")
    cat.close()
    assert len(user.view.units) == 1


def test_a_hosted_server_goes_on_until_it_is_stopped(user, monkeypatch):
    hosted = Hosted(0, "127.0.0.1")
    monkeypatch.setattr(own_server, "Hosted", lambda port: hosted)
    monkeypatch.setattr("trench_ecs.net.client.Link", Link)
    [process] = hosted._process._processes.values()
    user.click("together")
    user.click("host_game")
    user.press("enter")
    reach(user, "RoomForm")
    user.press("escape")
    assert user.sees(f"127.0.0.1:{hosted.port()}")
    user.press("escape")
    assert (user.top, user.sees("still hosting")) == ("Title", True)
    guest = Player(f"ws://127.0.0.1:{hosted.port()}")
    guest.until(lambda: guest.connected)
    guest.close()
    for name in ("together", "host_game", "stop_hosting", "yes"):
        user.click(name)
    assert connection.wait([process.sentinel], PATIENCE)


def test_a_refused_connection_leads_back_to_the_form(user, monkeypatch):
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        monkeypatch.setattr("trench_ecs.net.client.Link", Link)
        user.click("together")
        user.click("join_game")
        user.type(address := f"127.0.0.1:{bound.getsockname()[1]}")
        user.press("enter")
        until(user, lambda: user.sees("The connection was refused"))
    assert (user.top, user.sees(address)) == ("JoinForm", True)


def test_a_client_tells_the_last_turn_the_log_and_the_ending_from_what_it_was_sent(user, bob):
    join(user, bob)
    for command in (Buy(0), Undo(), Buy(0), EndTurn()):
        bob.order(command)
    until(user, lambda: user.sees("Last turn: Blue"))
    user.press("b")
    assert sum("bought for" in words for words in user.texts()) == 1
    user.press("p")
    assert user.top == "Playback"
    user.until(lambda: user.top == "OnlineBattle")
    user.press("e")
    bob.until(lambda: bob.view.turn.player == 0)
    bob.order(Resign())
    reach(user, "OnlineResults")
    assert user.sees("Blue resigned")


def test_pasting_an_invitation_is_all_that_a_guest_does_and_escape_keeps_the_seat(user, bob):
    user.game.change_settings(nickname="")
    code = bob.host(replace(CLASSIC, password="sesame"))
    line = as_line(Invitation(("ws://example.org:7414",), code, bob.identity, bob.key))
    user.click("together")
    user.click("join_game")
    user.clipboard.set_clipboard_text(line[:-3])
    user.press("ctrl+v")
    assert user.sees("cut short")
    user.clipboard.set_clipboard_text(f"{'Hello! ' * 40}`{line}`.")
    user.press("ctrl+v")
    reach(user, "WaitingRoom")
    assert user.sees("Guest ")
    user.click("rename")
    user.type("Cat")
    user.press("enter")
    bob.until(lambda: bob.room.people[-1].nickname == "Cat")
    user.click("copy_line")
    assert (user.clipboard.get_clipboard_text(), user.sees("Copied")) == (line, True)
    user.press("escape")
    assert user.top == "Title"
    open_seat(user.game, read_wallet().tickets[0])
    reach(user, "WaitingRoom")
    user.click("leave_room")
    user.click("yes")
    bob.until(lambda: len(bob.room.people) == 1)


def test_a_host_is_told_who_can_reach_the_room_and_comes_back_to_it_by_its_ticket(user):
    for name in ("together", "host_game", "confirm"):
        user.click(name)
    reach(user, "RoomForm")
    user.click("start")
    reach(user, "WaitingRoom")
    user.click("This network only")
    user.fill("public_address", "ann.example.org:9000")
    user.click("copy_line")
    invitation = read_invitation(user.clipboard.get_clipboard_text())
    assert invitation.urls[0] == "ws://ann.example.org:9000" and user.sees("if your router forwards")
    user.game.quit()
    user.frame()
    assert user.sees("stop hosting?") and not user.game.closed
    user.click("yes")
    assert user.game.closed
    with Driver() as again:
        again.click("together")
        again.click("my_games")
        assert again.sees("Not hosted now")
        open_seat(again.game, read_wallet().tickets[0])
        reach(again, "WaitingRoom")
        again.click("copy_line")
        assert read_invitation(again.clipboard.get_clipboard_text()) == invitation
        again.game.quit()


def test_watching_again_and_again_costs_a_player_no_seat(user, bob):
    join(user, bob)
    user.game.open.title()
    connect(user)
    for leaves in (True, False):
        user.click("watch")
        reach(user, "OnlineBattle")
        assert user.screen.situation.seat is None
        user.press("escape")
        if leaves:
            user.click("give_up")
            until(user, lambda: user.top == "Lobby" and not user.sees("One moment"))
    user.click("leave")
    connect(user)
    user.click("rejoin")
    reach(user, "OnlineBattle")
    assert user.screen.situation.seat == 1


def test_the_command_join_goes_straight_into_the_room(user, bob, monkeypatch):
    monkeypatch.setattr("trench_ecs.window.launch.play", lambda start, mods: start(user.game))
    line = as_line(Invitation(("wss://example.org",), bob.host(), bob.identity))
    with pytest.raises(BadInput, match="cut short"):
        join_command([line[:30]])
    join_command([line[:30], line[30:]])
    reach(user, "WaitingRoom")
    assert user.sees("Bob") and user.sees("Public address")
