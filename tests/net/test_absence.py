"""Resigning, late players, results that wait and the chat, through a server."""

import pytest

from components import Buy, EndTurn, NextPhase, Undo
from components.phase import Forfeit
from systems.queries.sides import players_left, winners
from tests.net.absent import (
    EACH_ALONE,
    SLOW,
    TEAMS,
    come_back,
    deeds,
    go_away,
    pass_time,
    say_long_ago,
    seated,
)
from tests.net.serving import CLASSIC, Player, raw, threaded, wait_for
from trench_ecs.net.absence_messages import PutOut, ReadChat, ResignNow, Seen, SkipTurn, TakeBack
from trench_ecs.net.paces import DAY, LIVE_AGREED, MINUTE
from trench_ecs.net.requests import Assign, Say


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    # The computer players never get to move.
    with threaded(tmp_path_factory.mktemp("rooms"), grace=0, pause=600) as server:
        yield server


def test_one_resigns_in_anothers_turn_which_goes_on_without_undo(server):
    ann, bob, cat, _ = seated(server[0], EACH_ALONE)
    assert ann.refusal(ann.play, Forfeit(1)) == "refusal.referee_only"
    ann.order(NextPhase())
    assert ann.undo
    bob.send(ResignNow())
    assert deeds(ann) == deeds(cat) == ["resigned"]
    assert (players_left(ann.view), ann.view.turn.player, ann.undo) == ([0, 2, 3], 0, False)
    assert ann.refusal(ann.play, Undo()) == "refusal.nothing_to_undo"
    assert bob.refusal(bob.send, ResignNow()) == "refusal.already_out"
    pass_time(server[1], ann, DAY)
    assert bob.refusal(bob.send, PutOut(0)) == "net.you_are_out"
    cat.send(PutOut(0))
    assert deeds(cat, 2)[-1] == "put_out"
    assert (players_left(cat.view), cat.view.turn.player, cat.room.playing) == ([2, 3], 2, True)


def test_in_a_slow_match_no_request_costs_anybody_an_army_before_the_agreed_time(server):
    url, lobby = server
    ann, bob = seated(url)
    watcher = Player(url, "Eve").enter(ann.room.code, watch=True)
    go_away(ann, bob)
    pass_time(lobby, bob, DAY - MINUTE)
    for wish in (SkipTurn(0), PutOut(0), Assign(0, "easy")):
        assert bob.refusal(bob.send, wish) == "net.grace"
    pass_time(lobby, bob, MINUTE)
    assert watcher.refusal(watcher.send, PutOut(0)) == "net.spectator"
    assert {bob.refusal(bob.send, PutOut(seat)) for seat in (1, 3)} == {"net.nobody_late"}
    bob.send(SkipTurn(0))
    assert deeds(bob) == ["skipped"]
    assert bob.refusal(bob.send, SkipTurn(0)) == "net.has_moved"
    bob.order(EndTurn())
    assert bob.refusal(bob.send, PutOut(0)) == "net.grace"


def test_a_request_just_after_a_move_is_refused_but_stalling_does_not_help(server):
    url, lobby = server
    ann, bob = seated(url, CLASSIC)
    pass_time(lobby, ann, LIVE_AGREED)
    ann.order(NextPhase())
    assert bob.refusal(bob.send, PutOut(0)) == "net.still_moving"
    pass_time(lobby, ann, 2 * MINUTE)
    ann.order(Undo())
    bob.send(PutOut(0))
    assert deeds(ann) == ["claimed"]
    assert winners(ann.view) == {1}


def test_a_short_drop_in_a_live_room_gets_a_stand_in_but_loses_no_match(server):
    ann, bob = seated(server[0], CLASSIC)
    go_away(bob, ann)
    assert ann.refusal(ann.send, PutOut(1)) == "net.has_moved"
    ann.order(EndTurn())
    assert ann.refusal(ann.send, PutOut(1)) == "net.grace"
    ann.send(Assign(1, "easy"))
    assert deeds(ann) == ["stand_in"]
    assert come_back(server[0], bob).room.computers == ("", "")


