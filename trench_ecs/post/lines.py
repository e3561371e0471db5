"""A message as a line of text that chat programs and mail leave readable, and as a file that holds one."""

import json
import re
import zlib
from base64 import b64decode, b64encode
from pathlib import Path

import orjson

from trench_ecs.content.problems import BadInput
from trench_ecs.content.reading import read_file
from trench_ecs.content.validation import validate
from trench_ecs.engine.encoding import encode
from trench_ecs.post.errors import PostRefusal, first_cause
from trench_ecs.post.records import PostMessage

VERSION = 1
SUFFIX = ".trench.txt"
CHAT_LINE = 2000
"""The characters that a message may have in the strictest of the common chat programs."""
MOST_TEXT = MOST_UNPACKED = 2 * 2**20
MOST_MESSAGES = 20
_START, _END = re.compile(r"TRENCH-([0-9]{1,4})-"), "-END"
_ADDED = re.compile(r"[\s>=\\\u00ad\u200b-\u200f\u2060\ufeff]+")
"""What wrapping, quoting and escaping put into a line. None of it is in base64 without padding."""


def line_of(message: PostMessage) -> str:
    packed = b64encode(zlib.compress(encode(message), 9)).decode().rstrip("=")
    return f"TRENCH-{VERSION}-{packed}{_END}"


def is_turn(text: str) -> bool:
    """Whether this holds something that is meant as a message, even one that will be refused."""
    return bool(_START.search(_ADDED.sub("", text[:MOST_TEXT])))


def is_turn_file(path: Path) -> bool:
    """It goes by the content, as chat programs put a long line into a file that they name themselves."""
    if path.name.endswith(SUFFIX):
        return True
    try:
        return path.suffix.lower() not in (".zip", ".json") and path.is_file() and is_turn(text_in(path))
    except (BadInput, OSError):
        return False


def text_in(path: Path) -> str:
    """Raises `BadInput`."""
    data = read_file(path, MOST_TEXT)
    return data.decode(json.detect_encoding(data), "replace")


def messages_in(text: str) -> tuple[list[PostMessage], list[PostRefusal]]:
    """The messages in a text, the oldest first, and why each of the others cannot be read."""
    if len(text) > MOST_TEXT:
        return [], [_too_large()]
    parts = _START.split(_ADDED.sub("", text))[1:]
    if not 0 < len(parts) <= 2 * MOST_MESSAGES:
        return [], [_too_large() if parts else PostRefusal("not_a_turn")]
    messages, refusals, room = [], [], MOST_UNPACKED
    for version, rest in zip(parts[::2], parts[1::2], strict=True):
        try:
            data = _unpacked(int(version), rest, room)
            room -= len(data)
            messages.append(_message(data))
        except PostRefusal as refusal:
            refusals.append(refusal)
    return sorted(dict.fromkeys(messages), key=lambda one: one.first + len(one.letters)), refusals


def _unpacked(version: int, rest: str, room: int) -> bytes:
    if version > VERSION:
        raise PostRefusal("newer")
    packed, ended, _ = rest.partition(_END)
    if not ended:
        raise PostRefusal("cut_short")
    stream = zlib.decompressobj()
    try:
        data = stream.decompress(b64decode(packed + "=" * (-len(packed) % 4), validate=True), room + 1)
    except (ValueError, zlib.error):
        raise PostRefusal("damaged") from None
    if len(data) > room:
        raise _too_large()
    if not stream.eof:
        raise PostRefusal("damaged")
    return data


def _message(data: bytes) -> PostMessage:
    try:
        return validate(PostMessage, orjson.loads(data))
    except orjson.JSONDecodeError:
        raise PostRefusal("damaged") from None
    except BadInput as error:
        raise PostRefusal("illegal", cause=first_cause(error)) from None


def _too_large() -> PostRefusal:
    return PostRefusal("too_large", size=MOST_TEXT // 2**20, count=MOST_MESSAGES)
