"""The versions that a save carries, and the way from each old format to the next."""

from collections.abc import Callable
from typing import Any

from components.rulesets import RULES_VERSION

__all__ = ["FORMAT", "MIGRATIONS", "RULES_VERSION", "Document", "dated", "migrated"]

Document = dict[str, Any]

FORMAT = 1
"""Raise it when the file's layout changes or a name in it does, and add a migration and a sample."""

MIGRATIONS: dict[int, Callable[[Document], Document]] = {}
"""For each earlier format, the function that turns its document into one of the next."""


def migrated(document: Document) -> Document:
    for version in range(document["format"], FORMAT):
        document = MIGRATIONS[version](document)
    return document


def dated(rules: Document, rules_version: int) -> Document:
    """Stored rules with their version. They name it only if it differs from that of their file."""
    return {"version": rules_version, **rules}
