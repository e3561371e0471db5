"""Morale, which units on the field gather for their skills."""

from dataclasses import field
from typing import Annotated, Literal

from components.base import IN_PLAY, Amount, Positive, Ref, Stat, record
from components.steps import Consequence


@record
class MoraleRules:
    """What a unit on the field gains towards its skill."""

    max: Positive
    """The most that it holds."""
    per_turn: Amount
    """At the start of its turn."""
    per_attack: Amount
    """When it attacks."""
    per_hit: Amount
    """When it is hit."""


@record
class Morale(Stat):
    """It gathers morale, and spends it on its skill."""

    skill: Annotated[str, Ref("skill")]
    """Its skill."""
    current: int = field(default=0, metadata=IN_PLAY)


@record
class RaiseMorale(Consequence):
    """Give a player's units their morale for the turn."""

    player: int


@record
class GainMorale(Consequence):
    """Give a unit the morale that this occasion is worth."""

    unit: int
    occasion: Literal["per_attack", "per_hit"]
