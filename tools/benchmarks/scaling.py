"""How undo, seeking and a computer's turn grow with the board and the armies, in Breakthrough."""

from collections.abc import Callable, Iterator
from copy import copy
from functools import partial
from random import Random
from time import process_time

from components import Undo
from tools.benchmarks import Figure
from tools.benchmarks._scene import busy
from trench_ecs.ai.referee import play_turn
from trench_ecs.ai.roster import make_bot
from trench_ecs.match import Match
from trench_ecs.mods.loading import load_catalog
from trench_ecs.replay import Replay

RULESET, PLAYER = "breakthrough", "normal"
Job = Callable[[], float]
"""It gives the processor seconds of one try."""


def measure(quick: bool) -> Iterator[Figure]:
    # A quick run only shows that it works, so it spares the big board.
    scales, repeats, tries = ((1, 1), 1, 3) if quick else ((1, 10), 7, 40)
    turns = [_after_a_turn(scale) for scale in scales]
    subjects: dict[str, tuple[str, list[Job]]] = {
        "undo": ("an undo with its view", [partial(_undo, match, tries) for match in turns]),
        "seek": ("a seek with its view", [partial(_seek, Replay(match), tries) for match in turns]),
        "computer_turn": (f"a turn of {PLAYER}", [partial(_turn, scale) for scale in scales]),
    }
    for key, (what, jobs) in subjects.items():
        small, big = map(min, zip(*([job() for job in jobs] for _ in range(repeats)), strict=True))
        yield Figure(f"{key}_ms", 1000 * small, what)
        yield Figure(f"{key}_10x_vs_1x", big / small, "the same with ten times the board and units", "≤ 12")


def _after_a_turn(scale: int) -> Match:
    # A copy has answered no query yet.
    match = Match(copy(busy(scale, RULESET)))
    play_turn(PLAYER, make_bot(PLAYER, load_catalog()), match, 0)
    return match


def _turn(scale: int) -> float:
    start = process_time()
    _after_a_turn(scale)
    return process_time() - start


def _undo(played: Match, tries: int) -> float:
    """Commands from all over the turn are each taken back as soon as they are played."""
    match, commands, times = Match(played.history.opening), played.history.commands, []
    for index, command in enumerate(commands):
        match.apply(command)
        if index % max(1, len(commands) // tries) == 0 and not match.why_not(Undo()):
            start = process_time()
            match.apply(Undo())
            match.view(match.snapshot.turn.player)
            times.append(process_time() - start)
            match.apply(command)
    return sum(times) / len(times)


def _seek(replay: Replay, tries: int) -> float:
    chance, start = Random(1), process_time()
    for _ in range(tries):
        replay.seek(chance.randrange(replay.length))
        replay.match.view(0)
    return (process_time() - start) / tries
