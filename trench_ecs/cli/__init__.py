"""The command line: one module for each group of commands. Only those that draw import pyglet."""

import sys

import typer

from trench_ecs.cli import maps, modding, play, replay, run, serve, sim
from trench_ecs.content.problems import BadInput

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.callback(invoke_without_command=True)(play.title)
app.command()(play.play)
app.command()(run.run)
for group in (replay, modding, maps, sim, serve):
    app.add_typer(group.app)


def main() -> None:
    try:
        app(prog_name="trench-ecs")
    except BadInput as error:
        print(error, file=sys.stderr)
        sys.exit(1)
