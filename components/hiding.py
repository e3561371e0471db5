"""Hiding: units and clouds that the enemy does not see, fog or no fog."""

from typing import Literal

from components.base import Reach, State, record
from components.bonuses import TraitId
from components.effects import Several, UnitEffect, Whom
from components.steps import Consequence


@record
class Hide(UnitEffect):
    """Hides units or a cloud from enemies: while an ability with no `when` holds, or else for some turns."""

    effect: Literal["hide"]
    """Names the effect."""
    found_within: Reach = 1
    """An enemy unit that is this near sees it all the same. So does an enemy's `reveal`."""
    turns: Several = 2
    """It lasts until the unit's owner has ended this many turns."""
    on: Whom = "self"
    """Whom it touches."""
    trait: TraitId | None = None
    """Only units with this trait."""


@record
class Exposed(State):
    """It has fired, been hurt or done something to an enemy, and cannot hide until its owner's next turn."""


@record
class GiveAway(Consequence):
    """Make something `Exposed`."""

    target: int


@record
class HideAgain(Consequence):
    """The start of a turn: the player's things are no longer `Exposed`."""

    player: int
