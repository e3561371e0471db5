"""A Python in another process that does what it is told: in an earlier tree, or on another host."""

import json
import os
import subprocess
import sys

LOOP = """
import json, sys
from components import *
from trench_ecs.net.requests import *
from tests.net.serving import *

for line in sys.stdin:
    how, code = json.loads(line)
    print(json.dumps({"ask": eval, "do": exec}[how](code, globals())), flush=True)
"""


class Remote:
    """It has the names of that tree's tests/net/serving.py, and its requests and commands."""

    def __init__(self, tree, home, before=()):
        self._process = subprocess.Popen(
            [*before, sys.executable, "-c", LOOP],
            cwd=tree,
            env=os.environ | {"PYTHONPATH": str(tree), "TRENCH_ECS_HOME": str(home)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def ask(self, expression):
        return self._send("ask", expression)

    def do(self, statements):
        self._send("do", statements)

    def _send(self, how, code):
        print(json.dumps([how, code]), file=self._process.stdin, flush=True)
        answer = self._process.stdout.readline()
        assert answer, f"it ended over: {code}"
        return json.loads(answer)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.communicate()
