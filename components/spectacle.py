"""Components of a screen world for light, big moments, the scars of battle, and skipping."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from components.base import Tile, record
from components.events import Event
from components.match import Turn
from components.view import View
from components.widgets import Colour


class Pool(NamedTuple):
    """A round patch of light. Lengths are in tiles."""

    x: float
    y: float
    radius: float
    colour: Colour
    strength: float


@record
class Lights:
    """All the light that falls on the ground."""

    pools: tuple[Pool, ...]


@dataclass(slots=True)
class Fade:
    """A `Wash` that is coming or going."""

    share: float
    going: bool = False


@record
class Shockwave:
    """A flash, a ring and sparks. They are worked out from its `Lifetime`, and are no entities."""

    radius: float
    """In tiles."""
    sparks: int
    colour: Colour
    stars: int = 0
    """How many stars rise from it."""


@record
class Gloom:
    """The ground darkens for its `Lifetime`, so that what happens on it stands out."""

    colour: Colour


ScarKind = Literal["track", "scorch", "wreck"]


class Scar(NamedTuple):
    """Something that the battle has left on the ground."""

    kind: ScarKind
    at: Tile
    to: Tile | None = None
    """Where a track leads."""
    prefab: str = ""
    """What a wreck was."""


@dataclass(slots=True)
class Scars:
    """All the scars of one kind, oldest first."""

    kind: ScarKind
    left: dict[Scar, None] = field(default_factory=dict)


@dataclass(slots=True)
class Haste:
    """What the player's presses have asked of the animation."""

    until: Event | View | None = None
    """The last item of the `Inbox` that is to be hurried."""
    skips: bool = False
    """Whether those are skipped, and not only played faster."""
    cuts: bool = False
    """Whether a press in this frame ends what is left of a big moment."""
    since: Turn | None = None
    """The turn from which all that other players do is skipped."""
    idle: float = 0
    """The seconds for which there has been nothing to play."""
    watched: float = 0
    """The seconds since the player last could give a command."""
    press: object = None
    """The last press that skipped something."""
    press_age: float = 0
