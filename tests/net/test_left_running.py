"""Where absence, sleep, replays and the disk meet."""

from dataclasses import replace

from components import EndTurn
from tests.net.absent import SLOW
from tests.net.offline import Offline, in_loop
from tests.net.serving import CLASSIC
from trench_ecs.engine.verifying import verify
from trench_ecs.net.absence_messages import PutOut, ReadChat, ResignNow, Seen, SkipTurn
from trench_ecs.net.identity import identity_of, is_identity, with_prefix
from trench_ecs.net.lobby import housekeeping
from trench_ecs.net.paces import DAY, LIVE_AGREED
from trench_ecs.net.replies import Said
from trench_ecs.net.requests import Assign, Configure, Ready
from trench_ecs.net.story_messages import FinishedMatch
from trench_ecs.net.story_reading import match_in
from trench_ecs.net.versions import needed_for


def let_pass(guest, seconds):
    guest.host.room = guest.host.room.delayed(-seconds)


async def stood_in(folder, wish, wait):
    """Bob has let a computer play a turn for Ann, who is away."""
    ann, bob = await Offline(folder, grace=0).pair(wish)
    ann.hang_up()
    let_pass(bob, wait)
    await bob.ask(Assign(0, "rush"))
    await bob.host.play(EndTurn())
    return ann, bob


@in_loop
async def test_a_stand_in_neither_hastens_nor_bars_claiming_the_win(tmp_path):
    _, bob = await stood_in(tmp_path, CLASSIC, 60)
    assert (await bob.refusal(PutOut(0))).key == "net.grace"
    let_pass(bob, LIVE_AGREED)
    assert (await bob.refusal(SkipTurn(0))).key == "net.nobody_late"
    await bob.ask(PutOut(0))
    assert bob.last(Said).note.key == "deed.claimed"


@in_loop
async def test_one_who_comes_back_to_a_stand_in_is_late_no_more(tmp_path):
    for in_own_turn in (False, True):
        ann, bob = await stood_in(tmp_path / str(in_own_turn), SLOW, DAY)
        if in_own_turn:
            await bob.play()
        await ann.come_back()
        let_pass(bob, DAY - 60)
        assert (await bob.refusal(PutOut(0))).key == ("net.grace" if in_own_turn else "net.has_moved")


@in_loop
async def test_a_freed_player_gets_the_replay_after_a_change_a_rematch_and_sleep(tmp_path):
    server = Offline(tmp_path)
    ann, bob = await server.pair(SLOW)
    ann.hang_up()
    await bob.ask(ResignNow())
    let_pass(bob, DAY)
    for request in (Seen(1), Assign(0), Configure(SLOW), Assign(0, "rush"), Ready(revision=1)):
        await bob.ask(request)
    await server.sleep(bob)
    await ann.come_back()
    finished = ann.last(FinishedMatch)
    assert (finished.match, finished.seat, ann.host.room.matches) == (1, 0, 2)
    verify(match_in(finished))
    await ann.ask(ReadChat())
    await bob.come_back()
    for request in (ResignNow(), Seen(2), Configure(SLOW)):
        await bob.ask(request)
    assert not ann.host.stored.owed


@in_loop
async def test_a_clock_waits_quietly_for_a_full_disk_and_then_leaves_a_note(tmp_path, monkeypatch, caplog):
    def fail(*_, **__):
        raise OSError("full")

    server = Offline(tmp_path)
    _, bob = await server.pair(replace(CLASSIC, clock=30))
    let_pass(bob, 30)
    with monkeypatch.context() as patch:
        patch.setattr(housekeeping, "REST_AFTER_FAULT", 0)
        patch.setattr(server.store, "keep", fail)
        await server.settle()
    assert "net.disk" in caplog.text and "Traceback" not in caplog.text
    await server.settle()
    assert (bob.host.room.mover, bob.last(Said).note.key) == (1, "deed.timed_out")


def test_a_slow_clock_needs_todays_server():
    assert [needed_for(replace(CLASSIC, clock=clock)) for clock in (3600, 3601)] == [1, 3]


def test_servers_that_share_a_folder_behind_a_proxy_are_told_apart(tmp_path):
    identities = {with_prefix(identity_of(tmp_path), prefix) for prefix in ("", "A", "B", "A")}
    assert len(identities) == 3 and all(map(is_identity, identities))
