"""Traits, and the bonuses for fielding several kinds of unit that share one."""

from typing import Annotated

from annotated_types import Len

from components.base import Positive, Stat, record
from components.bonuses import Modifier


@record
class Bonus:
    """One step of a synergy."""

    units: Positive
    """How many different prefabs with the trait must be on the field."""
    modifiers: tuple[Modifier, ...]
    """What that gives."""


@record
class Trait(Stat):
    """A class of unit. It may reward a player who fields several kinds of unit that have it."""

    bonuses: Annotated[tuple[Bonus, ...], Len(0, 8)]
    """In rising order of `units`. Only the greatest that is reached applies. A plain class has `[]`."""
    out_of_reach: bool = False
    """Whether its units can be hit only by a weapon that names it in `reaches` or `only`."""
