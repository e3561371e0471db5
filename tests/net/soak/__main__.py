import sys
from pathlib import Path
from tempfile import mkdtemp

from tests.net.serving import Server
from tests.net.soak.club import Club

OPTIONS = "--rate", "100000", "--grace", "0.5", "--workers", "1"

seed, steps = map(int, sys.argv[1:])
print("The homes, the rooms and the log are in", folder := Path(mkdtemp()))
club, log = Club(folder, seed), folder / "log"
with Server(folder / "rooms", *OPTIONS, module=f"{__package__}.hurried", log=log) as server:
    club.meet(server, steps, kills=steps // 700, pause=0.005)
assert "Traceback" not in log.read_text(encoding="utf-8")
print(dict(sorted(club.ledger.check().items())))
