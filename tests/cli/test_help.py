"""Help and mistakes in usage, which typer and click word between them."""

import pytest
from typer.main import get_command

from trench_ecs.cli import app


@pytest.mark.parametrize("command", ["", *get_command(app).commands])
def test_every_command_has_help(trench_ecs, command):
    status, output, _ = trench_ecs(*command.split(), "--help")
    assert (status, output.startswith(f"Usage: trench-ecs {command}")) == (0, True)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["run"], "Missing argument"),
        (["sim", "--games", "many"], "--games"),
        (["sim", "--gmaes"], "No such option"),
        (["serve", "--prefix", "TOO LONG"], "at most three"),
    ],
)
def test_a_mistake_in_usage_is_named(trench_ecs, arguments, words):
    status, _, errors = trench_ecs(*arguments)
    assert (status, words in errors) == (2, True)
