"""What people do with messages by post that nobody asked them to, and how matches end at the edges."""

from dataclasses import replace

import pytest

from components import Resign
from tests.post.homes import Home, seated, states
from tests.post.players import Player, pass_round, table
from trench_ecs.post import opening, receiving, store, writing
from trench_ecs.post.errors import PostRefusal
from trench_ecs.screens.post import lending, receive_turn


def press_paste(user, text, key="ctrl+v"):
    user.clipboard.set_clipboard_text(text)
    user.press(key)


def test_a_turn_is_received_in_a_text_field_and_over_a_refusal(home):
    anna, ben = table()
    ben.take(own := anna.play())
    user = seated(home, anna)
    user.press("f4")
    user.click("note")
    press_paste(user, "Good luck")
    press_paste(user, own, "shift+insert")
    assert user.sees("This is your own message") and user.post.note == "Good luck"
    press_paste(user, ben.play())
    assert states(user) == ["yours"] and user.match.hash() == ben.match.hash()


def test_a_turn_is_kept_but_takes_nobody_out_of_the_editor_unasked(home):
    anna, ben = table()
    ben.take(anna.play())
    user = Home(home)
    store.add(anna.post)
    user.click("editor")
    press_paste(user, line := ben.play())
    assert user.sees("Go to the match by post?") and states(user) == ["yours"]
    user.press("escape", "ctrl+a", "ctrl+c")
    press_paste(user, line)
    assert user.top == "Editor" and user.screen.selector.pasting


def test_of_two_friends_on_one_side_one_takes_another(home):
    anna, ben, _ = table(map="three_ways")
    ben.take(invitation := anna.play())
    (rival := Player(1)).take(invitation)
    rival.post = replace(rival.post, name="Cleo")
    anna.take(first := ben.play())
    with pytest.raises(PostRefusal, match=r"Ben plays Red.*Send Cleo"):
        anna.take(rival.play())
    user = seated(home, rival)
    receive_turn(user.game, first)
    user.frame()
    assert user.sees("Ben has taken Red too") and user.post.seat == 1
    user.click("other_side")
    user.fill("nickname", "Cleo")
    user.click("confirm")
    user.reach("Battle")
    user.end_turn()
    anna.take(user.copy())
    assert [seat.name for seat in anna.post.standing.seats] == ["Anna", "Ben", "Cleo"]


def test_when_only_computers_are_left_there_are_results_with_the_last_words(home):
    anna, ben, _, _ = table(map="two_rivers", computers=[2, 3])
    pass_round([anna, ben])
    user = seated(home, anna)
    user.press("escape")
    user.click("resign")
    user.click("yes")
    ben.take(user.copy())
    ben.post = writing.with_note(ben.post, "I give up too")
    user.paste(ben.play(Resign()))
    user.reach("Results")
    assert user.sees("Only computers are left") and user.sees("Ben: I give up too")
    user.click("Post")
    assert user.top == "PostPanel"


def test_a_match_and_its_rematch_outlive_the_rules_of_their_release(home, monkeypatch):
    pass_round(players := table(map="three_ways"))
    anna, _, cleo = players
    for module in (opening, receiving, lending):
        monkeypatch.setattr(module, "stock_content", lambda setup: "")
    user = Home(home)
    store.add(cleo.post)
    players[1].take(anna.play())
    receive_turn(user.game, players[1].play())
    assert states(user) == ["yours"]
    anna.post = writing.rematch_of(anna.post)
    receive_turn(user.game, anna.play())
    user.frame()
    assert user.sees("Anna wants a rematch")
    user.click("confirm")
    assert (user.post.id, user.post.seat, user.post.name) == (anna.post.id, 2, "Cleo")


def test_a_gamepad_ends_a_turn_and_copies_it(home):
    anna, ben = table()
    ben.take(anna.play())
    user = seated(home, ben)
    user.push("back", "a")
    user.reach("PostPanel")
    user.push("a")
    anna.take(user.clipboard.get_clipboard_text())
    assert anna.match.hash() == user.match.hash()
