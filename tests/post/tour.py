from dataclasses import replace
from functools import cache

from tests.post.players import table
from trench_ecs.post import store, writing
from trench_ecs.screens.post import new_game, open_game, receive_turn

NOTE = "A long note, to see that what people type is wrapped and not cut off. " * 2


@cache
def _invitation():
    host = table("breakthrough", "two_rivers", 3, [2], commanders=["commander_embry"] * 4, fog=True)[3]
    host.post = writing.with_note(host.post, NOTE)
    return host.send()


@cache
def _overdue():
    anna, _ = table()
    anna.play()
    post = writing.as_sent(writing.with_note(anna.post, NOTE))
    return replace(post, since=0, letters=(replace(post.letters[0], at=0),))


def tour(user):
    new_game(user.game)
    yield user.frame()
    receive_turn(user.game, _invitation())
    yield user.frame()
    receive_turn(user.game, _invitation()[:-9])
    yield user.frame()
    store.add(_overdue())
    open_game(user.game, _overdue().id)
    user.press("f4")
    yield user.click("save_turn")
