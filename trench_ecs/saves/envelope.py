"""The outside of a save: what marks it as one, its versions, and the checksum over all that is inside."""

import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from typing import Any

import orjson

from trench_ecs.content.problems import BadInput, Problem
from trench_ecs.content.stored import disk_errors, too_new
from trench_ecs.engine.encoding import encode
from trench_ecs.files import read_bytes, write_atomically
from trench_ecs.saves import versions
from trench_ecs.saves.versions import Document

KIND = "trench-ecs save"
LARGEST_FILE = 8 * 2**20
LARGEST_UNPACKED = 64 * 2**20


def write_document(path: Path, content: Document, format: int = versions.FORMAT) -> None:
    heading = {"kind": KIND, "format": format, "rules_version": versions.RULES_VERSION}
    inside = {key: orjson.Fragment(encode(value)) for key, value in content.items()}
    data = orjson.dumps(heading | {"checksum": checksum(heading | inside)} | inside)
    if len(data) > LARGEST_FILE:
        raise unusable(path, f"cannot be saved: it would be larger than {LARGEST_FILE // 2**20} MB")
    with disk_errors(path, "cannot be saved"):
        write_atomically(path, data)


def read_document(path: Path) -> Document:
    """The file's content in today's format, once it is known to be a save, whole and not too new."""
    with disk_errors(path, "cannot be read"):
        if path.stat().st_size > LARGEST_FILE:
            raise unusable(path, f"not a Trench ECS save: it is larger than {LARGEST_FILE // 2**20} MB")
        document = _parse(path, read_bytes(path))
    if not isinstance(document, dict) or document.get("kind") != KIND:
        raise unusable(path, "not a Trench ECS save")
    # Before the checksum, which a later format may compute in another way.
    for key, known in (("format", versions.FORMAT), ("rules_version", versions.RULES_VERSION)):
        found = document.get(key)
        if type(found) is not int or found < 1:
            raise unusable(path, "the save is damaged: expected a version number", key)
        if found > known:
            raise too_new(path, "the save", key, found, known)
    with damage_at(path, "checksum"):
        intact = document.pop("checksum", None) == checksum(document)
    if not intact:
        raise unusable(path, "the save was edited or damaged: its checksum does not match")
    return versions.migrated(document)


def checksum(document: Document) -> str:
    """Of the content, not of the bytes: spacing, line ends and the order of keys do not count."""
    return sha256(orjson.dumps(document, option=orjson.OPT_SORT_KEYS)).hexdigest()


def pack(value: object) -> str:
    """JSON, compressed, as one string: small, and quick to pass over until it is needed."""
    return b64encode(zlib.compress(encode(value))).decode()


def unpack(packed: str, largest: int = LARGEST_UNPACKED) -> Any:
    return orjson.loads(zlib.decompressobj().decompress(b64decode(packed), largest))


def unusable(path: Path, cause: str, place: str = "") -> BadInput:
    return BadInput(Problem(str(path), place, cause))


@contextmanager
def damage_at(path: Path, place: str) -> Iterator[None]:
    """A right checksum does not make content right: another program may have written both."""
    try:
        yield
    except KeyError as error:
        missing = getattr(error.args[0], "__name__", error.args[0])
        raise unusable(path, f"the save is damaged: {missing} is missing", place) from None
    except (ValueError, TypeError, zlib.error) as error:
        raise unusable(path, f"the save is damaged: {error}", place) from None


def _parse(path: Path, data: bytes) -> object:
    try:
        return orjson.loads(data.decode(json.detect_encoding(data)))
    except ValueError as error:
        if KIND.encode() in data:
            raise unusable(path, f"the save is cut short or damaged ({error})") from None
        cause = "not a Trench ECS save, or one cut short: it is not JSON" if data else "the file is empty"
        raise unusable(path, cause) from None
