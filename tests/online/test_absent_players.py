"""Late players, resigning, results that wait and the kept chat, through clicks, keys and a pad."""

import pytest

from components import EndTurn
from systems.queries.sides import players_left, winners
from tests.content.making import write
from tests.driver import Driver
from tests.net.absent import come_back, deeds, go_away, pass_time, seated
from tests.net.serving import start, threaded
from tests.online.staged import staged, take_seat
from tests.online.tour import reach, until
from tests.screens.test_layout import screen_faults
from trench_ecs.net.absence_messages import ResignNow
from trench_ecs.net.paces import DAY
from trench_ecs.net.requests import Assign, Say


@pytest.fixture(scope="module")
def stage(tmp_path_factory):
    with staged(tmp_path_factory.mktemp("rooms")) as stage:
        yield stage


@pytest.fixture
def user(home):
    write(home, {"settings.json": {"speed": "instant", "interface_scale": 150, "version": 2}})
    with Driver() as user:
        yield user
        user.game.quit()


def fits(user):
    """In both languages."""
    found = []
    for language in ("de", "en"):
        user.game.change_settings(language=language)
        user.frame()
        found += screen_faults(user)
    return found == []


def test_each_way_on_asks_first_and_then_one_resigns_out_of_turn(stage, user):
    url, casts = stage
    client = take_seat(user, url, casts["late"][1])
    assert user.sees("The agreed time is over") and fits(user)
    user.click("late_player")
    assert fits(user)
    for way, words in (("claim", "cannot be taken back"), ("hand_over", "only Ann can take the seat")):
        user.click(way)
        assert user.sees(words) and fits(user)
        user.press("escape")
    user.click("skip_turn")
    user.press("enter")
    until(user, lambda: user.screen.source.commanding and user.sees("1 day left"))
    client.play(EndTurn())
    until(user, lambda: user.sees("You can leave"))
    user.press("escape")
    assert user.control("late_player").control.refusal and fits(user)
    user.click("resign")
    user.click("yes")
    until(user, lambda: user.view.outcome and len(client.chat) == 2)
    user.until(lambda: user.top == "OnlineResults")
    assert winners(user.view) == {0}
    assert user.sees("Bob resigned") and user.sees("kept for Ann") and fits(user)
    assert not user.sees("ran out of time")


def test_the_win_can_be_claimed_while_a_computer_stands_in(tmp_path, user):
    with threaded(tmp_path / "rooms", pause=600) as (url, lobby):
        ann, bob = seated(url)
        go_away(ann, bob)
        pass_time(lobby, bob, DAY)
        bob.send(Assign(0, "easy"))
        deeds(bob)
        bob.close()
        take_seat(user, url, bob)
        user.click("late_player")
        assert not user.sees("Skip this turn")
        user.click("claim")
        user.click("yes")
        until(user, lambda: user.view.outcome)
    assert winners(user.view) == {1}


def test_one_whose_seat_was_freed_gets_the_replay_though_the_next_match_is_on(tmp_path, user, home):
    with threaded(tmp_path / "rooms", pause=600) as (url, lobby):
        ann, bob = seated(url)
        go_away(ann, bob)
        bob.send(ResignNow())
        deeds(bob)
        pass_time(lobby, bob, DAY)
        for request in (Assign(0), Assign(0, "easy")):
            bob.send(request)
        start(bob)
        take_seat(user, url, ann)
        until(user, lambda: list(home.glob("saves/replay-*")))
        bob.close()
    assert user.view.outcome is None


def test_with_more_sides_a_claim_is_no_win_and_says_so(stage, user):
    url, casts = stage
    take_seat(user, url, casts["alone"][2])
    user.push("start")
    for name in ("late_player", "put_out"):
        user.walk_to(name)
        user.push("a")
    assert user.sees("It is no win yet")
    user.walk_to("yes")
    user.push("a")
    until(user, lambda: players_left(user.view) == [1, 2, 3])
    take_seat(user, url, casts["alone"][0])
    until(user, lambda: user.frame(0.25) or user.top == "KnockedOut")
    assert user.sees("put Ann out of the match") and fits(user)


def test_the_question_goes_when_the_late_one_has_moved(stage, user):
    url, casts = stage
    take_seat(user, url, casts["stalling"][1])
    user.click("late_player")
    user.click("claim")
    ann = come_back(url, casts["stalling"][0])
    ann.order(EndTurn())
    reach(user, "OnlineBattle")
    ann.close()


def test_who_returns_is_told_what_was_done_and_can_read_all_that_was_said(stage, user):
    url, casts = stage
    client = take_seat(user, url, casts["skipped"][0])
    until(user, lambda: user.sees("31 new lines"))
    # She has never watched, and what was done in her own seat is news too.
    assert user.screen.source.catching_up._first_unseen() == 0
    assert user.sees("Bob skipped Ann’s turn in round 1") and user.sees("21 h left") and fits(user)
    user.click("chat")
    assert user.sees("31 new") and not user.sees("Line 1:") and fits(user)
    for _ in range(4):
        user.click("chat_page", -1)
    assert user.sees("Line 1:") and user.sees("2 days ago") and not user.sees("Line 30:")
    user.scroll(-1)
    assert not user.sees("Line 1:")
    user.click("back")
    assert not user.sees("new lines") and not client.chat.unread


def test_a_match_that_was_lost_meanwhile_shows_its_result_which_is_then_seen(stage, user):
    url, casts = stage
    client = take_seat(user, url, casts["claimed"][0])
    until(user, lambda: client.chat)
    user.until(lambda: user.top == "OnlineResults")
    assert user.sees("Bob claimed the win")
    until(user, lambda: not client.room.people[0].unseen)
    user.click("leave")
    assert client.ticket in client.keeper.wallet()


def test_allies_have_a_channel_of_their_own(stage, user):
    url, casts = stage
    ann, teams = casts["teams"][0], casts["teams"][0].room.setup.teams
    take_seat(user, url, ann)
    ally, enemy = (come_back(url, casts["teams"][seat]) for seat in (teams.index(teams[0], 1), 1))
    user.click("chat")
    user.click("channel")
    user.type("Left flank")
    user.press("enter")
    until(user, lambda: user.sees("[To allies] Left flank"))
    assert fits(user)
    user.click("back")
    user.click("chat")
    assert user.control("To allies")
    user.click("back")
    ally.until(lambda: ally.chat)
    enemy.send(Say("Hello"))
    enemy.until(lambda: enemy.chat)
    assert [said.text for said in enemy.chat] == ["Hello"]
    ally.close()
    enemy.close()


def test_a_player_who_stayed_connected_takes_the_seat_back(stage, user):
    url, casts = stage
    client = take_seat(user, url, casts["spared"][0])
    assert user.sees("Your time is up")
    bob = come_back(url, casts["spared"][1])
    bob.send(Assign(0, "easy"))
    until(user, lambda: user.sees("The computer is playing for you"))
    assert fits(user)
    user.click("take_back")
    assert deeds(bob, 2) == ["stand_in", "took_back"]
    until(user, lambda: not client.room.computers[0])
    bob.close()
