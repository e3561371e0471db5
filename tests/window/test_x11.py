"""Real key presses and clicks, on an X server of our own."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.window.on_x11 import TRIALS

PROGRAMS = "Xvfb", "xdotool", "setxkbmap", "xclip"
pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or not all(map(shutil.which, PROGRAMS)), reason=f"needs {', '.join(PROGRAMS)}"
)


def test_a_real_keyboard_and_mouse(home):
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1400x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            display = f":{int(server.stdout.readline())}"
            done = subprocess.run(
                [sys.executable, "-m", "tests.window.on_x11"],
                env=os.environ | {"DISPLAY": display, "LC_ALL": "C.UTF-8"},
                cwd=Path(__file__).parents[2],
                capture_output=True,
                encoding="utf-8",
                timeout=180,
            )
        finally:
            server.terminate()
    assert done.returncode == 0, done.stderr
    failures = json.loads(done.stdout)
    assert len(failures) == len(TRIALS)
    assert not any(failures.values()), "\n".join(failures.values())
