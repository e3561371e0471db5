"""Missions: a scenario with things to achieve and a story. Campaigns: missions in a row."""

from dataclasses import field
from typing import Annotated, Any, ClassVar

from annotated_types import Len

from components.abilities import Ability
from components.base import Definition, Percent, Picture, Positive, Ref, Scale, Tile, record
from components.effects import AbilityId
from components.goals import Goal, Wave
from components.maps import Seat

Pattern = dict[str, Any]
CommanderId = Annotated[str, Ref("commander")]


@record
class Objective:
    """Something to do."""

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
    by: CommanderId | None = None
    """Who says it, beside the board. Without it, the player's commander does, above the board."""


@record
class Speech:
    """What one commander says in a briefing."""

    by: CommanderId
    """Who speaks."""
    say: str
    """A text's key, or the words themselves."""
    player: Seat = 0
    """Whose colours the speaker wears."""


@record
class Mission(Definition):
    """A battle with a purpose."""

    KINDS: ClassVar = ("mission",)

    id: str
    scenario: dict[str, Any]
    """The opening position, in the scenario format."""
    rules: dict[str, Any] = field(default_factory=dict)
    """What it changes in the scenario's ruleset, as a ruleset that extends it would."""
    objectives: Annotated[tuple[Objective, ...], Len(0, 6)] = ()
    """Events that must happen."""
    goals: Annotated[tuple[Goal, ...], Len(0, 4)] = ()
    """What must be true. It is won when all of these are, and all objectives are met."""
    duties: Annotated[tuple[Goal, ...], Len(0, 3)] = ()
    """What must stay true. It is lost as soon as one is not."""
    medals: Annotated[tuple[Goal, ...], Len(0, 3)] = ()
    """Each is earned if it is true when the mission is won."""
    waves: Annotated[tuple[Wave, ...], Len(0, 100)] = ()
    """Reinforcements, for any side."""
    income: Annotated[tuple[Scale, ...], Len(0, 4)] = ()
    """By seat, the percentage of the usual income that is paid."""
    veterans: Annotated[tuple[Tile, ...], Len(0, 8)] = ()
    """Where a campaign's veterans stand, the best first. Each relieves the unit that is there."""
    name: str = ""
    """What players see."""
    description: str = ""
    """A line for the list of missions."""
    players: Annotated[tuple[str, ...], Len(1, 4)] = ("human", "passive")
    """Who plays each seat: `human`, a computer player, or `passive`, which only ends its turns."""
    triggers: tuple[Trigger, ...] = ()
    """Its story."""
    briefing: tuple[Speech, ...] = ()
    """What is said before it."""
    debriefing: tuple[Speech, ...] = ()
    """What is said after a win."""
    script: Annotated[tuple[Ability | AbilityId, ...], Len(0, 32)] = ()
    """Abilities that the match's ruleset gains. One with no `player` is the human's."""


@record
class Stop:
    """A mission's place in a campaign."""

    mission: Annotated[str, Ref("mission")]
    """The mission."""
    at: tuple[Percent, Percent]
    """Its place on the picture, in percent from the left and from the top."""
    replaces: str = ""
    """The mission of the replaced campaign whose win, veterans and medals count for this one."""


@record
class Difficulty:
    """One way to play a campaign. Its abilities join the script of every mission."""

    id: Annotated[str, Len(1, 64)]
    """A language names it under `name.<id>`, and describes it under `about.<id>`."""
    name: str = ""
    """What players see."""
    description: str = ""
    """What it changes."""
    enemy: Annotated[tuple[Ability | AbilityId, ...], Len(0, 4)] = ()
    """Abilities for each enemy's side."""
    own: Annotated[tuple[Ability | AbilityId, ...], Len(0, 4)] = ()
    """Abilities for the human's side."""


@record
class Campaign(Definition):
    """Missions that are played in order, by an army whose veterans go on from one to the next."""

    KINDS: ClassVar = ("campaign",)

    id: str
    missions: Annotated[tuple[Stop, ...], Len(1, 30)]
    """Winning one opens the next."""
    name: str = ""
    """What players see."""
    description: str = ""
    """A line above the map."""
    picture: Picture | None = None
    """The map. Without it, the missions stand on bare canvas."""
    lives: Positive = 3
    """In iron mode, the defeat that ends the campaign."""
    difficulties: Annotated[tuple[Difficulty, ...], Len(0, 5)] = ()
    """The easiest first. A new player starts at the middle one, or the easier of the middle two."""
    stores: dict[Annotated[str, Ref("kit")], Positive] = field(default_factory=dict)
    """The kit that medals buy for veterans, one of each, with its price in medals."""
    replaces: str = ""
    """The id of an earlier campaign. Its progress is carried across, and newcomers are not offered it."""
