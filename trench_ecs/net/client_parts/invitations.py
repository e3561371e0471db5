"""Invitations: one line that says where a room is, and opens it.

After `PREFIX` come only letters and digits, in either case, so that no chat program or shell changes them.
They are base32 of: a length, the fields (each a kind, a size and its bytes), and a checksum.
"""

import re
import unicodedata
from base64 import b32decode, b32encode
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from ipaddress import IPv4Address
from itertools import islice
from typing import NamedTuple
from urllib.parse import urlsplit

from trench_ecs.net.addresses import as_url, url_of
from trench_ecs.net.identity import is_identity
from trench_ecs.net.protocol import Refused, refused

PREFIX = "trench-join-"
START = re.compile(r"[\s>]*".join(PREFIX).replace("-", r"\\?[-\u2010-\u2015\u2212]"))
"""The prefix, also if it is wrapped or its hyphens are dressed up."""
LONGEST_TEXT = 20_000
MOST_STARTS, MOST_URLS = 8, 4
LONGEST_BODY, CHECK = 255, 3
"""In bytes."""
HEAD, IPV4, URL = 1, 2, 3
"""The kinds of field. `HEAD` is the sizes of the identity and the key, both of them, and the room's code."""


class Invitation(NamedTuple):
    urls: tuple[str, ...]
    """Where the server may be, the likeliest first."""
    code: str
    server: str = ""
    """Its identity, if it has one."""
    key: str = ""
    """What opens a locked room in place of its password."""


def as_line(invitation: Invitation) -> str:
    """Addresses for which there is no room are left out. Raises `Refused` if there is none for any."""
    server, key = (
        bytes.fromhex(one) if is_identity(one) else b"" for one in (invitation.server, invitation.key)
    )
    head = _field(HEAD, bytes([len(server) << 4 | len(key)]) + server + key + invitation.code.encode())
    body = head
    for place in map(_place, invitation.urls[:MOST_URLS]):
        body += place if len(body + place) <= LONGEST_BODY else b""
    if not head or body == head:
        raise refused("address_too_long")
    data = bytes([len(body)]) + body
    return PREFIX + b32encode(data + _checksum(data)).decode().rstrip("=").lower()


def is_invitation(text: str) -> bool:
    """Whether there is one in this text, whole or not."""
    return START.search(_plain(text)) is not None


def read_invitation(text: str) -> Invitation:
    """The first whole one in this text. Raises `Refused`."""
    text, refusal = _plain(text), refused("no_invitation")
    for start in islice(START.finditer(text), MOST_STARTS):
        try:
            return _parsed(_body(re.sub(r"[^a-z0-9]", "", text[start.end() :])))
        except Refused as error:
            refusal = error
    raise refusal


def _plain(text: str) -> str:
    """Without the invisible characters that are put in to let a long word wrap."""
    return "".join(one for one in text[:LONGEST_TEXT].lower() if unicodedata.category(one) != "Cf")


def _field(kind: int, data: bytes) -> bytes:
    return bytes([kind, len(data)]) + data if len(data) < LONGEST_BODY else b""


def _place(url: str) -> bytes:
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.port and url == url_of(str(address := IPv4Address(parts.hostname)), parts.port):
            return _field(IPV4, address.packed + parts.port.to_bytes(2))
    return _field(URL, url.encode())


def _checksum(data: bytes) -> bytes:
    return sha256(data).digest()[:CHECK]


def _body(letters: str) -> bytes:
    """Its length says where it ends, so words may follow."""
    size = 1 + _decoded(letters, 1)[0]
    data = _decoded(letters, size + CHECK)
    if data[size:] != _checksum(data[:size]):
        raise refused("invitation_cut")
    return data[1:size]


def _decoded(letters: str, size: int) -> bytes:
    count = -(-size * 8 // 5)
    with suppress(ValueError):
        if len(letters) >= count:
            return b32decode(letters[:count] + "a" * (-count % 8), casefold=True, map01="l")[:size]
    raise refused("invitation_cut")


def _fields(body: bytes) -> Iterator[tuple[int, bytes]]:
    while body:
        kind, size = body[:2]
        yield kind, body[2 : 2 + size]
        body = body[2 + size :]


def _parsed(body: bytes) -> Invitation:
    """Its checksum fits, so what cannot be read was written by a later game. Unknown kinds are skipped."""
    with suppress(ValueError, LookupError, Refused):
        fields = list(_fields(body))
        head = dict(fields)[HEAD]
        key_at = 1 + (head[0] >> 4)
        code_at = key_at + (head[0] & 15)
        code = head[code_at:].decode("ascii")
        urls = tuple(as_url(_url(kind, data)) for kind, data in fields if kind in (IPV4, URL))
        if urls and code.isalnum() and len(code) <= 100:
            return Invitation(
                urls[:MOST_URLS], code.upper(), head[1:key_at].hex(), head[key_at:code_at].hex()
            )
    raise refused("invitation_newer")


def _url(kind: int, data: bytes) -> str:
    return data.decode() if kind == URL else url_of(str(IPv4Address(data[:4])), int.from_bytes(data[4:]))
