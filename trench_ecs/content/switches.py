"""Which of the user's mods are switched off. A mod that is not listed is on."""

from pathlib import Path
from typing import Literal

import orjson

from components import record
from trench_ecs.content.problems import BadInput, printable
from trench_ecs.content.reading import read_json
from trench_ecs.content.validation import validate
from trench_ecs.files import write_atomically
from trench_ecs.folders import home

FILE = "mod_switches.json"


@record
class Switches:
    version: Literal[1] = 1
    off: tuple[str, ...] = ()
    """Names of files and folders in the mods folder."""


def switched_off() -> set[str]:
    try:
        return set(validate(Switches, read_json(home() / FILE)).off)
    except BadInput:
        # Missing or damaged: with every mod on, the Mods screen shows the player what to do.
        return set()


def switch_name(path: Path) -> str:
    return printable(path.name)


def set_enabled(path: Path, on: bool) -> None:
    """Switch an installed mod on or off. Raises `OSError` if that cannot be stored."""
    before, name = switched_off(), switch_name(path)
    off = before - {name} if on else before | {name}
    if off != before:
        write_atomically(home() / FILE, orjson.dumps(Switches(off=tuple(sorted(off)))))
