"""What several commands share."""

import sys
from pathlib import Path
from typing import Annotated

import orjson
import typer

from components import Catalog
from trench_ecs.content.loading import load_catalog

ModOption = Annotated[
    list[Path] | None,
    typer.Option("--mod", metavar="PATH", help="A mod: a folder, a zip or one JSON file. Repeatable."),
]


def catalog_with(mods: list[Path] | None) -> Catalog:
    return load_catalog(mods or ())


def print_json(data: object) -> None:
    # Bytes, so that the output is UTF-8 whatever the console's code page.
    sys.stdout.buffer.write(orjson.dumps(data, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE))
