"""The agreed time in a room alone: no socket, and the time is an argument."""

from dataclasses import replace

import pytest

from components import Language, Turn
from systems.queries.words import say
from tests.net.test_room import LIMITS, playing, waiting, why
from trench_ecs.mods.loading import load_catalog
from trench_ecs.net.paces import DAY, HOUR, LIVE_AGREED, MINUTE, WEEK, spoken_time
from trench_ecs.net.rooms.chat_lines import KEPT, KEPT_APART, ChatLine, can_read, with_line


def wait_for(room, key, now):
    return room.safe_for(room.member(key), now, LIMITS)


@pytest.mark.parametrize(
    ("seconds", "words"),
    [
        (45, "45 s"),
        (59.5, "1 min"),
        (HOUR - 5, "1 h"),
        (3 * HOUR + 20 * MINUTE, "3 h 20 min"),
        (DAY - 5, "1 day"),
        (2 * DAY + 4 * HOUR, "2 days 4 h"),
        (WEEK - 5, "7 days"),
    ],
)
def test_times_read_as_people_say_them(seconds, words):
    assert say(spoken_time(seconds), load_catalog().get(Language, "en").texts) == words


def test_in_a_slow_match_being_away_is_no_absence_and_nothing_happens_by_itself():
    room = playing(clock=DAY).dropped("ann", 10)
    assert why(room.assigned, "bob", 0, "easy", DAY - 1, LIMITS) == "grace"
    assert room.state("bob", DAY - 1, LIMITS).people[0].grace is None
    assert room.state("bob", DAY, LIMITS).people[0].grace == 0
    assert room.assigned("bob", 0, "easy", DAY, LIMITS).computers[0] == "easy"
    assert not room.is_overdue(WEEK)
    idle = playing(clock=DAY).dropped("bob", 10)
    assert why(idle.assigned, "ann", 1, "easy", WEEK, LIMITS) == "seat_taken"


def test_a_slow_clock_runs_with_nobody_there_but_not_while_the_server_is_down():
    room = playing(clock=DAY).restarted(10).returned("bob", HOUR)
    assert (room.turn_ends, wait_for(room, "ann", HOUR)) == (DAY, DAY - HOUR)
    assert wait_for(room.delayed(HOUR).restarted(2 * HOUR), "ann", 2 * HOUR) == DAY - HOUR


def test_a_slow_match_begins_when_the_last_gets_ready_and_the_host_stays_host():
    room = waiting(clock=DAY, names=["ann"]).readied("ann", True).dropped("ann", 1).restarted(2)
    room = room.joined(replace(room.member("ann"), key="bob", away_since=None), False, LIMITS)
    assert room.can_begin and room.host.key == "ann"
    assert why(room.assigned, "bob", 0, "", DAY, LIMITS) == "grace"
    assert room.assigned("bob", 0, "", DAY + 1, LIMITS).host.key == "bob"


def test_unwatched_computers_play_to_the_next_persons_turn_and_never_on_their_own():
    room = waiting(clock=DAY, names=["ann"]).assigned("ann", 1, "easy", 0, LIMITS).begun(Turn(1, 0, "buy"), 0)
    room = room.dropped("ann", 1).moved_on(1, 1)
    assert room.computer_to_move == "easy"
    assert not replace(room, computers=("easy", "easy")).moved_on(0, 2).computer_to_move


def test_with_no_clock_a_connected_player_has_the_agreed_time_and_each_turn_afresh():
    room = playing()
    assert (wait_for(room, "ann", 0), wait_for(room, "bob", WEEK)) == (LIVE_AGREED, None)
    assert wait_for(room.moved_on(1, WEEK).moved_on(0, WEEK), "ann", WEEK) == LIVE_AGREED


def test_with_no_clock_the_time_counts_only_while_somebody_waits():
    assert wait_for(playing().dropped("bob", 5).returned("bob", WEEK), "ann", WEEK) == LIVE_AGREED
    assert wait_for(playing().dropped("ann", 5).returned("ann", WEEK), "ann", WEEK) == 2 * MINUTE


@pytest.mark.parametrize(("clock", "spared"), [(0, 2 * MINUTE), (DAY, 15 * MINUTE)])
def test_one_who_turns_up_late_is_spared_once_and_nobody_is_told(clock, spared):
    room = playing(clock=clock)
    assert room.spared("ann", 5) == room
    moved = room.spared("ann", WEEK)
    assert (wait_for(moved, "ann", WEEK), moved.public) == (spared, room.public)
    assert why(moved.assigned, "bob", 0, "easy", WEEK + 1, LIMITS) == "still_moving"
    stalled = moved.spared("ann", WEEK + spared).retaken("ann", WEEK + spared)
    assert wait_for(stalled, "ann", WEEK + spared) == 0


def test_where_the_clock_ends_turns_only_those_that_are_sat_out_add_up():
    room = playing(clock=60)
    assert room.moved_on(1, 60).moved_on(0, 100).member("ann").due == LIVE_AGREED
    assert room.spared("ann", 5).moved_on(1, 60).moved_on(0, 100).member("ann").due == 100 + LIVE_AGREED
    assert wait_for(room.moved_on(1, 60).returned("ann", WEEK), "ann", WEEK) is None


def test_a_result_waits_for_who_was_away_and_for_a_newer_client_until_it_says_so():
    room = playing(seats=3, names=("ann", "bob", "cat")).entered("ann", 3).dropped("bob", 5).moved_on(None, 9)
    assert [one.key for one in room.members if one.unseen] == ["ann", "bob"]
    assert why(room.check_result_seen) == "result_unseen"
    assert room.seen("ann").entered("bob", 3).is_awaited
    assert not room.seen("ann").entered("bob", 2).is_awaited


def test_a_seat_with_an_unseen_result_is_freed_only_after_the_agreed_time():
    room = playing().left("eve").dropped("bob", 5).moved_on(None, 10)
    assert why(room.assigned, "ann", 1, "", 9 + LIVE_AGREED, LIMITS) == "grace"
    room = room.assigned("ann", 1, "", 10 + LIVE_AGREED, LIMITS).swept(WEEK, LIMITS)
    room.check_result_seen()
    assert (room.free_seats, room.member("bob").seat, room.is_awaited) == ([1], None, True)


def test_an_allies_line_is_for_those_who_heard_it_while_they_are_allies():
    room = waiting(seats=4, names=("ann", "bob", "cat"))
    room = replace(room, setup=replace(room.setup, teams=(0, 1, 0, 1)))

    def readers(room):
        line = ChatLine(0, team=0, hearers=("ann", "cat"))
        return [one.key for one in room.members if can_read(room, one, line)]

    assert readers(room) == ["ann", "cat"]
    assert readers(room.sat("cat", 3, LIMITS)) == []
    assert readers(room.sat("cat", None, LIMITS).sat("bob", 2, LIMITS)) == ["ann"]
    assert readers(replace(room, setup=replace(room.setup, teams=(0, 0, 1, 1)))) == []


def test_no_channel_pushes_out_the_lines_of_another():
    chat = (ChatLine(0, team=0),)
    for at in range(1, KEPT + 2):
        chat = with_line(with_line(chat, ChatLine(at)), ChatLine(at, team=1))
    assert [sum(one.team == team for one in chat) for team in (None, 0, 1)] == [KEPT, 1, KEPT_APART]
    assert [one.at for one in chat[:2]] == [0, 2]
