"""Bodies on the board, which are for the eye alone. Prefabs measure them in the pixels of their pictures."""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Interval, Len

from components.base import Few, Look, Percent, record
from components.looks import Effect

Rate = Annotated[int, Interval(ge=0, le=10_000)]
Drift = Annotated[int, Interval(ge=-1000, le=1000)]
Cap = Annotated[int, Interval(ge=0, le=2000)]
BodyKind = Literal["commander", "debris"]


@record
class Friction(Look):
    """The share of its speed that a body loses in each step of 1/60 s."""

    ground: Percent = 0
    """While it is on the ground."""
    air: Percent = 0
    """While it is above the ground."""


@record
class Collider(Look):
    """The circle with which a body meets others."""

    kind: BodyKind
    """The kinds of two bodies decide what happens when they meet."""
    radius: Annotated[int, Interval(ge=1, le=64)]
    """In pixels."""
    bounce: Annotated[int, Interval(ge=0, le=90)] = 0
    """The share of its speed with which it comes back from the ground, an edge or another body."""


@record
class Thrust(Look):
    """How a commander speeds up, turns and stops."""

    acceleration: Rate
    """In pixels a second, each second."""


@record
class Particle(Look):
    """How an effect behaves when an explosion makes it."""

    frames: Annotated[tuple[Few, ...], Len(1)] = (0,)
    """It shows one of these frames of its picture."""
    glow: Percent = 0
    """How much brighter it is until it first settles, so that it shows against the ground."""
    floats: bool = False
    """Whether it drifts on the wind and goes when its strip has played. Otherwise it falls and stays."""


@record
class Throw:
    """How hard something is thrown. Each throw has between a third of these speeds and all of them."""

    speed: Rate
    """Along the ground, in pixels a second."""
    rise: Rate
    """Upwards, in pixels a second."""


@record
class Spray:
    """Particles that fly apart."""

    effect: Effect
    """What flies."""
    count: Annotated[int, Interval(ge=0, le=50)]
    """How many."""
    throw: Throw
    """How hard."""


@record
class Brittle(Look):
    """It breaks when another body hits it hard."""

    speed: Rate
    """The slowest hit that breaks it, in pixels a second."""
    pieces: Spray
    """What it breaks into."""


@record
class Physics:
    """How debris, smoke and commanders move."""

    gravity: Annotated[int, Interval(ge=1, le=10_000)]
    """In pixels a second, each second."""
    wind: tuple[Drift, Drift]
    """The push on whatever floats, to the east and south, in pixels a second, each second."""
    rest: Annotated[int, Interval(ge=1, le=100)]
    """A body on the ground settles below this many pixels a second."""
    most_particles: Cap
    """Beyond this many, the oldest go."""
    most_scorches: Cap
    """Beyond this many, the oldest go."""
    blast: Annotated[tuple[Spray, ...], Len(0, 8)]
    """What a blast of 100 throws. A weaker one throws fewer."""
    scorch: Effect
    """The mark that a blast leaves."""
    commander: Effect
    """The body that all commanders share."""
    kick: Throw
    """How a commander kicks debris aside."""


@dataclass(slots=True)
class Velocity:
    """Tiles a second: east, south and up. A body that has settled has none."""

    x: float = 0
    y: float = 0
    z: float = 0


@dataclass(slots=True)
class Acceleration:
    """Tiles a second, each second."""

    x: float = 0
    y: float = 0
    z: float = 0


@dataclass(slots=True)
class Flight:
    """A missile, which moves by the clock of its scene."""

    seconds: float
    flown: float = 0


@record
class Blast:
    """An explosion that is waiting for the PhysicsSystem."""

    x: float
    y: float
    percent: int


@record
class Thrown:
    """A particle that counts towards the cap."""


@record
class Leader:
    """A commander's figure."""

    human: bool


@dataclass(slots=True)
class Goal:
    """Where a commander is running to."""

    x: float
    y: float
    stalled: float = 0
    """The seconds for which it has stood still on the way."""
