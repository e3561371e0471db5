"""Cutting a room's content and looks into messages that a server takes."""

from collections.abc import Iterator

from trench_ecs.net.limits import LARGEST_REQUEST
from trench_ecs.net.requests import Upload

PIECE = LARGEST_REQUEST // 4 - 100
"""Characters in one message: none takes more than four bytes."""


def pieces(content: str, looks: str = "") -> Iterator[Upload]:
    for text, is_looks in ((content, False), (looks, True)):
        start = 0
        while start < len(text):
            # Each message is paid for, and most of a picture's letters take one byte.
            long = text[start : start + 3 * PIECE]
            is_plain = long.isascii() and long.count('"') + long.count("\\") < PIECE
            piece = long if is_looks and is_plain else long[:PIECE]
            yield Upload(piece, not start, is_looks)
            start += len(piece)
