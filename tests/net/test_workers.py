"""Sharing workers, and computer players that get none or fail."""

import asyncio
import os
import time
from concurrent.futures import Future
from functools import partial
from multiprocessing import connection

import pytest

from components import EndTurn, NextPhase
from tests.net.serving import PATIENCE, Player, raw, start, threaded, wait_for
from trench_ecs.net.gate import job_queue, pool
from trench_ecs.net.gate.job_queue import JobQueue
from trench_ecs.net.limits import Limits
from trench_ecs.net.protocol import Refused, refused
from trench_ecs.net.replies import Error
from trench_ecs.net.requests import Assign


class Jobs:
    """Jobs that last until they are ended, on a clock that moves only then."""

    def __init__(self, monkeypatch, workers):
        self.queue, self.running, self.now, self.tasks = JobQueue(workers, slow=5), {}, 0, []
        monkeypatch.setattr(job_queue, "monotonic", lambda: self.now)

    async def ask(self, *names, custom=False):
        """Each belongs to its first letter."""
        self.tasks += [asyncio.create_task(self._run(name, custom)) for name in names]
        return await self._settled()

    async def end(self, *names, after=1):
        self.now += after
        for name in names:
            self.running.pop(name).set()
        return await self._settled()

    async def _run(self, name, custom):
        async with self.queue.turn(name[0], custom) as place:
            place.began, self.running[name] = self.now, asyncio.Event()
            await self.running[name].wait()

    async def _settled(self):
        for _ in range(3):
            await asyncio.sleep(0)
        return sorted(self.running)


@pytest.mark.parametrize("workers", [1, 2, 4])
def test_ordinary_rooms_get_a_worker_however_many_expensive_ones_think(monkeypatch, workers):
    async def run():
        jobs = Jobs(monkeypatch, workers)
        assert len(await jobs.ask(*"abcdefgh", custom=True)) == max(1, workers - 1)
        assert "a, ordinary" in await jobs.ask("a, ordinary")
        assert len(await jobs.ask(*"xyz")) == max(2, workers)

    asyncio.run(run())


def test_one_owner_leaves_a_worker_free_and_waits_behind_those_who_had_less(monkeypatch):
    async def run():
        jobs = Jobs(monkeypatch, workers=3)
        assert await jobs.ask("a1", "a2", "a3", "a4") == ["a1", "a2"]
        assert await jobs.ask("b1", "c1") == ["a1", "a2", "b1"]
        assert await jobs.end("a1") == ["a2", "b1", "c1"]
        jobs.tasks[2].cancel()
        assert await jobs.end("b1") == ["a2", "a4", "c1"]

    asyncio.run(run())


def test_owners_that_were_slow_leave_a_worker_to_other_custom_rooms_and_are_forgotten_later(monkeypatch):
    async def run():
        jobs = Jobs(monkeypatch, workers=4)
        await jobs.ask(*"abc", custom=True)
        await jobs.end(*"abc", after=30)
        assert await jobs.ask(*"abcd", custom=True) == ["a", "b", "d"]
        for names in ("abd", "c"):
            await jobs.end(*names)
        await jobs.ask("e")
        await jobs.end("e", after=job_queue.MEMORY + 1)
        assert list(jobs.queue._usage) == ["e"]

    asyncio.run(run())


def test_no_number_of_new_owners_comes_before_one_whose_jobs_are_quick(monkeypatch):
    async def run():
        jobs = Jobs(monkeypatch, workers=1)
        await jobs.ask("a1")
        await jobs.end("a1", after=0.01)
        await jobs.ask(*"xyz", "a2")
        assert await jobs.end("x") == ["a2"]

    asyncio.run(run())


