import subprocess
import sys
from contextlib import closing
from dataclasses import replace

import pytest

from components import EndTurn, Resign
from tests.driver import Driver
from tests.net.serving import LENIENT, Player, Server, start
from tests.online.tour import until
from tests.post.players import table
from trench_ecs.net.client_parts.tickets import (
    WALLET,
    Ticket,
    change_ticket,
    drop_ticket,
    keep_ticket,
    read_wallet,
)
from trench_ecs.net.paces import DAY
from trench_ecs.net.requests import Create, Ready
from trench_ecs.post.store import add, file_of, stored_ids
from trench_ecs.screens.my_games.matches import ASK_SECONDS
from trench_ecs.screens.my_games.watching import FOLDERS, watcher_of


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("rooms"), *LENIENT) as server:
        yield server


@pytest.fixture
def user():
    with Driver() as user:
        yield user
        watcher_of(user.game).close()


@pytest.fixture
def rival(server):
    """The user has the second seat of a slow match and has gone away. The rival is to move."""
    ann, me = Player(server.url, "Ann"), Player(server.url, "Me")
    me.enter(ann.host(Create("classic", "classic_field", clock=DAY)))
    start(ann, me)
    me.close()
    drop_ticket(ann.ticket)
    yield ann
    ann.close()


def a_minute_passes(user):
    watcher = watcher_of(user.game)
    user.frame(ASK_SECONDS)
    until(user, lambda: not watcher.matches.asking)


def open_list(user):
    user.game.open.my_games()
    until(user, lambda: not watcher_of(user.game).matches.asking)


def calls(user):
    resources = user.game.resources
    return [sound for sound, _ in user.speaker.sounds].count(
        resources.catalog.files[resources.theme.sounds["your_turn"]]
    )


def test_the_title_and_a_sound_say_once_that_a_turn_has_come_and_two_clicks_lead_into_it(user, rival):
    a_minute_passes(user)
    assert (user.game.caption, calls(user)) == ("Trench ECS", 0)
    rival.order(EndTurn())
    a_minute_passes(user)
    assert (user.game.caption, calls(user)) == ("Your turn – Trench ECS", 1)
    assert user.sees("It is your turn in")
    a_minute_passes(user)
    assert calls(user) == 1
    assert user.sees("Your turn (1)")
    user.click("my_games")
    user.click("open_game")
    until(user, lambda: user.top == "Playback" or user.top == "OnlineBattle")
    user.screen.source.client.play(EndTurn())
    until(user, lambda: not user.screen.source.client.pending)
    user.frame(1)
    assert user.game.caption == "Trench ECS"
    user.game.open.title()


def test_the_list_names_who_is_to_move_and_the_time_left_without_counting_as_being_there(user, rival):
    open_list(user)
    assert user.sees("with Ann") and user.sees("Ann is to move") and user.sees("1 day left")
    rival.order(EndTurn())
    assert rival.room.people[1].away


def test_a_result_waits_in_the_list_until_it_has_been_seen(user, rival):
    rival.order(Resign())
    a_minute_passes(user)
    assert user.sees("has ended") and calls(user) == 1
    open_list(user)
    assert user.sees("Over: see the result")
    user.press("enter")
    until(user, lambda: user.frame(0.5) or read_wallet().tickets[0].seen)
    user.game.open.title()
    open_list(user)
    assert user.sees("Finished")


def test_only_a_seats_own_server_is_believed_that_it_is_gone_and_the_ticket_stays(user, rival):
    [mine] = read_wallet().tickets
    keep_ticket(replace(mine, token="other", code="OTHER", server="another server"))
    keep_ticket(replace(mine, token="lost", code="LOST"))
    open_list(user)
    assert {one.code: one.gone for one in read_wallet().tickets} == {
        mine.code: False,
        "OTHER": False,
        "LOST": True,
    }
    assert user.sees("No longer on its server") and user.sees("does not answer")


