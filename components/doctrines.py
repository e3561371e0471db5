"""Doctrines: lasting bonuses that a player picks in some rounds."""

from typing import Annotated, Literal

from annotated_types import Interval

from components.base import Few, Positive, Ref, Stat, State, record
from components.bonuses import Modifier
from components.commands import Command
from components.events import Private, Public
from components.steps import Consequence


@record
class DoctrineRules:
    """When players pick doctrines."""

    rounds: tuple[Positive, ...]
    """The rounds that bring a choice."""
    choices: Annotated[int, Interval(ge=1, le=5)]
    """How many are on offer."""
    pool: tuple[Annotated[str, Ref("doctrine")], ...] | None = None
    """The doctrines to draw from. Without it, each one's `Doctrine.rulesets` decides."""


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
class Doctrines(State):
    """A player's doctrines, and those on offer in this turn."""

    adopted: tuple[str, ...] = ()
    offered: tuple[str, ...] = ()


@record
class PickDoctrine(Command):
    """Adopt the offered doctrine at this place."""

    choice: int
    do: Literal["doctrine"] = "doctrine"


@record
class OfferDoctrines(Consequence):
    """Offer a choice of doctrines, in the rounds that have one."""

    player: int


@record
class SettleDoctrine(Consequence):
    """A player who has not picked a doctrine gets the first."""

    player: int


@record
class DoctrinesOffered(Private):
    """A player may choose among these doctrines."""

    player: int
    doctrines: tuple[str, ...]
    event: Literal["doctrines_offered"] = "doctrines_offered"


@record
class DoctrineAdopted(Public):
    """A player has taken a doctrine."""

    player: int
    doctrine: str
    event: Literal["doctrine_adopted"] = "doctrine_adopted"
