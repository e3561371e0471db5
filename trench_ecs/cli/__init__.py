"""The command line: one module for each group of commands. Only those that draw import pyglet."""

import gc
import os
import sys

import typer

from trench_ecs.cli import join, maps, modding, play, replay, run, serve, sim, solve
from trench_ecs.content.problems import BadInput, Problem
from trench_ecs.folders import home, home_fault
from trench_ecs.streams import print_any_text, report_failure

# The modules stay for good, so the collector need not walk them, now or at exit.
gc.freeze()

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.callback(invoke_without_command=True)(play.title)
app.command()(play.play)
app.command()(join.join)
app.command()(run.run)
app.command()(solve.solve)
for group in (replay, modding, maps, sim, serve):
    app.add_typer(group.app)


def main() -> None:
    print_any_text()
    if fault := home_fault():
        print(
            Problem(str(home()), "", f"your folder cannot be entered: {fault}", warning=True), file=sys.stderr
        )
    try:
        try:
            app(prog_name="trench-ecs")
        finally:
            _flush_output()
    except BadInput as error:
        report_failure(error)
        sys.exit(1)
    except BrokenPipeError:  # The reader, such as `head`, has had enough.
        sys.exit(1)
    except OSError as error:
        report_failure(Problem(str(error.filename or "trench-ecs"), "", error.strerror or str(error)))
        sys.exit(1)


def _flush_output() -> None:
    """Raises OSError if the output cannot be written, as to a file on a full disk."""
    try:
        if sys.stdout:
            sys.stdout.flush()
    except OSError as error:
        # Python would try again as it exits, and complain in its own way.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise OSError(error.errno, f"cannot write the output: {error.strerror}") from None
