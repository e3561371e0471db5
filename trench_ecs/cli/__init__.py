"""The command line: one module for each group of commands. Only those that draw import pyglet."""

import sys

import typer

from trench_ecs.cli import modding, replay, run, sim
from trench_ecs.content.problems import BadInput

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command()(run.run)
for group in (replay, modding, sim):
    app.add_typer(group.app)


@app.callback()
def title() -> None:
    """Trench ECS."""


def main() -> None:
    try:
        app(prog_name="trench-ecs")
    except BadInput as error:
        print(error, file=sys.stderr)
        sys.exit(1)
