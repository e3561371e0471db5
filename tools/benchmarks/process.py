"""The game as the system sees it: its start, its idling and its memory, each in a process of its own.

With a display, these open real windows.
"""

import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from time import time

import orjson

from tools.benchmarks import Figure
from tools.benchmarks._theatre import scratch_home

ROOT = Path(__file__).resolve().parents[2]
MEBIBYTE = 2**20


def measure(quick: bool) -> Iterator[Figure]:
    with scratch_home():
        runs = [[_start_s(what) for what in ("bare_window", "title")] for _ in range(1 if quick else 9)]
        bare, title = map(median, zip(*runs, strict=True))
        yield Figure("start_s", title, "from launch to the title screen")
        yield Figure("start_vs_bare_window", title / bare, "that against a bare pyglet window", "≤ 4")
        idle, resting, minimised, busy = _child("idling", 0.1 if quick else 5)
        yield Figure("idle_cpu", idle, "cores in use while a battle waits for a click")
        yield Figure("idle_cpu_vs_busy", idle / busy, "that against drawing flat out", "≤ 0.05")
        yield Figure("resting_cpu_vs_busy", resting / busy, "the same after half a minute", "≤ 0.05")
        yield Figure("minimised_cpu_vs_busy", minimised / busy, "the same when minimised", "less still")
        resident = _child("matches", 1 if quick else 50)
        early = resident[:5][-1]
        yield Figure("memory_mib", early / MEBIBYTE, "resident memory in the fifth match")
        yield Figure("memory_growth", resident[-1] / early, "after 50 matches against after 5", "≤ 1.1")


def _start_s(what: str) -> float:
    launched = time()
    return _child(what)[0] - launched


def _child(*arguments: object) -> list[float]:
    # An installed game has its bytecode.
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}
    command = [sys.executable, "-m", "tools.benchmarks._children", *map(str, arguments)]
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, check=False)
    if done.returncode:
        raise RuntimeError(done.stderr.decode())
    figures: list[float] = orjson.loads(done.stdout)
    return figures
