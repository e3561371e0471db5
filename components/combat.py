"""Attacks, damage, death and promotion."""

from typing import Literal

from components.base import Amount, Extensible, Percent, Reach, Scale, Tile, record
from components.commands import Command
from components.entity import Entity
from components.events import Event, Local
from components.steps import Consequence, Signal

Cause = str
"""What dealt some damage: `weapon`, or a word of the feature that did, such as `skill`."""


@record
class WeaponRules(Extensible):
    """How one kind of weapon fires."""

    cover: Percent = 100
    """How much of the cover it meets, in percent."""
    needs_line: bool = False
    """Whether it needs a clear line."""
    needs_spotter: bool = False
    """Whether some friend must see the target, fog or no fog."""
    fires_after_moving: bool = True
    """Whether it can fire in a turn in which the unit moved."""
    pounds: bool = False
    """Whether a hit counts as a shell hit on the target's trench."""
    against_hq: Scale = 100
    """Its damage to an HQ, in percent."""


@record
class CombatRules:
    """The three kinds of weapon, and the limits of protection."""

    direct: WeaponRules = WeaponRules()
    """Rifles and guns."""
    shells: WeaponRules = WeaponRules()
    """What is lobbed."""
    assault: WeaponRules = WeaponRules()
    """What is used at arm's length."""
    min_damage: Amount = 0
    """The least that a hit deals."""
    whole_hq: bool = False
    """Whether an attack can name any tile of an HQ, as long as it could hit one of them."""
    max_cover: Percent = 100
    """The most cover that bonuses can add up to."""
    hq_reach: Reach | None = None
    """An HQ can be hit only from this near, by weapons, skills and abilities alike."""


@record
class Attack(Command):
    """Fire the unit's weapon at a tile."""

    unit: Tile
    target: Tile
    do: Literal["attack"] = "attack"


@record
class Damage(Consequence):
    """All harm, after cover. `cause` is `weapon`, or a word of the feature that deals it."""

    target: int
    amount: int
    source: int | None = None
    by: int | None = None
    """The player to credit, where no unit is the source."""
    cause: Cause = "weapon"


@record
class Destroy(Consequence):
    """Remove a unit, or leave an HQ in ruins."""

    target: int
    source: int | None = None
    by: int | None = None


@record
class Promote(Consequence):
    """Raise a unit by a level, if it can still rise."""

    unit: int


@record
class Fired(Signal):
    """A unit has used its weapon, and the damage is done."""

    unit: int


@record
class Wound(Signal):
    """Something has lost HP. If they were its last, it is destroyed next."""

    target: int
    amount: int
    cause: Cause
    by: int | None
    source: int | None = None


@record
class Death(Signal):
    """A unit or HQ has been destroyed."""

    victim: Entity
    killer: int | None
    """The enemy player who killed the unit."""
    source: int | None
    """The unit that did it."""


@record
class Attacked(Event):
    """A unit has fired."""

    uid: int
    prefab: str
    player: int
    at: Tile
    target: Tile
    overwatch: bool = False
    """Whether it fired in another player's turn."""
    event: Literal["attacked"] = "attacked"


@record
class Damaged(Local):
    """A unit or an HQ has lost HP."""

    uid: int
    prefab: str
    player: int
    at: Tile
    amount: int
    """The HP that it lost: never more than it had."""
    hp: int
    cause: Cause = "weapon"
    event: Literal["damaged"] = "damaged"


@record
class Destroyed(Local):
    """A unit or an HQ has no HP left."""

    uid: int
    prefab: str
    player: int
    at: Tile
    event: Literal["destroyed"] = "destroyed"


@record
class Promoted(Local):
    """A unit has gained a level."""

    uid: int
    prefab: str
    player: int
    at: Tile
    level: int
    event: Literal["promoted"] = "promoted"
