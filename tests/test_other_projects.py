"""The game is installed, and somebody works on another project."""

import subprocess
import sys

import pytest

from tests.content.making import write

USES_THE_FIXTURES = """
def test_it(world, screen):
    assert world.gold(0) > 0 and screen.at((1, 5))
"""


def python(folder, *arguments):
    command = [sys.executable, "-X", "utf8", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=False)


def test_a_project_with_its_own_components_and_systems_runs_pytest_and_loads_none_of_the_game(tmp_path):
    test = """
import sys, components, systems

def test_it(pytestconfig):
    assert pytestconfig.pluginmanager.has_plugin("trench_ecs")
    assert (components.MINE, systems.MINE) == (1, 2)
    assert not {"trench_ecs", "esper", "pydantic", "pyglet"} & set(sys.modules)
"""
    write(tmp_path, {"components/__init__.py": "MINE = 1", "systems.py": "MINE = 2", "test_it.py": test})
    done = python(tmp_path, "-m", "pytest", "-q")
    assert "1 passed in" in done.stdout, done.stdout + done.stderr


@pytest.mark.parametrize(
    "conftest",
    ["", "pytest_plugins = ['trench_ecs.testing.fixtures']", "from trench_ecs.testing.fixtures import *"],
)
def test_the_fixtures_are_there_by_themselves_or_by_name(tmp_path, conftest):
    write(tmp_path, {"conftest.py": conftest, "test_it.py": USES_THE_FIXTURES})
    done = python(tmp_path, "-m", "pytest", "-q", *(["-p", "no:trench_ecs"] if conftest else []))
    assert "1 passed in" in done.stdout, done.stdout + done.stderr


@pytest.mark.parametrize("file", ["components/__init__.py", "systems/__init__.py", "components.py"])
def test_a_package_that_hides_ours_is_named_in_one_sentence_and_is_not_run(tmp_path, file):
    write(tmp_path, {file: "raise SystemExit('it was run')"})
    place = tmp_path / file.split("/")[0]
    errors = python(tmp_path, "-c", "import trench_ecs").stderr
    assert errors.splitlines()[-1].startswith(f'ImportError: {place} hides the package "{place.stem}" of')
    assert errors.count("Traceback") == 1
    (line,) = python(tmp_path, "-m", "trench_ecs", "check").stderr.splitlines()
    assert f"{place} hides" in line


def test_one_that_is_imported_already_is_named_too(tmp_path):
    write(tmp_path, {"systems/__init__.py": ""})
    assert 'hides the package "systems"' in python(tmp_path, "-c", "import systems, trench_ecs").stderr


def test_a_plain_folder_of_that_name_hides_nothing(tmp_path):
    write(tmp_path, {"components/button.js": ""})
    assert python(tmp_path, "-c", "import trench_ecs").returncode == 0
