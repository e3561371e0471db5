"""A room alone: no socket, and the time is an argument."""

import pytest

from components import Turn
from trench_ecs.net.gate.allowances import Allowance
from trench_ecs.net.limits import Limits
from trench_ecs.net.protocol import Refused
from trench_ecs.net.replies import ContentName, RoomSetup
from trench_ecs.net.rooms.room import Room
from trench_ecs.net.rooms.room_record import Member

LIMITS = Limits(grace=60, spectators=1, idle=1000, deserted=100)


def waiting(seats=2, clock=0, names=("ann", "bob")):
    room = Room(
        "CODE",
        RoomSetup(ContentName("r", "R"), ContentName("m", "M"), (None,) * seats, clock=clock),
        ("",) * seats,
    )
    for name in names:
        room = room.joined(Member(name, name), False, LIMITS)
    return room


def playing(**keys):
    return waiting(**keys).joined(Member("eve", "eve"), True, LIMITS).begun(Turn(1, 0, "buy"), now=0)


def why(change, *arguments):
    with pytest.raises(Refused) as refusal:
        change(*arguments)
    return refusal.value.reason.key.partition(".")[2]


def test_a_match_begins_when_every_seat_is_filled_and_every_player_ready():
    room = waiting(seats=3).readied("ann", True).readied("bob", True)
    assert not room.can_begin
    room = room.assigned("ann", 2, "easy", 0, LIMITS)
    assert not room.can_begin
    room = room.readied("ann", True)
    assert room.can_begin
    assert not room.dropped("bob", 0).can_begin
    assert not room.readied("bob", False).can_begin


def test_computers_alone_do_not_begin():
    room = waiting(names=["ann"]).sat("ann", None, LIMITS)
    assert not room.assigned("ann", 0, "easy", 0, LIMITS).assigned("ann", 1, "easy", 0, LIMITS).can_begin


def test_seats_and_the_gallery_fill_up():
    assert why(waiting().joined, Member("cat", "cat"), False, LIMITS) == "room_full"
    assert why(playing().joined, Member("cat", "cat"), True, LIMITS) == "gallery_full"
    assert why(waiting().sat, "ann", 1, LIMITS) == "seat_taken"
    assert why(waiting().sat, "ann", 3, LIMITS) == "seat_taken"
    assert waiting(seats=3).sat("ann", 2, LIMITS).free_seats == [0]


def test_only_the_host_fills_seats_and_the_next_comer_stands_in_for_an_absent_one():
    room = waiting(seats=3)
    assert why(room.assigned, "bob", 2, "easy", 0, LIMITS) == "not_host"
    assert why(room.assigned, "ann", 1, "easy", 0, LIMITS) == "seat_taken"
    assert room.dropped("ann", 0).assigned("bob", 2, "easy", 0, LIMITS).computers == ("", "", "easy")


def test_nobody_changes_seats_in_a_match_to_look_through_the_fog():
    room = playing().left("bob")
    assert room.computers == ("", "normal")
    assert why(room.sat, "eve", 1, LIMITS) == "under_way"
    assert why(room.assigned, "ann", 1, "", 0, LIMITS) == "under_way"
    assert why(room.joined, Member("cat", "cat"), False, LIMITS) == "under_way"
    assert why(room.returned, "bob", 0) == "seat_gone"


def test_only_the_mover_plays():
    playing().check_turn("ann")
    assert [why(playing().check_turn, name) for name in ("bob", "eve")] == ["not_your_turn", "spectator"]


def test_after_the_grace_time_a_seat_goes_to_the_computer_until_its_player_is_back():
    room = playing().dropped("ann", now=10)
    assert why(room.assigned, "bob", 0, "hard", 69, LIMITS) == "grace"
    assert why(room.assigned, "eve", 0, "hard", 70, LIMITS) == "under_way"
    room = room.assigned("bob", 0, "hard", 70, LIMITS)
    assert room.computer_to_move == "hard"
    assert room.returned("ann", 80).computer_to_move == ""
    assert room.moved_on(None, 80).computers == ("", "")


def test_the_clock_runs_for_a_whole_turn_and_only_while_a_player_is_there():
    room = playing(clock=30).moved_on(0, now=20)
    assert (room.is_overdue(29), room.is_overdue(30)) == (False, True)
    assert room.dropped("ann", 5).returned("ann", 25).is_overdue(30)
    assert room.moved_on(1, now=25).turn_ends == 55
    assert not room.restarted(10).is_overdue(500)
    assert room.restarted(10).returned("bob", 500).turn_ends == 530


def test_the_clock_does_not_end_a_computer_players_turn():
    room = playing(clock=30).dropped("ann", now=10).assigned("bob", 0, "expert", 70, LIMITS)
    assert not room.is_overdue(500)
    assert room.moved_on(1, now=500).is_overdue(530)


def test_a_spectator_who_stays_away_is_forgotten_and_a_player_is_not():
    room = playing().restarted(now=0)
    assert room.swept(59, LIMITS) is room
    assert [one.key for one in room.swept(60, LIMITS).members] == ["ann", "bob"]


def test_an_allowance_refills_and_a_flood_is_final():
    allowance = Allowance(rate=10, now=0)
    allowance.spend(50, now=0)
    assert why(allowance.spend, 1, 0) == "too_fast"
    allowance.spend(9, now=1)
    with pytest.raises(Refused) as refusal:
        allowance.spend(51, now=1)
    assert refusal.value.final
