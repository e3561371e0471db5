import sys

import pytest

from trench_ecs.cli import main


@pytest.fixture
def trench_ecs(monkeypatch, capfd):
    """Runs the command line, and returns its exit status, output and errors."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["trench-ecs", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code, *capfd.readouterr()

    return run
