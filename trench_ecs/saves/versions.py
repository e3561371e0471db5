"""The versions that a save carries, and the way from each old format to the next."""

from collections.abc import Callable
from typing import Any

Document = dict[str, Any]

FORMAT = 1
"""Raise it when the file's layout changes or a name in it does, and add a migration and a sample."""

RULES_VERSION = 1
"""Raise it when a save can hold something new, or a system resolves an old command differently."""

MIGRATIONS: dict[int, Callable[[Document], Document]] = {}
"""For each earlier format, the function that turns its document into one of the next."""


def migrated(document: Document) -> Document:
    for version in range(document["format"], FORMAT):
        document = MIGRATIONS[version](document)
    return document
