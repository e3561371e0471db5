"""Merging: like units become fewer, with one more star."""

from collections.abc import Callable
from typing import Annotated, Literal

from annotated_types import Interval

from components.base import Reach, Scale, Tile, add_field, record
from components.commands import Command
from components.events import Private
from components.rulesets import Ruleset


@record
class MergeRules:
    """Like units become fewer, with one more star."""

    size: Annotated[int, Interval(ge=2, le=20)]
    """How many become one."""
    max_stars: Annotated[int, Interval(ge=2, le=5)]
    """The most stars."""
    health_percent: Annotated[int, Interval(ge=100, le=1000)]
    """HP with one more star, in percent."""
    damage_percent: Scale
    """Damage with one more star, in percent."""
    pair_size: Annotated[int, Interval(ge=3, le=40)] | None = None
    """How many become two."""
    blocked_within: Reach = 0
    """A unit on the field takes no merge while an enemy unit is this near."""


merge_rules: Callable[[Ruleset], MergeRules | None] = add_field(
    Ruleset, "merge", MergeRules | None, None, "Without it nobody merges."
)


@record
class Merge(Command):
    """Join the unit with others of its kind into one with another star."""

    unit: Tile
    onto: Tile
    do: Literal["merge"] = "merge"


@record
class Merged(Private):
    """Each result keeps the uid of the unit whose tile it takes."""

    prefab: str
    player: int
    stars: int
    parts: tuple[tuple[int, Tile], ...]
    results: tuple[tuple[int, Tile], ...]
    event: Literal["merged"] = "merged"
