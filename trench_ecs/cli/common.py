"""What several commands share."""

import os
import re
import sys
from pathlib import Path
from typing import Annotated

import orjson
import typer

from components import Catalog, Map
from trench_ecs.content.problems import BadInput, Problem, errors_in, printable
from trench_ecs.files import write_atomically
from trench_ecs.mods.library import Library, load_library
from trench_ecs.mods.map_files import read_map

ModOption = Annotated[
    list[Path] | None,
    typer.Option("--mod", metavar="PATH", help="A mod: a folder, a zip or one JSON file. Repeatable."),
]
MapOption = Annotated[
    str | None, typer.Option(metavar="ID|FILE", help="A map's id, or its file. [default: the ruleset's]")
]


def catalog_with(mods: list[Path] | None) -> Catalog:
    return library_with(mods).catalog


def library_with(mods: list[Path] | None) -> Library:
    """The shipped content, the user's mods that work, and `mods`, which must."""
    library = load_library(mods or ())
    given = {path.resolve() for path in mods or ()}
    refused = []
    for mod in library.mods:
        errors = errors_in(mod.problems)
        if not mod.installed or mod.path.resolve() in given:
            refused += errors
        elif mod.enabled and errors:
            print(f'the mod "{printable(mod.name)}" is set aside: {errors[0]}', file=sys.stderr)
    if refused:
        raise BadInput(*refused)
    return library


def chosen_map(option: str | None, catalog: Catalog, mods: list[Path] | None) -> str | Map | None:
    """What `--map` names, as a scenario's `map`."""
    if option is None or catalog.find(Map, option):
        return option
    path = Path(option)
    if not (path.suffix.lower() == ".json" or path.name != option or os.path.isfile(path)):  # noqa: PTH113 (it never raises)
        return option
    return read_map(
        path, [mod.path for mod in load_library(mods or ()).mods if mod.enabled and not mod.broken]
    )


def two_sides(size: str) -> tuple[int, int] | None:
    """The width and height in a text such as 24x14."""
    found = re.fullmatch(r"(\d{1,9}) *[xX×] *(\d{1,9})", size.strip())
    return (int(found[1]), int(found[2])) if found else None


def print_json(data: object) -> None:
    rest = orjson.dumps(data, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)
    # Unbuffered output takes what fits on the disk, and raises only at the next write.
    while rest:
        rest = rest[sys.stdout.buffer.write(rest) :]


def write_output(path: Path, data: bytes, what: str) -> None:
    """Write a file that a command was asked for. Raises `BadInput`, and the old file is then intact."""
    try:
        if path.exists() and not path.is_file():
            # A device or a pipe, such as /dev/stdout, is written to and never replaced.
            path.write_bytes(data)
        else:
            write_atomically(Path(os.path.realpath(path)), data)
    except (OSError, ValueError) as error:
        cause = f"cannot write the {what}: {getattr(error, 'strerror', None) or error}"
        raise BadInput(Problem(str(path), "", cause)) from None
