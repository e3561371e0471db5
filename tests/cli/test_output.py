"""What commands print and write: under a narrow code page, and on a full disk."""

import errno
import io
import os
import subprocess
import sys

import pytest

from tests.content.making import unit, write
from tests.net.serving import Server

SIM = "sim", "--ruleset", "classic", "--games", "1", "--rounds", "2", "--jobs", "1", "--no-trials"
BOT = """
from components import EndTurn

class Bot:
    def play(self, view, seed):
        print("Łukasz thinks")
        return [EndTurn()]
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    return write(tmp_path / "Łukasz", {"Ł.json": unit(Helth={}), "Łbot.py": BOT})


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["check", "Ł.json"], 1, "Ł.json"),
        (["new-map", "Łódź.json", "--seed", "1"], 0, "to Łódź.json"),
        (["new-mod", "Łódź"], 0, '--mod "Łódź"'),
        (["Ł"], 2, "Ł"),
        ([*SIM, "--players", "Łbot:Bot,rush"], 0, "Łukasz thinks"),
    ],
)
def test_redirected_output_is_utf_8_under_any_code_page(folder, arguments, status, words):
    command = [sys.executable, "-m", "trench_ecs", *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, check=False)
    assert (done.returncode, words in (done.stdout + done.stderr).decode()) == (status, True), done.stderr


def test_a_server_runs_in_a_folder_that_the_code_page_cannot_spell(folder):
    with Server(folder) as server:
        assert server.greeting.endswith(f"from {folder}\n")


def disk_is_full(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize(("arguments", "what"), [([*SIM, "--report"], "report"), (["new-map"], "map")])
def test_a_file_that_cannot_be_written_is_told_and_the_old_one_stays(
    trench_ecs, tmp_path, monkeypatch, arguments, what
):
    old = write(tmp_path / "out", {"old": "yesterday's"}) / "old"
    monkeypatch.setattr(os, "fsync", disk_is_full)
    status, _, errors = trench_ecs(*arguments, old)
    assert (status, errors.strip()) == (1, f"{old}: cannot write the {what}: No space left on device")
    assert [path.read_bytes() for path in old.parent.iterdir()] == [b"yesterday's"]


class SmallDisk(io.FileIO):
    """A file that takes five bytes, as a disk does that is nearly full."""

    def write(self, data):
        if self.tell() >= 5:
            disk_is_full()
        return super().write(data[:5])


@pytest.fixture(params=["buffered", "unbuffered"])
def fill_the_disk(request, tmp_path, monkeypatch):
    with SmallDisk(tmp_path / "output", "w") as file:
        stream = io.TextIOWrapper(io.BufferedWriter(file) if request.param == "buffered" else file, "utf-8")
        with stream, monkeypatch.context() as patch:
            yield lambda: patch.setattr(sys, "stdout", stream)


def test_output_that_does_not_fit_on_the_disk_is_one_line_and_a_failure(trench_ecs, fill_the_disk):
    fill_the_disk()
    status, _, errors = trench_ecs("show", "gunner")
    assert (status, errors.count("\n"), "No space left" in errors) == (1, 1, True)


def test_the_report_is_written_even_if_the_output_cannot_be(trench_ecs, fill_the_disk, tmp_path):
    fill_the_disk()
    assert trench_ecs(*SIM, "--json", "--report", tmp_path / "report.html")[0] == 1
    assert b"</html>" in (tmp_path / "report.html").read_bytes()
