"""Matches with no abilities, side by side with an earlier commit: the release, or the one in `BASELINE`."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from tools.benchmarks import Figure
from tools.earlier import RELEASE, ROOT, MissingCommitError, earlier_tree

PLAY = """
import sys, time
from pathlib import Path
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


def measure(quick: bool) -> Iterator[Figure]:
    """Nothing, in a copy of the project that lacks that commit."""
    commit = os.environ.get("BASELINE", RELEASE)
    with suppress(MissingCommitError), earlier_tree(commit) as earlier:
        yield _stock(commit, earlier, quick)


def _stock(commit: str, earlier: Path, quick: bool) -> Figure:
    runs = [[_seconds(tree, quick) for tree in (ROOT, earlier)] for _ in range(1 if quick else 7)]
    # The best time of each match, as the machine's noise only ever adds.
    now, then = (sum(map(min, zip(*times, strict=True))) for times in zip(*runs, strict=True))
    return Figure(
        "stock_vs_baseline", now / then, f"stock matches with their legal commands, against {commit}", "≤ 1"
    )


def _seconds(tree: Path, quick: bool) -> list[float]:
    line = [
        sys.executable,
        "-c",
        PLAY,
        str(ROOT / "tests" / "released" / "samples"),
        "5" if quick else "10000",
    ]
    return [*map(float, subprocess.check_output(line, cwd=tree).split())]
