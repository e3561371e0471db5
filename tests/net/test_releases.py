"""The released clients and servers, in their own code, with today's.

Each match is cut short after a round. With WHOLE_MATCHES=1 it is played to its end, which takes minutes.
"""

import os
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.net.remote import Remote
from tools.earlier import MissingCommitError, earlier_tree

ROOT = Path(__file__).resolve().parents[2]
PROTOCOLS = {"6dd6cff": 1, "0a9167e": 2}
WISHES = 'Create("classic", "classic_field")', 'Create("frontline", "open", fog=True, password="sesame")'
PREPARE = """
import pathlib, os
from trench_ecs.net.jobs import load_catalog, think
from trench_ecs.net.replies import Error

if VERSION == 1:
    from trench_ecs.match.snapshot import state_hash
serving = threaded(pathlib.Path(os.environ["TRENCH_ECS_HOME"], "rooms"))
url, _ = serving.__enter__()

def take_turn(mind):
    me.until(lambda: me.view.outcome or me.view.turn.player == me.seat)
    while not me.view.outcome and me.view.turn.player == me.seat:
        me.order(think(mind, me.view, load_catalog(), 1)[0])
    return bool(me.view.outcome)
"""
"""Each side has a server, and a client named `me`. They never work at the same moment."""
pytestmark = pytest.mark.may_skip


@pytest.fixture(scope="module")
def new(tmp_path_factory):
    with Remote(ROOT, tmp_path_factory.mktemp("new")) as new:
        new.do(PREPARE + "from trench_ecs.net.absence_messages import ResignNow")
        yield new


@pytest.fixture(scope="module", params=PROTOCOLS)
def old(request, tmp_path_factory):
    with ExitStack() as stack:
        try:
            tree = stack.enter_context(earlier_tree(request.param))
        except (MissingCommitError, FileNotFoundError) as error:
            pytest.skip(str(error))
        old = stack.enter_context(Remote(tree, tmp_path_factory.mktemp("old")))
        old.do(PREPARE)
        assert old.ask("VERSION") == PROTOCOLS[request.param]
        yield old


def each(sides, statements):
    for side in sides:
        side.do(statements)


def begin(sides, number):
    each(sides, "me.until(lambda: not me.room.playing); me.send(Ready())")
    each(sides, f"me.until(lambda: me.match == {number})")


def winners(sides):
    each(sides, "me.until(lambda: me.view.outcome)")
    return {side.ask("me.view.outcome.winner") for side in sides}


def play_a_round_and_come_back(sides, url, wish):
    host, guest = sides
    each(sides, f"me, wish = Player({url!r}, f'Of {{VERSION}}'), {wish}")
    guest.do(f"me.enter({host.ask('me.host(wish)')!r}, wish.password)")
    begin(sides, 1)
    for side in sides:
        side.do("me.until(lambda: me.view.turn.player == me.seat); me.order(Buy(0)); me.order(EndTurn())")
        side.do("me.send(Say(f'Seat {me.seat}')); me.until(lambda: len(me.chat) > me.seat)")
    for seat, side in enumerate(sides):
        side.do("me.until(lambda: len(me.chat) == 2 and me.view.turn.round == 2); before = me; me.close()")
        side.do("me = Player(before.url); me.rejoin(before.ticket); me.until(lambda: len(me.chat) == 2)")
        assert side.ask("me.seat, state_hash(me.view) == state_hash(before.view)") == [seat, True]
        assert side.ask("[said.text for said in me.chat]") == ["Seat 0", "Seat 1"]
    if os.environ.get("WHOLE_MATCHES"):
        while not (host.ask("take_turn('normal')") or guest.ask("take_turn('turtle')")):
            pass
        assert len(winners(sides)) == 1
        begin(sides, 2)


def finish(sides):
    begin(sides, sides[0].ask("me.match") + 1)
    for side in sides:
        assert side.ask("me.failure, me.view.turn.round, me.view.outcome") == [None, 1, None]
        assert side.ask("[repr(one) for one in me.news if isinstance(one, Error)]") == []
        side.do("me.close()")


@pytest.mark.parametrize("wish", WISHES, ids=["classic", "frontline"])
def test_a_released_client_plays_on_this_server_and_wins_by_a_resignation_out_of_turn(old, new, wish):
    play_a_round_and_come_back((old, new), new.ask("url"), wish)
    new.do("me.send(ResignNow())")
    assert winners((old, new)) == {0}
    finish((old, new))


@pytest.mark.parametrize("wish", WISHES, ids=["classic", "frontline"])
def test_this_client_plays_on_a_released_server_and_says_what_that_cannot_do(old, new, wish):
    play_a_round_and_come_back((new, old), old.ask("url"), wish)
    assert new.ask("me.refusal(me.send, ResignNow())") == "net.server_too_old"
    new.do("me.news.clear(); me.order(Resign())")
    assert winners((new, old)) == {1}
    finish((new, old))
