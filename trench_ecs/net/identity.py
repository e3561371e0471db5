"""A server's identity: a name that stays with its rooms, whatever its address. It is no secret."""

import logging
import re
import secrets
from hashlib import blake2b
from pathlib import Path
from typing import Literal

import orjson

from components import record
from trench_ecs.content.problems import BadInput
from trench_ecs.content.stored import Unavailable, read_versioned
from trench_ecs.files import set_aside, write_atomically
from trench_ecs.locks import locked

log = logging.getLogger(__name__)
FILE = "identity.json"
SIZE = 6
"""In bytes, as is an invitation's key."""


def is_identity(text: str) -> bool:
    return re.fullmatch(f"[0-9a-f]{{{2 * SIZE}}}", text) is not None


@record
class StoredIdentity:
    identity: str
    version: Literal[1] = 1

    def __post_init__(self) -> None:
        if not is_identity(self.identity):
            raise ValueError(f"expected an identity of {2 * SIZE} hexadecimal digits")


def with_prefix(identity: str, prefix: str) -> str:
    """Servers behind one proxy must differ even if they share a folder, or one disowns another's seats."""
    return blake2b(f"{identity} {prefix}".encode(), digest_size=SIZE).hexdigest() if prefix else identity


def identity_of(folder: Path) -> str:
    """It is made when first needed. Losing it costs no seat: those are proved one by one."""
    path, new = folder / FILE, StoredIdentity(secrets.token_hex(SIZE))
    try:
        with locked(path):
            if path.exists():
                try:
                    return read_versioned(path, StoredIdentity, 1, {}).identity
                except Unavailable:
                    raise
                except BadInput as error:
                    log.warning("%s; it is kept as %s", error.problems[0], set_aside(path).name)
            write_atomically(path, orjson.dumps(new, option=orjson.OPT_APPEND_NEWLINE))
    except (Unavailable, OSError) as error:
        log.warning("the server has another identity until it stops: %s", error)
    return new.identity
