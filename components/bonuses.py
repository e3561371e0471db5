"""Modifiers: the one way in which traits, doctrines and conditions change a number."""

from typing import Annotated, Literal

from annotated_types import Interval, Len

from components.base import Ref, Stat, record

TraitId = Annotated[str, Ref("trait")]
Quantity = Literal[
    "damage",
    "range",
    "movement",
    "sight",
    "armour",
    "cover",
    "trench_cover",
    "healing",
    "morale",
    "income",
    "trench_income",
    "loot",
    "slots",
    "damage_taken",
    "price",
    "odds",
]
OF_THE_PLAYER = "income", "trench_income", "loot", "slots", "price", "odds"
"""The numbers that are a player's own, and no unit's."""
OF_THE_SHOP = "price", "odds"
"""Those of them that can differ by the trait of what is on offer."""


@record
class Modifier:
    """A change to a number. All `add` are summed and applied first, then all `percent`."""

    stat: Quantity
    """What changes. `income`, `trench_income`, `loot`, `slots`, `price` and `odds` are the player's own."""
    add: Annotated[int, Interval(ge=-10_000, le=10_000)] = 0
    """What is added."""
    percent: Annotated[int, Interval(ge=-100, le=1000)] = 0
    """By how much it grows, in percent."""
    trait: TraitId | None = None
    """Only units with this trait get it. Without it, all of the player's do."""


@record
class Traits(Stat):
    """Its classes. They count towards synergies, and give it their `Abilities` in any ruleset."""

    ids: Annotated[tuple[TraitId, ...], Len(1, 8)]
    """Its traits."""
