"""What each format of a save can hold that the one before cannot, and so which format a match needs."""

from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass

from components import Rules
from systems.queries.memo import per_rules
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
    3: {
        "Carries",
        "Departed",
        "Departure",
        "Fits",
        "Kit",
        "Perk",
        "Ruleset.experience",
        "Ruleset.victory=destroy_force",
        "Soldier",
    },
    4: {"Forfeit"},
}
"""By format: its new records, its new fields of older records, and its new words in older fields."""


def format_for(rules: Rules, played: object) -> int:
    """The oldest format that can hold these, so that as many games as possible open the file."""
    least = _format_of_rules(rules)
    return least if least == max(ADDED) else max(least, _format_of(played))


@per_rules
def _format_of_rules(rules: Rules) -> int:
    """They are most of a save, and the same in each autosave of a match."""
    return _format_of(rules)


def _format_of(value: object) -> int:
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
