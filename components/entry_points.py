"""Entry points: places on the field to which the reserve can go at once."""

from typing import Annotated

from annotated_types import Interval

from components.base import Reach, Stat, record


@record
class EntryPoint(Stat):
    """Its side's reserve can move straight to it, for a whole turn. A flag, building, cloud or unit."""

    within: Annotated[int, Interval(ge=0, le=4)] = 0
    """How far from it they may arrive. A unit needs at least 1."""
    blocked_within: Reach = 0
    """It is closed while an enemy unit is this near."""
    blocked_near_hq: Reach = 0
    """It is closed this near to an enemy's HQ."""