def test_a_job_that_turns_out_slow_gives_way_and_begins_again(monkeypatch):
    begun = []

    async def hand_out(self, job):
        begun.append((job.args[0], work := Future()))
        if job.args[0] == "quick" or len(begun) > 2:
            work.set_result(job.args[0])
        return None, work

    async def run():
        workers = pool.Pool(Limits(workers=2, patience=0.06))
        jobs = (workers.run(job, owner) for owner, job in zip("xya", ("slow", "slow", "quick"), strict=True))
        first, second, quick = map(asyncio.create_task, jobs)
        assert await quick == "quick"
        [going_on] = [work for _, work in begun[:2] if not work.cancelled()]
        going_on.set_result("slow")
        assert await asyncio.gather(first, second) == ["slow", "slow"]

    monkeypatch.setattr(pool, "SLOWDOWN", 2000)
    monkeypatch.setattr(pool.Pool, "_hand_out", hand_out)
    asyncio.run(run())
    assert [job for job, _ in begun] == ["slow", "slow", "quick", "slow"]


def test_only_a_jobs_own_processor_time_counts_and_an_idle_worker_goes(monkeypatch):
    monkeypatch.setattr(pool, "SLOWDOWN", 10_000)

    async def run():
        workers = pool.Pool(Limits(patience=0.05, rest=0.01))
        # Both the worker's start and this wait for the processor take longer than the job may.
        await workers.run(partial(time.sleep, 0.2))
        [worker] = workers._all
        [process] = worker._processes.values()
        assert await workers.run(os.getpid) == process.pid
        assert await asyncio.to_thread(connection.wait, [process.sentinel], PATIENCE)
        with pytest.raises(Refused, match="too_heavy"):
            await workers.run(partial(exec, "while True: pass"))
        assert not workers._all

    asyncio.run(run())


def turn_with_failures(tmp_path, monkeypatch, failures, **limits):
    """Ann after the computer's first turn, and who was asked to think about it."""
    asked = []

    async def run(self, job, owner="", custom=False):
        asked.append(job.args[2])
        if len(asked) <= failures:
            raise refused("too_heavy")
        return job()

    with threaded(tmp_path, **limits) as (url, lobby):
        ann = Player(url)
        code = ann.host()
        ann.send(Assign(1, "normal"))
        start(ann)
        monkeypatch.setattr(pool.Pool, "run", run)
        ann.order(EndTurn())
        ann.until(lambda: ann.view.turn.player == 0)
        ann.order(NextPhase())
        return ann, asked, lobby.room_hosts[code].chat


@pytest.mark.parametrize(
    ("failures", "patience", "players"),
    [(1, 1000, ["normal", "normal"]), (1, 0, ["normal", "easy"]), (2, 0, ["normal", "easy", "rush"])],
)
def test_a_thought_that_fails_is_tried_again_and_a_slow_one_more_cheaply(
    tmp_path, monkeypatch, failures, patience, players
):
    ann, asked, chat = turn_with_failures(tmp_path, monkeypatch, failures, patience=patience)
    assert asked[: failures + 1] == players
    assert ann.view.army(1)
    assert not chat


def test_a_turn_that_nobody_can_work_out_is_ended_and_everybody_is_told(tmp_path, monkeypatch):
    ann, asked, chat = turn_with_failures(tmp_path, monkeypatch, failures=100)
    assert asked == ["normal", "normal", "easy", "rush"]
    [told] = [news.reason for news in ann.news if isinstance(news, Error)]
    assert told.key == "net.turn_skipped"
    assert [line.note for line in chat] == [told]


def test_a_turn_that_cannot_even_be_ended_is_reported_as_the_job_of_the_rooms_address(tmp_path, monkeypatch):
    owners = []

    async def run(self, job, owner="", custom=False):
        owners.append((owner or pool.ASKER.get(), custom))
        await asyncio.to_thread(wait_for, lambda: room_host.heavy)
        raise refused("too_heavy")

    monkeypatch.setattr(pool.Pool, "run", run)
    with threaded(tmp_path) as (url, lobby), raw(url, address="203.0.113.7") as ann:
        ann.send("create", ruleset="classic", map="classic_field")
        room_host = lobby.room_hosts[ann.read("joined")["code"]]
        ann.send("assign", seat=1, computer="rush")
        ann.send("ready")
        ann.send("play", seq=1, round=1, command={"do": "end_turn"})
        ann.read("done")
        room_host.heavy = True
        assert ann.refusal() == "net.too_heavy"
    assert {owner for owner, _ in owners} == {"203.0.113.7"}
    assert [custom for _, custom in owners[1:]] == [True, True, False], (
        "two more thoughts, and the turn's end"
    )
