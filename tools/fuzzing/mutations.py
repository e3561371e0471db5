"""Spoiling a good input a little, so that most of it still gets past the first checks."""

import json
from collections.abc import Iterator
from copy import deepcopy
from random import Random
from typing import Any

NUMBERS = (0, 1, 2, 3, 4, -1, 7, 100, 127, 128, 129, 256, 1000, 10**6, 2**31, 2**63 - 1, -(2**63), 0.5, 1e300)
TEXTS = ("", " ", "x", "../up", "C:\\x", "{", "{0.x}", "\0", "é中😀", "x" * 5000, "gunner", "classic", "mud")
OTHERS: tuple[Any, ...] = (None, True, False, [], {}, [[]], [0, 0], [-1, 999], {"": {}})
SCRAPS = (b"\xff", b"\0", b'"', b"\\", b"\\ud800", b"/*", b"[" * 3000, b"9" * 5000, b"NaN", b"\xef\xbb\xbf")


def spoilt(data: Any, chance: Random) -> Any:
    """A copy of JSON data with one to three values changed, removed or repeated."""
    root = [deepcopy(data)]
    for _ in range(chance.choice((1, 1, 2, 3))):
        if places := list(_places(root[0])):
            _spoil(*chance.choice(places), places, chance)
    return root[0]


def spoilt_bytes(data: Any, chance: Random) -> bytes:
    """As a file or message. One in ten is also damaged below the level of JSON."""
    text = json.dumps(spoilt(data, chance)).encode()
    return torn(text, chance) if chance.random() < 0.1 else text


def torn(data: bytes, chance: Random) -> bytes:
    start = chance.randrange(len(data))
    end = chance.choice((start, start + 1, start + 40, len(data)))
    return data[:start] + chance.choice((*SCRAPS, b"", chance.randbytes(4))) + data[end:]


def _spoil(holder: Any, key: Any, places: list[tuple[Any, Any]], chance: Random) -> None:
    value, roll = holder[key], chance.random()
    alike = [other[at] for other, at in places if type(other[at]) is type(value)]
    if roll < 0.15:
        del holder[key]
    elif roll < 0.25 and isinstance(value, list | str):
        holder[key] = value * chance.choice((2, 20, 200)) if len(repr(value)) < 2000 else value[:1]
    elif roll < 0.5:
        holder[key] = deepcopy(chance.choice(alike))
    elif roll < 0.85 and type(value) in (int, str):
        holder[key] = chance.choice(NUMBERS if type(value) is int else TEXTS)
    else:
        holder[key] = deepcopy(chance.choice((*NUMBERS, *TEXTS, *OTHERS)))


def _places(value: Any) -> Iterator[tuple[Any, Any]]:
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from _places(value[key])
