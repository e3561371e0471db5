"""Where the shipped data is, and where the user's files go."""

import os
from pathlib import Path

import platformdirs

from trench_ecs.files import clear_leftovers

_PACKAGE = Path(__file__).resolve().parent

DATA = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent
"""Holds `prefabs/` and `assets/`: inside an installed package, and beside it in a checkout."""


def home() -> Path:
    """The user's folder of settings, saves, mods and logs. It may not exist yet."""
    if chosen := os.environ.get("TRENCH_ECS_HOME"):
        return Path(os.path.expanduser(chosen))  # noqa: PTH111 (it never raises)
    return platformdirs.user_data_path("trench-ecs", appauthor=False)


def home_fault() -> str | None:
    """Why the user's folder cannot be entered, in the system's words. One that is not there yet can."""
    try:
        os.scandir(home()).close()
        # Listing a folder and entering it are two rights.
        (home() / "settings.json").stat()
    except FileNotFoundError:
        pass
    except OSError as error:
        return error.strerror or str(error)
    return None


def tidy_home() -> None:
    """Clear away what killed copies of the game left in the user's folder."""
    for name in ("", "saves", "iron", "drafts", "mods", "online", "post", "logs"):
        clear_leftovers(home() / name)
