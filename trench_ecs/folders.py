"""Where the shipped data is, and where the user's files go."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent

DATA = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent
"""Holds `prefabs/` and `assets/`: inside an installed package, and beside it in a checkout."""


def home() -> Path:
    """The user's folder of settings, saves, mods and logs. It may not exist yet."""
    chosen = os.environ.get("TRENCH_ECS_HOME")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("trench-ecs", appauthor=False)
