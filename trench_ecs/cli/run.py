"""`run`: a scenario with no window."""

from pathlib import Path
from typing import Annotated

import typer

from trench_ecs.cli.common import ModOption, catalog_with, print_json
from trench_ecs.content.reading import read_json
from trench_ecs.match import Match


def run(
    scenario: Annotated[Path, typer.Argument(metavar="SCENARIO.json", help="A position and its commands.")],
    viewer: Annotated[
        int | None, typer.Option("--as", metavar="PLAYER", help="Leave out what this player cannot see.")
    ] = None,
    save: Annotated[
        Path | None,
        typer.Option("--save", metavar="OUT", help="Save the match, as it ends up, to this file."),
    ] = None,
    mod: ModOption = None,
) -> None:
    """Play a scenario's commands with no window, and print the state."""
    match = Match.from_catalog(catalog_with(mod), read_json(scenario), str(scenario))
    state = match.state(viewer)
    if save:
        match.save(save)
    print_json(state)
