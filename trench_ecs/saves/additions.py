"""What each format of a save can hold that the one before cannot, and so which format a match needs."""

from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass

from trench_ecs.content.shapes import default_of

ADDED = {
    2: {
        "CombatRules.hq_reach",
        "Count.odds",
        "EntryPoint",
        "Figure.number=range",
        "FlagRules.shared",
        "MatchTerms",
        "MergeRules.blocked_within",
        "Modifier.stat=odds",
        "Terrain.conceals",
    },
}
"""By format: its new records, its new fields of older records, and its new words in older fields."""


def format_for(value: object) -> int:
    """The oldest format that can hold this, so that as many games as possible open the file."""
    used = set(_names_in(value))
    return max((version for version, names in ADDED.items() if names & used), default=1)


def _names_in(value: object, place: str = "") -> Iterator[str]:
    """The records, fields and words that are written for this value. A default is not written."""
    if isinstance(value, str):
        yield f"{place}={value}"
    elif isinstance(value, Mapping | tuple | list):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from _names_in(item, place)
    elif is_dataclass(value):
        yield (kind := type(value).__name__)
        for field in fields(value):
            if (item := getattr(value, field.name)) != default_of(field):
                yield (name := f"{kind}.{field.name}")
                yield from _names_in(item, name)