def test_a_server_is_found_at_its_other_address(user, rival, server):
    [mine] = read_wallet().tickets
    change_ticket(mine, url=server.url.replace("ws:", "wss:"), other_urls=(server.url,))
    open_list(user)
    assert user.sees("Ann is to move")


def test_a_released_ticket_is_listed_and_learns_how_it_stands(user, rival):
    [mine] = read_wallet().tickets
    keep_ticket(Ticket(mine.url, mine.code, mine.token))
    user.game.open.my_games()
    assert [entry.state for entry in watcher_of(user.game).matches.entries] == ["unknown"]
    until(user, lambda: user.sees("Ann is to move"))


def test_matches_by_post_are_listed_and_counted_and_taken_off_only_after_a_question(user):
    for host in (0, 0):
        add(table(host=host)[0].post)
    watcher_of(user.game)
    user.frame(1)
    assert user.game.caption == "Your turn in 2 games – Trench ECS"
    user.click("my_games")
    user.click("forget_game")
    user.click("back")
    assert len(stored_ids()) == 2
    user.click("forget_game")
    user.click("yes")
    assert len(stored_ids()) == 1
    assert user.game.caption == "Your turn – Trench ECS"


@pytest.mark.parametrize(("copied", "words"), [("", "Nothing is copied"), ("hello", "neither an invitation")])
def test_a_paste_that_is_no_turn_and_no_invitation_says_so(user, copied, words):
    user.clipboard.set_clipboard_text(copied)
    user.press("ctrl+v")
    assert user.sees(words)


def test_a_turn_that_is_pasted_or_dropped_on_the_title_is_received(user, tmp_path):
    line = table()[0].play()
    user.clipboard.set_clipboard_text(line)
    user.press("ctrl+v")
    pasted = user.top
    user.game.open.title()
    (tmp_path / "message.txt").write_text(line)
    user.game.open.dropped(tmp_path / "message.txt")
    assert user.top == pasted != "Title"


def test_the_watcher_looks_where_matches_are_kept():
    assert (WALLET.path.parent.name, file_of("0" * 12).path.parent.name) == FOLDERS


def test_a_player_with_no_such_match_loads_no_network_code():
    script = (
        "import sys; from unittest.mock import Mock;"
        "from trench_ecs.screens.my_games.watching import Watcher;"
        "Watcher(Mock()).tick(60); sys.exit('websockets' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_a_seat_that_is_open_gets_no_notice_to_go_and_open_it(user, rival, server):
    rival.order(EndTurn())
    [mine] = read_wallet().tickets
    with closing(Player(server.url, "Me")) as window:
        window.rejoin(mine)
        window.until(lambda: window.ticket)
        a_minute_passes(user)
        assert not user.game.notices


def test_a_friend_who_wants_a_rematch_is_announced_once_and_counts_as_a_turn(user, rival):
    rival.order(Resign())
    a_minute_passes(user)
    open_list(user)
    user.press("enter")
    until(user, lambda: user.frame(0.5) or read_wallet().tickets[0].seen)
    user.game.open.title()
    a_minute_passes(user)
    assert (user.game.caption, calls(user)) == ("Trench ECS", 1)
    rival.send(Ready())
    rival.until(lambda: rival.room.people[0].ready)
    for _ in range(2):
        a_minute_passes(user)
        assert (user.game.caption, calls(user)) == ("Your turn – Trench ECS", 2)
    open_list(user)
    assert user.sees("They wait for your Ready")


def test_what_a_server_said_of_a_turn_is_not_shown_once_that_is_played(user, rival):
    rival.order(EndTurn())
    a_minute_passes(user)
    change_ticket(read_wallet().tickets[0], state="theirs", round=2)
    user.frame(1)
    [entry] = watcher_of(user.game).matches.entries
    assert (entry.state, entry.mover, entry.due) == ("theirs", "", None)
