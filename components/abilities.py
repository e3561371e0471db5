"""Abilities: when something happens, and if this holds, do that."""

from dataclasses import field
from typing import Annotated, Any, Literal, NamedTuple

from annotated_types import Len

from components.base import OPEN_HINTS, Positive, Reach, Ref, Stat, State, Tile, open_schema, record
from components.effects import AbilityId, Effect
from components.entity import Entity
from components.events import Event, Public
from components.maps import Seat
from components.requirements import Corners, CounterId, Requirements
from components.skills import AreaSize, Cooldown, Shape
from components.steps import Consequence


class Trigger(NamedTuple):
    """`Trigger(name, other, amount, cause, of_side)`: a word for `when`, and what a `Notice` of it brings."""

    name: str
    other: bool = False
    amount: bool = False
    cause: bool = False
    of_side: bool = False
    """Whether it happens to a whole side at once. Its subject is then the HQ."""


TRIGGERS = {
    trigger.name: trigger
    for trigger in (
        *(Trigger(name, of_side=True) for name in ("turn_began", "turn_ended", "round_began")),
        *map(Trigger, ("promoted", "deployed", "dug", "merged")),
        Trigger("moved", amount=True),
        Trigger("healed", amount=True),
        *(Trigger(name, other=True) for name in ("entered", "fired", "used_skill", "attacked")),
        *(Trigger(name, other=True) for name in ("targeted", "killed", "destroyed", "captured")),
        *(Trigger(name, other=True, amount=True, cause=True) for name in ("dealt_damage", "took_damage")),
    )
}
"""By name. A feature's `triggers` are added."""


class TriggerName(str):
    """The hint of a field that holds a key of `TRIGGERS`."""

    __slots__ = ()

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> Any:
        return open_schema(cls, source, handler)


OPEN_HINTS[TriggerName] = lambda: Literal[tuple(TRIGGERS)]


@record
class Ability(Stat):
    """Something that happens by itself, or always holds. As a component, it makes a shared ability."""

    effects: Annotated[tuple[Effect, ...], Len(0, 8)]
    """What it does. All are worked out from the position before the first."""
    when: TriggerName | None = None
    """What sets it off. Without it, it always holds: a bonus or an aura."""
    if_: Requirements = ()
    """Conditions that must all hold."""
    unless: Requirements = ()
    """Conditions of which none may hold."""
    at: Literal["self", "other", "subject"] = "self"
    """The centre of its area."""
    shape: Shape = "around"
    """Its area: around the centre, from `self` through it, a row across that line, or the board."""
    size: AreaSize = 0
    """How many tiles the area reaches past the centre."""
    area: Corners | None = None
    """A fixed part of the map as its area, by two opposite corners."""
    uses: Positive | None = None
    """How often in a match. Without it, always."""
    cooldown: Cooldown = 0
    """After a use, it is ready again when its owner has begun this many turns."""
    whose: Literal["self", "friend", "enemy", "any"] = "self"
    """Whose trigger sets it off. That unit is the `subject`, and also `other` if the trigger has none."""
    within: Reach | None = None
    """How near that unit must be."""
    stops: bool = False
    """With `entered`: whether the move ends on this tile."""
    each: bool = False
    """In a side's ability: whether each unit has its own, with its own uses and its own turn triggers."""
    player: Seat | None = None
    """In a ruleset's ability: the only side that has it."""
    name: str = ""
    """What players see when it fires: a text's key, or the words themselves."""


@record
class Abilities(Stat):
    """Abilities and skills. Terrain and trenches lend theirs to the unit on them, a trait to its units."""

    list: Annotated[tuple[Ability | AbilityId, ...], Len(0, 32)] = ()
    """Abilities, written in place or named by the id of a shared one."""
    skills: Annotated[tuple[Annotated[str, Ref("skill")], ...], Len(0, 4)] = ()
    """Skills, besides that of its `Morale`. They work in any ruleset."""
    holds: Annotated[dict[CounterId, Positive], Len(0, 8)] = field(default_factory=dict, hash=False)
    """Counters of its own that start at this number and go no higher, whatever their `Count` says."""


@record
class Use:
    """How much of one ability or skill has been used."""

    key: str
    times: int = 0
    wait: int = 0
    """It is ready when its owner has begun this many more turns."""


@record
class Used(State):
    """A thing's or a side's uses of those abilities and skills that have a limit."""

    uses: tuple[Use, ...] = ()


@record
class Commanded(State):
    """A player's commander, in a ruleset in which commanders take part."""

    commander: str


@record
class Notice(Consequence):
    """A trigger has happened to `subject`, as it was then. The next `SetOff` fires what waits for it."""

    trigger: str
    subject: Entity
    other: Entity | None = None
    amount: int = 0
    cause: str = ""


@record
class NoticeLater(Consequence):
    """Like `Notice`, for a unit as it is when this step comes up."""

    trigger: str
    unit: int
    amount: int = 0


@record
class NoticeNew(Consequence):
    """Give a `Notice` of `deployed` for each unit whose uid is not among these."""

    known: frozenset[int]


@record
class SetOff(Consequence):
    """Fire the abilities that wait for what has been noticed, and then those that they set off."""


@record
class NextWave(Consequence):
    """Fire one more wave of a chain."""


@record
class Announce(Consequence):
    """Count one use of an ability, and tell of it."""

    event: "AbilityUsed"
    holder: int | None
    """The entity that counts its uses, if they have a limit."""
    key: str
    cooldown: int


@record
class CoolDown(Consequence):
    """The start of a turn: the player's abilities and skills come a turn nearer to being ready."""

    player: int


@record
class AbilityUsed(Event):
    """An ability has fired. It is number `index` in the `list` of `source`, or `source` is a shared one."""

    uid: int
    prefab: str
    player: int
    at: Tile
    source: str
    index: int
    tiles: tuple[Tile, ...] = ()
    """Its area, unless that is the whole board."""
    event: Literal["ability_used"] = "ability_used"


@record
class ChainCut(Public):
    """Abilities have set each other off for as long as they may."""

    event: Literal["chain_cut"] = "chain_cut"
