"""What a start does not need is not imported."""

import subprocess
import sys

import pytest

import systems
from trench_ecs import testing
from trench_ecs.folders import DATA


def test_the_command_line_and_the_world_fixture_import_no_screen():
    code = "import gc, sys, trench_ecs.cli, trench_ecs.testing; print(gc.isenabled(), *sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], cwd=DATA, capture_output=True, text=True, check=True)
    collecting, *modules = done.stdout.split()
    assert collecting == "True" and "systems.combat.system" in modules
    assert not {"components.screen", "systems.frame", "trench_ecs.ai.planner", "pyglet"} & set(modules)


@pytest.mark.parametrize("package", [systems, testing])
def test_every_public_name_is_still_there(package):
    assert [getattr(package, name).__name__ for name in package.__all__] == package.__all__
    assert not hasattr(package, "run_frame")
