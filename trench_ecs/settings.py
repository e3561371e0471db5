"""The settings file."""

import logging
from contextlib import suppress

import orjson

from components import Phrase
from components.theme import Settings
from systems.queries.words import phrase
from trench_ecs.content.problems import BadInput, Problem
from trench_ecs.content.reading import read_json
from trench_ecs.content.validation import validate
from trench_ecs.files import set_aside, write_atomically
from trench_ecs.folders import home

log = logging.getLogger(__name__)


def load_settings() -> tuple[Settings, Phrase | None]:
    """The user's settings. A broken file gives the defaults and a note, and is kept aside."""
    path = home() / "settings.json"
    if not path.exists():
        return Settings(), None
    try:
        data = read_json(path)
        version = data.get("version") if isinstance(data, dict) else None
        if isinstance(version, int) and version != Settings().version:
            raise BadInput(Problem(str(path), "version", "written by another version of the game"))
        return validate(Settings, data, str(path)), None
    except BadInput as error:
        log.warning("%s", error)
        with suppress(OSError):
            path = set_aside(path)
        first = error.problems[0]
        return Settings(), phrase(
            "notice.broken_settings", cause=f"{first.place} {first.message}", file=path.name
        )


def save_settings(settings: Settings) -> None:
    write_atomically(home() / "settings.json", orjson.dumps(settings, option=orjson.OPT_INDENT_2))
