"""Flags: ground that is worth holding."""

from typing import Annotated, Literal

from components.base import Amount, Ref, Tile, record
from components.events import Public
from components.steps import Consequence


@record
class FlagRules:
    """Ground that is worth holding."""

    prefab: Annotated[str, Ref("flag")]
    """The prefab of each flag."""
    damage: Amount
    """HP that an enemy HQ loses at the start of your turn, for each flag you hold more than its owner."""
    floor: Amount = 0
    """The HP below which flags cannot take an HQ."""
    shared: bool = False
    """Whether allies hold their flags together: each counts all of them, and none takes one from another."""


@record
class TakeFlags(Consequence):
    """Give a player the flags that its units hold."""

    player: int


@record
class DrainHqs(Consequence):
    """The player's flags wear down enemy HQs."""

    player: int


@record
class FlagTaken(Public):
    """A flag has a new owner."""

    uid: int
    prefab: str
    player: int
    at: Tile
    event: Literal["flag_taken"] = "flag_taken"
