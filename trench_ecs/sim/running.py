"""Spreading games over this machine's cores, or over a dask cluster."""

import signal
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, CancelledError, Executor, Future, wait
from contextlib import contextmanager
from functools import partial
from itertools import islice

from trench_ecs.ai.workers import Workers
from trench_ecs.content.problems import BadInput, Problem
from trench_ecs.sim.game import GameResult, play_game
from trench_ecs.sim.schedule import SimSetup, games_of
from trench_ecs.sim.stopping import Progress

BACKLOG = 4
"""Games handed out for each worker: enough that none waits, and few enough for a run of any length."""


def results(setup: SimSetup, executor: Executor, workers: int) -> Iterator[GameResult]:
    """Every game's result, in the order in which they finish, until the set-up's question is decided."""
    progress = Progress(setup)
    games = games_of(setup, progress.is_open) if setup.question else games_of(setup)
    running: set[Future[GameResult]] = set()
    while True:
        try:
            for game in islice(games, BACKLOG * workers - len(running)):
                running.add(executor.submit(partial(play_game, setup, game)))
            if not running or (setup.question and progress.is_done):
                return
            # On Windows only a wait with a timeout lets Ctrl-C through.
            done, running = wait(running, timeout=0.5, return_when=FIRST_COMPLETED)
            for future in done:
                progress.add(future.result())
                yield future.result()
        except BrokenExecutor:
            cause = "a worker process died; a bot may have ended it, or used too much memory"
            raise BadInput(Problem("", "", cause)) from None


@contextmanager
def local(jobs: int) -> Iterator[tuple[Executor, int]]:
    """An executor, and how many games it plays at once."""
    workers = Workers(jobs)
    try:
        # Processes inherit this, so that a Ctrl-C while they start up brings no traceback from each.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        for _ in range(jobs):
            workers.submit(int)
        signal.signal(signal.SIGINT, handler)
        yield workers, jobs
    finally:
        workers.stop(wait=True)


@contextmanager
def cluster(address: str, patience: int) -> Iterator[tuple[Executor, int]]:
    """The same for the cluster of this scheduler. Its workers need the game installed, but not the mods."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise _unusable('this needs the extra "cluster": install trench-ecs[cluster]') from None
    try:
        client = Client(address, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise _unusable(f"cannot reach {address}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=patience)
        except TimeoutError:
            raise _unusable(f"{address} has had no workers for {patience} s") from None
        try:
            yield client.get_executor(pure=False), sum(client.nthreads().values())  # type: ignore[no-untyped-call]
        except (KilledWorker, CancelledError) as error:
            raise _unusable(f"the cluster lost a game: {str(error) or 'the scheduler has gone'}") from None


def _unusable(cause: str) -> BadInput:
    return BadInput(Problem("", "--scheduler", cause))
