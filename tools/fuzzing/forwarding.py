"""Spoilt forwarding headers, as a client may send them through a proxy or straight to the server."""

from pathlib import Path
from random import Random

from websockets.datastructures import Headers

from trench_ecs.net.gate.origins import FORWARDED, Origin, Origins

HOPS = "203.0.113.7", "10.9.0.3:80", "[2001:db8::5]:4711", "::ffff:127.0.0.1", "fe80::1%eth0", "unknown"
MARKS = "0123456789abcdef.,:[]%/ \té²"
CLIENT = "11.0.0.1"


def forwarding(folder: Path, chance: Random) -> None:
    letters = list(", ".join(chance.choices(HOPS, k=chance.randrange(4))))
    for _ in range(chance.randrange(6)):
        place = chance.randrange(len(letters) + 1)
        letters[place : place + chance.randrange(3)] = chance.choice(MARKS) * chance.choice(
            (0, 1, 1, 2, 5000)
        )
    claimed, origins = "".join(letters), Origins(["10.9.0.0/24"])

    def found(remote: str, header: str) -> Origin:
        return origins.find(remote, "10.0.0.1", Headers({FORWARDED: header}))

    assert found(CLIENT, claimed) == found("127.0.0.1", f"{claimed}, {CLIENT}") == Origin(CLIENT)
    through_proxy = found("10.9.0.3", claimed)
    assert len(through_proxy.address) < 50
    assert not through_proxy.is_exempt
