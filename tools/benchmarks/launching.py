"""Short runs that are nearly all start-up, beside the release's: `--help`, and pytest with one test."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from tools.benchmarks import Figure
from tools.earlier import ROOT, MissingCommitError, earlier_tree

TEST = """
def test_a_unit_is_spawned(world):
    assert world.spawn("rifleman", 0, (5, 4))
"""


def measure(quick: bool) -> Iterator[Figure]:
    with TemporaryDirectory() as folder, suppress(MissingCommitError), earlier_tree() as earlier:
        test = Path(folder, "test_one.py")
        test.write_text(TEST)
        for key, what, arguments in (
            ("help", "`trench-ecs --help`", ["trench_ecs", "--help"]),
            ("one_test", "pytest with one test of `world`", ["pytest", "--rootdir", folder, str(test)]),
        ):
            # The best time counts, so the first run, which writes the bytecode, does not.
            runs = [
                [_seconds(tree, folder, arguments) for tree in (ROOT, earlier)]
                for _ in range(1 if quick else 8)
            ]
            now, released = map(min, zip(*runs, strict=True))
            yield Figure(f"{key}_s", now, what)
            yield Figure(f"{key}_vs_release", now / released, "that against the release", "≤ 0.5")


def _seconds(tree: Path, home: str, arguments: list[str]) -> float:
    environment = os.environ | {"PYTHONPATH": str(tree), "TRENCH_ECS_HOME": home}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    start = perf_counter()
    subprocess.run(
        [sys.executable, "-m", *arguments], cwd=tree, env=environment, capture_output=True, check=True
    )
    return perf_counter() - start
