"""Saves: their size, and what saving, loading, listing and seeking cost."""

import os
import random
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from unittest import mock

from components import Attack, Buy, Dig, Move, NextPhase
from tools.benchmarks import Figure
from trench_ecs import Match
from trench_ecs.replay import Replay
from trench_ecs.save_folder import list_saves, save_as
from trench_ecs.saves.file import Details, write_save

THUMBNAIL_BYTES = 30_000


def busy_match(rounds: int) -> Match:
    """Both sides buy all they can and use every unit in every phase, but spare the HQs."""
    match, chance = Match.new("classic", seed=1), random.Random(1)
    while match.snapshot.turn.round <= rounds:
        hqs = {tile for hq in match.snapshot.hqs.values() for tile in hq.tiles}
        wishes = [
            command
            for command in match.legal_commands()
            if isinstance(command, Buy | Move | Dig)
            or (isinstance(command, Attack) and command.target not in hqs)
        ]
        match.apply(chance.choice(wishes) if wishes else NextPhase())
    return match


def median_ms(repeats: int, *jobs: Callable[[], object]) -> list[float]:
    """The jobs take turns, so that a busy moment slows them all alike."""
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(repeats):
        for job, taken in zip(jobs, times, strict=True):
            start = time.perf_counter()
            job()
            taken.append(1000 * (time.perf_counter() - start))
    return [statistics.median(taken) for taken in times]


def measure(quick: bool) -> Iterator[Figure]:
    repeats = 5 if quick else 200
    short, long = busy_match(1), busy_match(30)
    details = Details("Benchmark", ("human", "human"), random.Random(1).randbytes(THUMBNAIL_BYTES))
    played = f"{len(long.history.commands)} commands, {len(long.snapshot.entities)} entities"
    with tempfile.TemporaryDirectory() as folder, mock.patch.dict(os.environ, TRENCH_ECS_HOME=folder):
        first, last = Path(folder, "first.trench"), Path(folder, "last.trench")
        write_save(first, short, details)
        (saving,) = median_ms(5, partial(write_save, last, long, details))
        size = last.stat().st_size / 1000
        yield Figure("save_kb", size, f"a 30-round save with a thumbnail: {played}", "< 200")
        yield Figure("save_ms", saving, "writing it")
        # `load` alone puts off the decoding, so it is timed with the first look.
        one, thirty = median_ms(repeats, lambda: Match.load(first).view(0), lambda: Match.load(last).view(0))
        yield Figure("load_and_view_1_round_ms", one, "loading a one-round save, up to the first view")
        yield Figure("load_and_view_30_rounds_ms", thirty, "the same for 30 rounds")
        (whole,) = median_ms(5, lambda: Match.load(last).apply(NextPhase()))
        yield Figure("load_and_play_ms", whole, "loading 30 rounds and playing on, which decodes the history")
        saves = 5 if quick else 100
        for _ in range(saves):
            save_as(long, details)
        yield Figure("list_saves_ms", median_ms(3, list_saves)[0], f"listing {saves} such saves")
    yield Figure("replay_open_ms", median_ms(1, partial(Replay, long))[0], "opening its replay")
    replay, chance = Replay(long), random.Random(1)
    (seeking,) = median_ms(repeats, lambda: replay.seek(chance.randrange(replay.length)))
    yield Figure("replay_seek_ms", seeking, "seeking to a random position")
