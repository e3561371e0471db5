"""`replay`: a saved match from its first command."""

from pathlib import Path
from typing import Annotated

import typer

from trench_ecs.cli.common import ModOption, print_json
from trench_ecs.match import Match

app = typer.Typer()


@app.command()
def replay(
    save: Annotated[Path, typer.Argument(metavar="SAVE", help="A saved match.")],
    check: Annotated[
        bool, typer.Option("--verify", help="Replay with no window, check the hash and print the state.")
    ] = False,
    mod: ModOption = None,
) -> None:
    """Watch a saved match. Mods supply only its pictures: the save holds its own rules."""
    if check:
        from trench_ecs.engine.verifying import verify

        match = Match.load(save)
        verify(match, str(save))
        print_json(match.state())
    else:
        from trench_ecs.window.launch import watch_replay

        watch_replay(save, mod or [])
