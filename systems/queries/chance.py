"""Random draws that are the same on every machine: a hash of the seed and a counter."""

from collections.abc import Mapping
from hashlib import blake2b
from typing import TypeVar

Key = TypeVar("Key", str, int)


def noise(*ingredients: int | str) -> int:
    """48 random bits that depend on the ingredients alone."""
    return int.from_bytes(blake2b(repr(ingredients).encode(), digest_size=6).digest())


def by_weight(weights: Mapping[Key, int], roll: int) -> Key:
    """One of the keys, as likely as its weight. Their order does not matter."""
    roll %= sum(weights.values())
    for key in sorted(weights):
        roll -= weights[key]
        if roll < 0:
            break
    return key
