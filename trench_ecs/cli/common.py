"""What several commands share."""

import sys
from pathlib import Path
from typing import Annotated

import orjson
import typer

from components import Catalog
from trench_ecs.content.library import load_library
from trench_ecs.content.problems import BadInput, errors_in, printable

ModOption = Annotated[
    list[Path] | None,
    typer.Option("--mod", metavar="PATH", help="A mod: a folder, a zip or one JSON file. Repeatable."),
]


def catalog_with(mods: list[Path] | None) -> Catalog:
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
    return library.catalog


def print_json(data: object) -> None:
    # Bytes, so that the output is UTF-8 whatever the console's code page.
    sys.stdout.buffer.write(orjson.dumps(data, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE))