def test_an_ally_may_seat_a_computer_but_not_put_out_and_the_seat_comes_back(server):
    url, lobby = server
    players = seated(url, TEAMS)
    ann, teams = players[0], players[0].room.setup.teams
    ally = players[teams.index(teams[0], 1)]
    for count, take_back in ((2, lambda: ann.send(TakeBack())), (4, lambda: ann.order(Buy(0)))):
        pass_time(lobby, ann, DAY)
        assert ally.refusal(ally.send, PutOut(0)) == "net.is_ally"
        ally.send(Assign(0, "easy"))
        ann.until(lambda: ann.room.computers[0])
        assert ann.refusal(ann.play, NextPhase()) == "refusal.not_your_turn"
        take_back()
        assert deeds(ann, count)[-2:] == ["stand_in", "took_back"]
        assert not ann.room.computers[0]


def test_a_result_waits_and_one_whose_seat_was_freed_still_learns_it(server):
    url, lobby = server
    ann, bob = seated(url)
    go_away(ann, bob)
    bob.send(ResignNow())
    deeds(bob)
    bob.send(Seen(bob.match))
    bob.until(lambda: not bob.room.people[1].unseen)
    assert bob.refusal(bob.send, Assign(0)) == "net.grace"
    ann = come_back(url, ann)
    assert winners(ann.view) == {0} and ann.room.people[0].unseen
    go_away(ann, bob)
    pass_time(lobby, bob, DAY)
    bob.send(Assign(0))
    deeds(bob, 2)
    ann = come_back(url, ann)
    assert (ann.seat, deeds(ann, 2)) == (None, ["resigned", "freed_won"])
    ann.send(ReadChat())
    ann.until(lambda: not ann.room.people[ann.room.you].unseen)


def test_the_allies_chat_reaches_only_allies_and_an_older_client_in_words(server):
    url, _ = server
    ann = Player(url)
    code = ann.host(TEAMS)
    others, teams = {}, ann.room.setup.teams
    with raw(url, greet=False) as old:
        for seat in (1, 2, 3):
            if teams[seat] == teams[0]:
                old.send("hello", protocol=2, nickname="Old")
                old.send("join", code=code)
                old.read("room")
            else:
                others[seat] = Player(url).enter(code)
        others[None] = watcher = Player(url).enter(code, watch=True)
        assert watcher.refusal(watcher.send, Say("Psst", allies=True)) == "net.no_allies"
        ann.send(Say("Left flank", allies=True))
        ann.send(Say("Hello"))
        assert old.read("said") == {
            "type": "said",
            "nickname": "Ann",
            "seat": 0,
            "text": "[To allies] Left flank",
        }
    for other in others.values():
        for _ in range(2):
            other.until(lambda other=other: other.chat)
            assert [said.text for said in other.chat] == ["Hello"]
            other.chat.clear()
            other.rejoin(other.ticket)


def test_chat_outlasts_a_restart_with_its_times_and_what_is_unread(tmp_path):
    with threaded(tmp_path) as (url, lobby):
        ann, bob = seated(url, SLOW)
        say_long_ago(ann, DAY, "Read")
        bob.send(ReadChat())
        wait_for(lambda: lobby.room_hosts[bob.room.code].room.members[1].read)
        go_away(bob, ann)
        ann.send(Say("Unread"))
        ann.until(lambda: len(ann.chat) == 2)
        ann.close()
        wait_for(lambda: not lobby.room_hosts)
    with threaded(tmp_path) as (url, _):
        bob = come_back(url, bob)
        bob.until(lambda: len(bob.chat) == 2)
    assert [said.text for said in bob.chat.unread] == ["Unread"]
    assert [round(said.age / DAY) for said in bob.chat] == [1, 0]
