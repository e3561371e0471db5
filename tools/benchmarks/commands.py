"""The rules alone: what a command costs, and how that grows with the board and the armies."""

from collections.abc import Iterator
from random import Random
from time import process_time

from components import Command, NextPhase
from tools.benchmarks import Figure
from tools.benchmarks._scene import busy, next_command
from trench_ecs.match import Match


def measure(quick: bool) -> Iterator[Figure]:
    scripts = {scale: _one_round(scale, 5 if quick else 10_000) for scale in (1, 10)}
    runs = [[_seconds_each(*item) for item in scripts.items()] for _ in range(1 if quick else 9)]
    small, big = map(min, zip(*runs, strict=True))
    yield Figure("commands_per_second", 1 / small, "commands of a busy round, each with its view")
    yield Figure("command_10x_vs_1x", big / small, "a command with ten times the board and units", "≤ 3")


def _one_round(scale: int, most: int) -> list[Command]:
    match, chance = Match(busy(scale)), Random(1)
    while match.snapshot.turn.round == busy(scale).turn.round and len(match.history.commands) < most:
        match.apply(next_command(match, chance))
    return match.history.commands


def _seconds_each(scale: int, script: list[Command]) -> float:
    # A copy has answered no query yet. The first command builds the match's world, and is not timed.
    match = Match(busy(scale).having())
    match.apply(NextPhase())
    match.restore(busy(scale).having())
    start = process_time()
    for command in script:
        match.apply(command)
        match.view(match.snapshot.turn.player)
    return (process_time() - start) / len(script)
