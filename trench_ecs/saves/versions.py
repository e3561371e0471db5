"""The versions that a save carries, and the way from each old format to the next."""

from collections.abc import Callable
from typing import Any

from components.rulesets import RULES_VERSION

__all__ = ["FORMAT", "MIGRATIONS", "RULES_VERSION", "Document", "dated", "migrated"]

Document = dict[str, Any]

FORMAT = 4
"""Raise it when a save can hold something new or its layout changes, and add a migration and a sample."""

MIGRATIONS: dict[int, Callable[[Document], Document]] = dict.fromkeys((1, 2, 3), lambda document: document)
"""For each earlier format, the function that turns its document into one of the next.

Formats 2 to 4 only add what `additions.py` lists.
"""


def migrated(document: Document) -> Document:
    for version in range(document["format"], FORMAT):
        document = MIGRATIONS[version](document)
    return document


def dated(rules: Document, rules_version: int) -> Document:
    """Stored rules with their version. They name it only if it differs from that of their file."""
    return {"version": rules_version, **rules}
