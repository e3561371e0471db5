"""Skills: a targeting rule, and a list of effects."""

from typing import Annotated, Literal

from annotated_types import Interval, Len

from components.base import Amount, Percent, Reach, Ref, Scale, Stat, Tile, record
from components.bonuses import Modifier, TraitId
from components.commands import Command
from components.events import Event, Local
from components.ground import TerrainId
from components.steps import Consequence

Whom = Literal["enemy", "friend", "self", "all"]
Count = Annotated[int, Interval(ge=1, le=20)]


@record
class Harm:
    """Hits those in the area, HQs too."""

    effect: Literal["damage"]
    """Names the effect."""
    percent: Scale = 100
    """Each hit, in percent of the user's damage."""
    amount: Amount = 0
    """What is added to each hit, before cover."""
    hits: Count = 1
    """How many times it hits."""
    cover: Percent | None = None
    """How much of the cover it meets, in percent. Without it, as much as the user's weapon."""
    pounds: bool = False
    """Whether it counts as a shell hit on each trench in the area."""
    on: Whom = "enemy"
    """Whom it touches."""
    trait: TraitId | None = None
    """Only units with this trait."""


@record
class Mend:
    """Gives HP back to the units in the area."""

    effect: Literal["heal"]
    """Names the effect."""
    amount: Amount = 0
    """HP for each."""
    percent: Scale = 0
    """More HP, in percent of the user's damage, so that it grows with stars and levels."""
    on: Whom = "friend"
    """Whom it touches."""
    trait: TraitId | None = None
    """Only units with this trait."""


@record
class Afflict:
    """Changes the stats of the units in the area, or hurts them, for some turns."""

    effect: Literal["condition"]
    """Names the effect."""
    turns: Count = 1
    """It lasts until the unit's owner has ended this many turns."""
    modifiers: tuple[Modifier, ...] = ()
    """The changes."""
    damage: Amount = 0
    """HP that the unit loses at the start of each of its turns."""
    on: Whom = "enemy"
    """Whom it touches."""
    trait: TraitId | None = None
    """Only units with this trait."""


@record
class Push:
    """Drives the units in the area away from the user, as far as the way is free."""

    effect: Literal["push"]
    """Names the effect."""
    tiles: Count = 1
    """How far."""
    on: Whom = "enemy"
    """Whom it touches."""
    trait: TraitId | None = None
    """Only units with this trait."""


@record
class Reshape:
    """Changes the terrain of the area's field tiles that have no trench."""

    effect: Literal["terrain"]
    """Names the effect."""
    terrain: TerrainId
    """The new terrain."""
    replaces: tuple[TerrainId, ...] | None = None
    """The terrains that it can replace. Without it, any."""


@record
class Release:
    """Puts a cloud on each field tile of the area."""

    effect: Literal["cloud"]
    """Names the effect."""
    cloud: Annotated[str, Ref("cloud")]
    """Its prefab."""
    turns: Count = 1
    """It lasts until the user's owner has begun this many more turns."""


@record
class Advance:
    """Walks the user to the target tile, or next to whoever stands there."""

    effect: Literal["move"]
    """Names the effect."""
    movement: Reach
    """The most that the path may cost. A tile beyond that is no target."""


@record
class Summon:
    """Puts a new unit on each free tile of the area, as far as field slots and the army's limit allow."""

    effect: Literal["spawn"]
    """Names the effect."""
    unit: Annotated[str, Ref("unit")]
    """Its prefab."""


@record
class Reveal:
    """Lets the user's side see the area."""

    effect: Literal["reveal"]
    """Names the effect."""
    turns: Count = 1
    """It lasts until the user's owner has begun this many more turns."""


OnUnits = Harm | Mend | Afflict | Push
SkillEffect = Harm | Mend | Afflict | Push | Reshape | Release | Advance | Summon | Reveal


@record
class Skill(Stat):
    """It is used instead of an attack, for morale."""

    morale: Amount
    """What it costs."""
    target: Literal["enemy", "friend", "self", "tile", "free"]
    """What it is aimed at. `free` is a field tile with nobody on it."""
    effects: Annotated[tuple[SkillEffect, ...], Len(0, 8)]
    """What it does, in order. All are worked out from the position before the first."""
    range: Reach | None = None
    """How far it reaches. Without it, it is aimed by all the rules of the user's weapon."""
    needs_line: bool = False
    """Whether a skill with a `range` of its own needs a clear line."""
    shape: Literal["around", "line", "across"] = "around"
    """Its area: around the target, from the user through the target, or a row across that line."""
    size: Annotated[int, Interval(ge=0, le=16)] = 0
    """How many tiles the area reaches past the target."""


@record
class UseSkill(Command):
    """Spend the unit's morale on its skill."""

    unit: Tile
    target: Tile
    do: Literal["skill"] = "skill"


@record
class Deploy(Consequence):
    """A skill brings a new unit."""

    prefab: str
    player: int
    at: Tile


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
