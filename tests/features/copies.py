"""A copy of the project to change, and commands that run in it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def copied(folder):
    for name in (
        "assets",
        "components",
        "docs",
        "examples",
        "prefabs",
        "systems",
        "tests",
        "tools",
        "trench_ecs",
    ):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, folder)
    return folder


def python(folder, *arguments, path=(), ok=True):
    """Run Python in a folder, with these folders first on its path."""
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, [*path, folder])), "PYTHONUTF8": "1"}
    done = subprocess.run(
        [sys.executable, *map(str, arguments)],
        cwd=folder,
        env=environment,
        capture_output=True,
        encoding="utf-8",
    )
    assert (done.returncode == 0) == ok, done.stdout + done.stderr
    return done
