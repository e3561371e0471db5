"""Missions: a scenario, with objectives to meet and triggers that speak and point."""

from typing import Annotated, Any, ClassVar

from annotated_types import Len

from components.base import Definition, Positive, record

Pattern = dict[str, Any]


@record
class Objective:
    """Something to achieve. The mission is won when all are met."""

    text: str
    """What the player reads: a text's key, or the words themselves."""
    when: Pattern
    """The event that meets it, by any of its fields, such as `{"event": "dug", "player": 0}`."""
    times: Positive = 1
    """How often that must happen."""


@record
class Trigger:
    """A step of the mission's story. Triggers fire in order, each once the one before it is done."""

    say: str
    """What the commander says: a text's key, or the words themselves."""
    when: Pattern | None = None
    """An event to wait for first."""
    expect: Pattern | None = None
    """The command that the player must give next. An arrow points the way, and all else is refused."""


@record
class Mission(Definition):
    """A battle with a purpose."""

    KINDS: ClassVar = ("mission",)

    id: str
    scenario: dict[str, Any]
    """The opening position, in the scenario format."""
    objectives: Annotated[tuple[Objective, ...], Len(1, 6)]
    """What wins it."""
    name: str = ""
    """What players see."""
    description: str = ""
    """A line for the list of missions."""
    players: Annotated[tuple[str, ...], Len(1, 4)] = ("human", "passive")
    """Who plays each seat: `human`, a computer player, or `passive`, which only ends its turns."""
    triggers: tuple[Trigger, ...] = ()
    """Its story."""
