import ctypes
import sys
import tomllib
from pathlib import Path
from unittest.mock import Mock

from typer.testing import CliRunner

from trench_ecs.cli import app
from trench_ecs.streams import report_failure


def test_the_version_is_the_projects_and_no_window_opens():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))["project"]
    result = CliRunner().invoke(app, ["--version"])
    assert (result.exit_code, result.output) == (0, f"trench-ecs {project['version']}\n")


def test_on_windows_with_no_console_a_failure_is_shown_in_a_box(monkeypatch):
    with monkeypatch.context() as windows:
        windows.setattr(ctypes, "windll", system := Mock(), raising=False)
        windows.setattr(sys, "platform", "win32")
        windows.setattr(sys, "stderr", None)
        report_failure("no OpenGL")
    assert system.user32.MessageBoxW.call_args.args[1] == "no OpenGL"
