"""The log file. `TRENCH_ECS_LOG` chooses the level: debug, info, warning or error."""

import logging
import os
from logging.handlers import RotatingFileHandler
from pathlib import Path

from trench_ecs.folders import home

LARGEST = 1_000_000


def log_path() -> Path:
    return home() / "logs" / "trench-ecs.log"


def start_log() -> None:
    logger = logging.getLogger("trench_ecs")
    levels = logging.getLevelNamesMapping()
    logger.setLevel(levels.get(os.environ.get("TRENCH_ECS_LOG", "").upper(), logging.INFO))
    handler: logging.Handler
    try:
        log_path().parent.mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(log_path(), maxBytes=LARGEST, backupCount=2, encoding="utf-8")
    except OSError:
        # A game that cannot log can still be played.
        handler = logging.NullHandler()
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    logger.addHandler(handler)
