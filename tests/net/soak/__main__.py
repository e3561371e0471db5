import sys
from pathlib import Path
from tempfile import mkdtemp

from tests.net.soak.club import Club

seed, steps = map(int, sys.argv[1:])
print("The homes, the rooms and the log are in", folder := Path(mkdtemp()))
print(dict(sorted(Club(folder, seed).soak(steps, kills=steps // 500, pause=0.015).items())))
