"""What lasts for some turns: conditions on units, clouds on tiles, and healing."""

from typing import Literal

from components.base import State, Tile, record
from components.bonuses import Modifier
from components.effects import Effect
from components.events import Local
from components.steps import Consequence


@record
class Condition:
    """What a skill or an ability has left on a unit."""

    skill: str
    player: int
    """Who caused it."""
    turns: int
    """It is gone when the unit's owner has ended this many more turns."""
    modifiers: tuple[Modifier, ...] = ()
    damage: int = 0
    effect: Effect | None = None
    """The effect that lasts, unless that is `condition`."""


@record
class Conditions(State):
    """A unit's passing conditions, at most one for each effect's name from each skill or ability."""

    active: tuple[Condition, ...]


@record
class ApplyCondition(Consequence):
    """Put a condition on a unit."""

    target: int
    condition: Condition


@record
class Heal(Consequence):
    """Give a unit HP, up to its maximum."""

    target: int
    amount: int


@record
class FormCloud(Consequence):
    """Put a cloud on a tile."""

    prefab: str
    player: int
    at: Tile
    turns: int


@record
class Recover(Consequence):
    """The start of a turn: the player's clouds thin, and its units bleed and heal."""

    player: int


@record
class WearOff(Consequence):
    """The end of a turn: clouds hurt the player's units, and their conditions run down."""

    player: int


@record
class Affected(Local):
    """A skill has left a condition on a unit."""

    uid: int
    prefab: str
    player: int
    at: Tile
    skill: str
    event: Literal["affected"] = "affected"


@record
class Healed(Local):
    """A unit has regained HP."""

    uid: int
    prefab: str
    player: int
    at: Tile
    amount: int
    hp: int
    event: Literal["healed"] = "healed"


@record
class CloudFormed(Local):
    """A cloud has appeared."""

    uid: int
    prefab: str
    player: int
    at: Tile
    event: Literal["cloud_formed"] = "cloud_formed"
