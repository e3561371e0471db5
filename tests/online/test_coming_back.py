"""Coming back to a match on a real server, and its replay."""

import pytest

from components import Buy, EndTurn, Move, NextPhase, Resign, Undo
from systems.queries.options import legal_commands
from tests.content.making import write
from tests.driver import Driver
from tests.net.serving import CLASSIC, Player, start, wait_for
from tests.online.fence import fenced
from trench_ecs.engine.verifying import verify
from trench_ecs.match import Match
from trench_ecs.net.absence_messages import ResignNow
from trench_ecs.net.requests import Create, Say
from trench_ecs.save_folder import folder, list_saves
from trench_ecs.screens.online.forms import open_seat


@pytest.fixture(scope="module")
def fence():
    with fenced() as fence:
        yield fence


class Visitor(Driver):
    """Ann, who has the first turn against Bob."""

    def begin(self, url, wish=CLASSIC, rivals=1):
        ann, self.rivals = Player(url, "Ann"), [Player(url, "Bob") for _ in range(rivals)]
        code, self.bob = ann.host(wish), self.rivals[0]
        start(ann, *(one.enter(code) for one in self.rivals))
        self.ticket = ann.ticket
        ann.close()
        self.come_back()

    def come_back(self):
        self.game.open.title()
        open_seat(self.game, self.ticket)
        self.await_(lambda: hasattr(self.screen, "source") and self.screen.source.record.complete)

    def await_(self, condition):
        wait_for(condition, lambda: self.frame(0.001))
        self.frame(0.001)

    def order(self, command):
        self.screen.source.play(command)
        self.await_(lambda: not self.screen.source.client.pending)
        self.settle()

    def leave_after_turn(self):
        self.order(EndTurn())
        self.game.open.title()

    def watch(self):
        """The events that are acted out."""
        shown, battle = [], self.screen
        while self.top == "Playback":
            shown += battle.source.record.commands[: battle.source.held_at][-1:]
            self.frame(0.2)
        return [event.event for played in dict.fromkeys(shown) for event in played.events]

    def bob_moves(self):
        """He takes one move back, and makes another."""
        bob = self.bob
        bob.until(lambda: bob.view.turn.player == 1)
        bob.order(next(one for one in legal_commands(bob.view) if isinstance(one, Buy)))
        bob.order(NextPhase())
        first, *_, last = (one for one in legal_commands(bob.view) if isinstance(one, Move))
        for command in (first, Undo(), last, EndTurn()):
            bob.order(command)


@pytest.fixture
def ann(home):
    write(home, {"settings.json": {"speed": "instant", "nickname": "Ann"}})
    with Visitor() as ann:
        yield ann
        for rival in ann.rivals:
            rival.close()
        ann.game.quit()


def test_what_was_missed_is_shown_until_it_has_been_seen(ann, fence):
    ann.begin(fence.server.url)
    assert ann.top == "OnlineBattle"
    ann.leave_after_turn()
    ann.bob_moves()
    ann.come_back()
    assert ann.sees("While you were away") and ann.sees("Bob has played.")
    ann.come_back()
    assert ann.watch().count("moved") == 1
    ann.settle()
    assert ann.view is ann.screen.view and ann.screen.barred is None
    assert ann.sees("Last turn: Red")
    ann.press("b")
    ann.await_(lambda: ann.sees("Round 1, Red") and ann.screen.source.record.commands[0].mover == 0)
    ann.come_back()
    assert ann.top == "OnlineBattle"


def test_a_cut_link_is_caught_up_with_and_a_key_skips_it(ann, fence):
    ann.begin(fence.server.url)
    ann.order(EndTurn())
    source, record = ann.screen.source, ann.screen.source.record
    source.client.close()
    ann.bob_moves()
    source.client.rejoin(source.client.ticket)
    ann.await_(lambda: ann.sees("Bob has played."))
    ann.press("e")
    assert (ann.top, ann.view, source.view.turn.player) == ("OnlineBattle", source.view, 0)
    assert source.record is record
    assert [event.event for event in record.events()].count("moved") == 1


def test_what_is_said_during_a_drop_is_sent_after_it(ann, fence):
    ann.begin(fence.server.url)
    client = ann.screen.source.client
    client._lose(None)
    client.send(Say("Still here"))
    ann.await_(lambda: client.chat)
    assert client.chat[0].text == "Still here"


def test_nothing_is_shown_on_the_players_own_clock(ann, fence):
    ann.begin(fence.server.url, Create("classic", "classic_field", clock=600))
    ann.leave_after_turn()
    ann.bob_moves()
    ann.come_back()
    assert ann.top == "OnlineBattle" and ann.sees("Your clock is running")
    ann.click("last_turn")
    assert ann.top == "Playback"


def test_one_who_returns_after_the_end_gets_the_results_and_one_replay(ann, fence):
    ann.begin(fence.server.url, Create("frontline", "open", fog=True))
    ann.leave_after_turn()
    ann.bob.until(lambda: ann.bob.view.turn.player == 1)
    ann.bob.order(Resign())
    ann.bob.leave()
    ann.bob.until(lambda: not ann.bob.room)
    folder().write_text("in the way")
    ann.come_back()
    ann.watch()
    ann.await_(lambda: ann.top == "OnlineResults" and ann.sees("Red · Bob") and ann.game.unwritten)
    assert ann.sees("Red resigned") and not ann.sees("in your saves")
    folder().unlink()
    ann.game.unwritten.retry()
    [save] = list_saves()
    assert save.over and save.details.title.endswith(", won by Ann") and save.details.thumbnail
    assert save.details.look == ann.screen.situation.look
    verify(Match.load(save.path))
    ann.come_back()
    ann.await_(lambda: ann.sees("in your saves"))
    assert list_saves() == [save]
    client = ann.screen.source.client
    ann.click("replay")
    assert (ann.top, ann.view.seen, client.connected) == ("ReplayViewer", None, True)
    ann.press("escape")
    ann.await_(lambda: ann.top == "WaitingRoom")
    ann.game.open.title()
    ann.click("load")
    assert ann.sees("Ann – Bob")
    ann.click("open")
    assert ann.top == "ReplayViewer" and ann.sees("Red · Bob")
    ann.click("play_on")
    assert ann.screen.source.players == ("human", "human")


def test_one_who_is_out_gets_the_replay_only_when_the_whole_match_is_over(ann, fence):
    ann.begin(fence.server.url, Create("frontline", "two_fronts", fog=True), rivals=3)
    ann.order(Resign())
    ann.await_(lambda: ann.top == "KnockedOut")
    assert ann.sees("Your replay comes when the whole match is over") and not list_saves()
    ann.press("escape")
    for rival in ann.rivals:
        rival.send(ResignNow())
    ann.await_(lambda: ann.sees("in your saves"))
    verify(Match.load(list_saves()[0].path))
