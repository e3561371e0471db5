"""Modifiers, and the things that grant them: traits, doctrines and passing conditions."""

from typing import Annotated, Literal

from annotated_types import Interval, Len

from components.base import Amount, Few, Positive, Ref, Stat, State, record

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
]


@record
class Modifier:
    """A change to a number. All `add` are summed and applied first, then all `percent`."""

    stat: Quantity
    """The number that changes. `income`, `trench_income`, `loot` and `slots` are the player's own."""
    add: Annotated[int, Interval(ge=-10_000, le=10_000)] = 0
    """What is added."""
    percent: Annotated[int, Interval(ge=-100, le=1000)] = 0
    """By how much it grows, in percent."""
    trait: TraitId | None = None
    """Only units with this trait get it. Without it, all of the player's do."""


@record
class Traits(Stat):
    """It counts towards synergies."""

    ids: Annotated[tuple[TraitId, ...], Len(1, 4)]
    """Its traits."""


@record
class Bonus:
    """One step of a synergy."""

    units: Positive
    """How many different prefabs with the trait must be on the field."""
    modifiers: tuple[Modifier, ...]
    """What that gives."""


@record
class Trait(Stat):
    """It rewards a player who fields several kinds of unit that have it."""

    bonuses: Annotated[tuple[Bonus, ...], Len(0, 8)]
    """In rising order of `units`. Only the greatest that is reached applies."""


@record
class Doctrine(Stat):
    """A player can adopt it for the rest of the match."""

    modifiers: tuple[Modifier, ...] = ()
    """What it gives."""
    rulesets: tuple[Annotated[str, Ref("ruleset")], ...] = ("frontline",)
    """The rulesets that offer it, with those that extend them."""


@record
class Hardening(Stat):
    """A doctrine that gives every unit more HP."""

    percent: Few
    """The growth of current and maximum HP."""


@record
class Barrage(Stat):
    """A doctrine that answers kills with shells on trenches that the enemy occupies."""

    shells: Annotated[tuple[Few, ...], Len(1)]
    """Shells in all for a turn with one kill, two kills and so on. The last also serves for more."""
    damage: Amount
    """HP that each takes, whatever the cover and armour."""
    marker: Annotated[str, Ref("cloud")]
    """What marks the tile until the shell lands."""


@record
class Doctrines(State):
    """A player's doctrines, and those on offer in this turn."""

    adopted: tuple[str, ...] = ()
    offered: tuple[str, ...] = ()


@record
class Condition:
    """What a skill has left on a unit."""

    skill: str
    player: int
    """Who caused it."""
    turns: int
    """It is gone when the unit's owner has ended this many more turns."""
    modifiers: tuple[Modifier, ...] = ()
    damage: int = 0


@record
class Conditions(State):
    """A unit's passing conditions, at most one from each skill."""

    active: tuple[Condition, ...]
