"""Veterans: soldiers with a name and a record, and the kit and perks that units carry."""

from collections.abc import Callable
from typing import Annotated, ClassVar, Literal

from annotated_types import Interval, Len

from components.base import Amount, Definition, Percent, Positive, Ref, Stat, State, Tile, add_field, record
from components.events import Local, Private
from components.pieces import Classes
from components.rulesets import Ruleset
from components.steps import Consequence

NamePart = Annotated[str, Len(1, 11)]

experience_steps: Callable[[Ruleset], tuple[int, ...]] = add_field(
    Ruleset,
    "experience",
    Annotated[tuple[Positive, ...], Len(0, 9)],
    (),
    "Kills plus battles that a named soldier needs for level 2, 3 and so on. Without it, each kill promotes.",
)


@record
class Kit(Stat):
    """It is a piece of kit: the soldier who carries it has its `Abilities`, and can hand it on."""

    price: Amount = 0
    """What a depot asks for it."""
    rarity: Literal["common", "uncommon", "rare"] = "common"
    """How seldom it is offered."""
    needs: Annotated[tuple[Annotated[str, Ref("cloud")], ...], Len(0, 8)] = ()
    """A march's rewards leave it out, and its depots warn, unless the company can lay one of these clouds."""


@record
class Perk(Stat):
    """It is a perk: a soldier may choose it at a new level, and has its `Abilities` from then on."""

    level: Annotated[int, Interval(ge=2, le=10)] = 2
    """The first level at which it is offered."""


@record
class Fits(Stat):
    """Who may have this kit or perk. With no `traits` and no `units`, all who are not ruled out."""

    traits: Classes = ()
    """Units that have one of these traits."""
    units: Annotated[tuple[Annotated[str, Ref("unit")], ...], Len(0, 32)] = ()
    """These units too, and those that extend them."""
    without: Classes = ()
    """No unit that has one of these traits."""


@record
class Names(Definition):
    """What soldiers are called. A name is a given and a family name, from all such lists together."""

    KINDS: ClassVar = ("names",)

    id: str
    given: Annotated[tuple[NamePart, ...], Len(0, 500)] = ()
    """First names."""
    family: Annotated[tuple[NamePart, ...], Len(0, 500)] = ()
    """Last names."""


@record
class Soldier(State):
    """A unit with a name, and its record so far."""

    name: str
    number: int = 0
    """Who it is in its company. 0 belongs to none."""
    battles: int = 0
    """Those before this one."""
    kills: int = 0


@record
class Carries(State):
    """The ids of a unit's perks and kit. It has their `Abilities`, as it has those of its traits."""

    ids: tuple[str, ...]


@record
class Departure:
    """A named soldier, as it was when it left the match."""

    uid: int
    soldier: Soldier
    prefab: str
    fell: bool
    """If not, it was sold or taken off the board, and lives."""
    level: int = 1
    stars: int = 1
    wounds: Percent = 0


@record
class Departed(State):
    """A player's named soldiers who are no longer in the match."""

    soldiers: tuple[Departure, ...] = ()


@record
class CountKill(Consequence):
    """Add a kill to a named soldier's record."""

    unit: int


@record
class NoteLevel(Consequence):
    """Tell of a perk to come, if a company's soldier is now above this level."""

    unit: int
    level: int


@record
class NoteDeparture(Consequence):
    """Keep the record of a named soldier who leaves the match. `event` tells of a death on the board."""

    player: int
    departure: Departure
    event: "SoldierFell | None" = None


@record
class PerkEarned(Private):
    """A company's soldier has gained a level, and so may choose a perk after the battle."""

    uid: int
    prefab: str
    player: int
    at: Tile
    event: Literal["perk_earned"] = "perk_earned"


@record
class SoldierFell(Local):
    """The unit that has just been destroyed had a name."""

    uid: int
    prefab: str
    player: int
    at: Tile
    name: str
    number: int = 0
    battles: int = 0
    kills: int = 0
    event: Literal["soldier_fell"] = "soldier_fell"
