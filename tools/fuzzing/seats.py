"""What leads into a seat: an invitation, the wallet, a server's identity, and both sides of a challenge."""

import logging
from base64 import b32decode, b32encode
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from random import Random
from typing import Any

import orjson

from tools.fuzzing.mutations import spoilt_bytes, torn
from trench_ecs.content.stored import read_versioned
from trench_ecs.net.addresses import as_typed, widest_reach
from trench_ecs.net.client_parts.entering import Destination, Entrance
from trench_ecs.net.client_parts.invitations import (
    CHECK,
    PREFIX,
    Invitation,
    as_line,
    is_invitation,
    read_invitation,
)
from trench_ecs.net.client_parts.tickets import WALLET, Ticket, Wallet
from trench_ecs.net.credentials import client_proof, key_of, token_behind
from trench_ecs.net.identity import FILE, identity_of, is_identity
from trench_ecs.net.protocol import read_reply, read_request, written
from trench_ecs.net.requests import Rejoin
from trench_ecs.net.seat_messages import Challenge

URLS = "ws://192.0.2.7:7414", "wss://example.org/trench", "ws://[2001:db8::1]:9000"
TICKET = Ticket(URLS[0], "ABCDE", "a token", "0123456789ab", "Open", ("Bob",), other_urls=URLS[1:])
LINE = as_line(Invitation(URLS, TICKET.code, TICKET.server, "ba9876543210"))


def seats(folder: Path, chance: Random) -> None:
    chance.choice((_line, _signed_line, _signed_line, _wallet, _identity, _challenge, _proof))(folder, chance)


def _line(_: Path, chance: Random) -> None:
    text = torn(f"Play? {LINE}.".encode(), chance).decode(errors="replace")
    is_invitation(text)
    assert read_invitation(text) == read_invitation(LINE)


def _signed_line(_: Path, chance: Random) -> None:
    """Its checksum fits."""
    letters = LINE.removeprefix(PREFIX)
    body = bytearray(b32decode(letters + "=" * (-len(letters) % 8), casefold=True)[1:-CHECK])
    body[chance.randrange(len(body))] = chance.choice((chance.randrange(256), *b"[]:@/%#?."))
    fields = torn(bytes(body), chance)[:255] if chance.random() < 0.3 else bytes(body)
    data = bytes([len(fields)]) + fields
    _show(read_invitation(PREFIX + b32encode(data + sha256(data).digest()[:CHECK]).decode()))


def _show(invitation: Invitation) -> None:
    widest_reach(invitation.urls)
    ", ".join(map(as_typed, invitation.urls)).encode()
    as_line(invitation)


def _wallet(folder: Path, chance: Random) -> None:
    path = folder / "tickets.json"
    path.write_bytes(spoilt_bytes(orjson.loads(orjson.dumps(Wallet(tickets=(TICKET,)))), chance))
    for ticket in read_versioned(path, Wallet, WALLET.version, WALLET.migrations).tickets:
        Entrance(URLS[0], 3, TICKET.server, Destination(ticket.code, (ticket,))).claim(())
        _show(Invitation(ticket.urls, ticket.code, ticket.server))


def _identity(folder: Path, chance: Random) -> None:
    logging.getLogger(identity_of.__module__).setLevel(logging.ERROR)
    (folder / FILE).write_bytes(spoilt_bytes({"version": 1, "identity": TICKET.server}, chance))
    assert is_identity(identity_of(folder))


def _challenge(_: Path, chance: Random) -> None:
    entrance = Entrance(URLS[0], 3, TICKET.server, Destination(TICKET.code, (TICKET,)))
    entrance.claim(())
    with suppress(ValueError):  # The client then hangs up.
        if isinstance(reply := read_reply(_spoilt(Challenge(("0" * 64,), "n"), chance)), Challenge):
            assert not entrance.check(reply)
            assert entrance.next_request() == Rejoin(TICKET.code, "", TICKET.handle)


def _proof(_: Path, chance: Random) -> None:
    proof = client_proof(TICKET.token, nonces := ("a", "b"))
    request = read_request(_spoilt(Rejoin(TICKET.code, "", TICKET.handle, proof), chance))
    if isinstance(request, Rejoin):
        assert token_behind(request.proof, key_of(TICKET.token), nonces) in ("", TICKET.token)


def _spoilt(message: Any, chance: Random) -> bytes:
    return spoilt_bytes(orjson.loads(written(message)), chance)
