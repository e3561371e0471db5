"""Stock matches and turns of `normal`, beside an earlier commit: the release, or the one in `BASELINE`."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from statistics import mean

from tools.benchmarks import Figure
from tools.earlier import RELEASE, ROOT, MissingCommitError, earlier_tree

PLAY = """
import sys, time
from pathlib import Path
from statistics import mean
from trench_ecs import Match

for save in sorted(Path(sys.argv[1]).glob("*.trench")):
    history = Match.load(save).history
    match, start = Match(history.opening), time.process_time()
    for command in history.commands[: int(sys.argv[2])]:
        match.legal_commands()
        match.apply(command)
        match.events_for(0)
    print(time.process_time() - start)
"""
"""It uses only what the release has. The saves are the frozen Classic and Frontline matches."""
THINK = """
import sys, time
from trench_ecs import Match
from trench_ecs.ai.referee import play_turn
from trench_ecs.ai.roster import make_bot
try:
    from trench_ecs.mods.loading import load_catalog
except ImportError:
    from trench_ecs.content.loading import load_catalog

for seed in range(int(sys.argv[1])):
    match, bot = Match.new("frontline", seed), make_bot("normal", load_catalog())
    while not match.snapshot.outcome and match.snapshot.turn.round <= int(sys.argv[2]):
        start = time.process_time()
        play_turn("normal", bot, match, seed)
        print(time.process_time() - start)
"""
"""Each tree's own `normal` plays itself, so the games differ, and only a mean turn can be compared."""


def measure(quick: bool) -> Iterator[Figure]:
    """Nothing, in a copy of the project that lacks that commit."""
    commit = os.environ.get("BASELINE", RELEASE)
    with suppress(MissingCommitError), earlier_tree(commit) as earlier:
        saves, commands = ROOT / "tests" / "released" / "samples", 5 if quick else 10_000
        now, then = map(sum, _best_times(earlier, 1 if quick else 7, PLAY, saves, commands))
        about = f"stock matches with their legal commands, against {commit}"
        yield Figure("stock_vs_baseline", now / then, about, "≤ 1")
        games, rounds = (1, 3) if quick else (10, 60)
        now, then = map(mean, _best_times(earlier, 1 if quick else 3, THINK, games, rounds))
        about = "CPU time of a turn of normal against normal in frontline"
        yield Figure("normal_turn_ms", 1000 * now, about)
        yield Figure("normal_turn_vs_release", now / then, f"the same against {commit}", "≤ 0.5")


def _best_times(earlier: Path, runs: int, program: str, *arguments: object) -> list[list[float]]:
    """For this tree and the earlier one, the least of each time that the program prints: noise only adds."""
    line = [sys.executable, "-c", program, *map(str, arguments)]
    outputs = [[subprocess.check_output(line, cwd=tree) for tree in (ROOT, earlier)] for _ in range(runs)]
    by_tree = ([map(float, output.split()) for output in each] for each in zip(*outputs, strict=True))
    return [[*map(min, zip(*times, strict=True))] for times in by_tree]
