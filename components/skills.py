"""Skills: a targeting rule, and a list of effects."""

from dataclasses import field
from typing import Annotated, Literal

from annotated_types import Interval, Len

from components.base import Amount, Few, Positive, Reach, Stat, Tile, record
from components.commands import Command
from components.effects import Effect
from components.events import Event, Local
from components.requirements import CounterId, Requirements
from components.steps import Consequence

Shape = Literal["around", "line", "across", "board"]
AreaSize = Annotated[int, Interval(ge=0, le=16)]
Cooldown = Annotated[int, Interval(ge=0, le=100)]


@record
class Skill(Stat):
    """It is used instead of an attack. That of a side, an HQ or a building is used once in a turn."""

    morale: Amount
    """What it costs."""
    target: Literal["enemy", "friend", "self", "tile", "free", "reserve"]
    """What it is aimed at. `free` is an empty field tile, and `reserve` an own unit off the field."""
    effects: Annotated[tuple[Effect, ...], Len(0, 8)]
    """What it does, in order. All are worked out from the position before the first."""
    range: Reach | None = None
    """How far it reaches. Without it, a unit's goes by all the rules of its weapon, and others anywhere."""
    needs_line: bool = False
    """Whether a skill with a `range` of its own needs a clear line."""
    shape: Shape = "around"
    """Its area: around the target, from the user through the target, a row across that line, or the board."""
    size: AreaSize = 0
    """How many tiles the area reaches past the target."""
    charges: Positive | None = None
    """How often in a match. Without it, always."""
    cooldown: Cooldown = 0
    """After a use, it is ready again when its owner has begun this many turns."""
    gold: Amount = 0
    """Gold that it costs."""
    spends: Annotated[dict[CounterId, Positive], Len(0, 4)] = field(default_factory=dict, hash=False)
    """What it takes from counters."""
    ap: Few | None = None
    """Action points that it costs. Without it, those of an attack, or none if it is `free`."""
    free: bool = False
    """Whether it leaves the unit its action. It can then be used once a turn, also in the Move phase."""
    if_: Requirements = ()
    """Conditions that must all hold. `other` is whoever it is aimed at."""
    unless: Requirements = ()
    """Conditions of which none may hold."""


@record
class UseSkill(Command):
    """Spend the unit's morale on its skill."""

    unit: Tile
    target: Tile
    do: Literal["skill"] = "skill"


@record
class UseExtraSkill(Command):
    """Use one of the skills in a unit's `Abilities`."""

    unit: Tile
    target: Tile
    skill: str
    do: Literal["extra_skill"] = "extra_skill"


@record
class UsePower(Command):
    """Use a skill of the side, its HQ or one of its buildings. `at` is a tile of the HQ or the building."""

    at: Tile
    skill: str
    target: Tile
    do: Literal["power"] = "power"


@record
class Deploy(Consequence):
    """A skill brings a new unit."""

    prefab: str
    player: int
    at: Tile
    needs_place: bool = False
    """Whether the army's limit is asked once more."""
    needs_slot: bool = False
    """The same for the field slots."""


@record
class RevealArea(Consequence):
    """Let a player's side see some tiles for some turns."""

    source: str
    player: int
    centre: Tile
    tiles: tuple[Tile, ...]
    turns: int


@record
class SkillUsed(Event):
    """A unit has used its skill on these tiles."""

    uid: int
    prefab: str
    player: int
    at: Tile
    skill: str
    target: Tile
    tiles: tuple[Tile, ...]
    event: Literal["skill_used"] = "skill_used"


@record
class Deployed(Local):
    """A skill has brought a unit onto the board."""

    uid: int
    prefab: str
    player: int
    at: Tile
    event: Literal["deployed"] = "deployed"
