"""Which of the user's mods are switched off. A mod that is not listed is on."""

from pathlib import Path
from typing import Literal

from components import record
from trench_ecs.content.problems import BadInput, printable
from trench_ecs.content.stored import StoredFile

FILE = "mod_switches.json"


@record
class Switches:
    version: Literal[1] = 1
    off: tuple[str, ...] = ()
    """Names of files and folders in the mods folder."""


SWITCHES = StoredFile(FILE, "switches", Switches)


def switched_off() -> set[str]:
    try:
        return set(SWITCHES.read().off)
    except BadInput:
        # Every mod is on. The window says why when it opens.
        return set()


def switch_name(path: Path) -> str:
    return printable(path.name)


def set_enabled(path: Path, on: bool) -> None:
    """Switch an installed mod on or off. Raises `OSError` or `BadInput` if that cannot be stored."""
    name = switch_name(path)

    def switch(switches: Switches) -> Switches:
        return Switches(off=tuple(sorted({*switches.off} - {name} if on else {*switches.off, name})))

    if on == (name in switched_off()):
        SWITCHES.change(switch)
