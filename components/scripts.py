"""The effects that a mission's script adds to those of any ability."""

from typing import Annotated, Literal

from annotated_types import Len

from components.base import Ref, record
from components.effects import Effect
from components.events import Public
from components.goals import Goal, Newcomer
from components.maps import Seat
from components.steps import Consequence


@record
class Say(Effect):
    """A commander speaks to all players."""

    effect: Literal["say"]
    """Names the effect."""
    text: Annotated[str, Len(1, 400)]
    """A text's key, or the words themselves."""
    by: Annotated[str, Ref("commander")] | None = None
    """Who speaks. Without it, the side's own commander."""
    player: Seat | None = None
    """Whose colours the speaker wears. Without it, those of the ability's side."""


@record
class SendUnits(Effect):
    """Brings units onto the field as a wave does, up to the army's limit."""

    effect: Literal["reinforce"]
    """Names the effect."""
    units: Annotated[tuple[Newcomer, ...], Len(1, 20)]
    """Who comes."""
    player: Seat | None = None
    """Whose they are. Without it, the ability's side's."""


@record
class SetGoals(Effect):
    """Gives a mission more goals and duties, or others. Outside a mission it does nothing."""

    effect: Literal["goals"]
    """Names the effect."""
    goals: Annotated[tuple[Goal, ...], Len(0, 4)] | None = None
    """What must become true."""
    duties: Annotated[tuple[Goal, ...], Len(0, 3)] | None = None
    """What must stay true."""
    replaces: bool = False
    """Whether each list that is given takes the place of the old one."""


@record
class Conclude(Effect):
    """Ends the match. In a mission, a loss or a broken duty counts for more than a win at the same moment."""

    effect: Literal["end"]
    """Names the effect."""
    result: Literal["win", "lose"]
    """How it ends for the ability's side."""
    text: str = ""
    """Why a mission was lost, for its results: a text's key, or the words themselves."""


@record
class Speak(Consequence):
    """Tell all players what is said."""

    event: "Said"


@record
class ChangeGoals(Consequence):
    """Change the mission's goals and duties."""

    change: SetGoals


@record
class Finish(Consequence):
    """End the match, as a win or a loss for this player's side."""

    player: int
    wins: bool
    text: str = ""


@record
class Said(Public):
    """A commander has spoken. `text` is a text's key, or the words themselves."""

    text: str
    player: int
    by: str | None = None
    event: Literal["said"] = "said"


@record
class GoalsChanged(Public):
    """A mission has other goals or duties."""

    event: Literal["goals_changed"] = "goals_changed"
