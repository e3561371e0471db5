"""Barrage: kills call down shells, which the enemy has a turn to get away from."""

from typing import Annotated, Literal

from annotated_types import Len

from components.base import Amount, Few, Ref, Stat, State, Tile, record
from components.events import Local
from components.steps import Consequence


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
class Incoming(State):
    """A shell lands on this tile when the victim's turn ends."""

    damage: int
    victim: int


@record
class CallBarrage(Consequence):
    """The player has just made a kill."""

    player: int


@record
class LandShells(Consequence):
    """The shells that were aimed at this player arrive."""

    player: int


@record
class CancelShells(Consequence):
    """The shells that were aimed at a player who is out never land."""

    player: int


@record
class ShellMarked(Local):
    """A barrage has marked where a shell will land."""

    uid: int
    prefab: str
    player: int
    at: Tile
    event: Literal["shell_marked"] = "shell_marked"


@record
class ShellLanded(Local):
    """A barrage's shell has come down."""

    uid: int
    prefab: str
    player: int
    at: Tile
    event: Literal["shell_landed"] = "shell_landed"
