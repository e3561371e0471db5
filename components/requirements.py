"""What an `if` can ask. Each question is known by its first key."""

from dataclasses import field
from typing import Annotated, Any, Literal

from annotated_types import Interval, Len

from components.base import Amount, Reach, Ref, Tile, open_schema, opens, record
from components.bonuses import TraitId
from components.ground import TerrainId

Party = Literal["self", "other", "subject", "target"]
CounterId = Annotated[str, Ref("counter")]
UnitId = Annotated[str, Ref("unit")]
Corners = tuple[Tile, Tile]


@opens
class Requirement:
    """A condition. A feature's `requirements` say when one of its kind holds."""

    __slots__ = ()

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> Any:
        return open_schema(cls, source, handler)


Requirements = Annotated[tuple[Requirement, ...], Len(0, 8)]


@opens
@record
class Measure(Requirement):
    """A number. As a condition with no bounds, it must be 1 or more."""

    at_least: Amount | None = field(default=None, kw_only=True)
    """The lower bound. In `times`, a smaller number counts as 0."""
    at_most: Amount | None = field(default=None, kw_only=True)
    """The upper bound. In `times`, a greater number counts as this."""
    every: Annotated[int, Interval(ge=1, le=1000)] = field(default=1, kw_only=True)
    """It must be a multiple of this. In `times`, it is divided by this."""


@record
class InRange(Requirement):
    """Whether its weapon could hit the other party from where it stands."""

    in_range: bool
    """The answer that is wanted."""


@record
class OwnTurn(Requirement):
    """Whether it is its owner's turn."""

    own_turn: bool
    """The answer that is wanted."""


@record
class HasTrait(Requirement):
    """Whether a unit is of a class."""

    trait: TraitId
    """The trait that it must have."""
    of: Party = "self"
    """Who is asked about."""


@record
class IsUnit(Requirement):
    """Whether a unit is of one prefab."""

    unit: UnitId
    """The prefab."""
    of: Party = "self"
    """Who is asked about."""


@record
class IsRole(Requirement):
    """What somebody is."""

    is_: Literal["enemy", "friend", "unit", "hq", "vehicle"]
    """What it must be."""
    of: Party = "self"
    """Who is asked about."""


@record
class OnTerrain(Requirement):
    """Whether something is on one terrain."""

    terrain: TerrainId
    """The terrain."""
    of: Party = "self"
    """Who is asked about."""


@record
class StandsIn(Requirement):
    """Whether something shares its tile with something else."""

    stands_in: Literal["trench", "flag", "building", "cloud", "reserve"]
    """What must be there. `reserve` is a spawn zone."""
    of: Party = "self"
    """Who is asked about."""


@record
class Inside(Requirement):
    """Whether something is in a part of the map."""

    inside: Corners
    """Two opposite corners."""
    of: Party = "self"
    """Who is asked about."""


@record
class AffectedBy(Requirement):
    """Whether a unit has something that lasts for some turns."""

    affected_by: str
    """The id of the skill or the shared ability that left it, or of the prefab that has the ability."""
    of: Party = "self"
    """Who is asked about."""


@record
class CausedBy(Requirement):
    """What dealt the damage that set the ability off."""

    cause: Literal["weapon", "overwatch", "skill", "ability", "condition", "cloud", "barrage", "flags"]
    """The cause."""


@record
class Figure(Measure):
    """One of the game's own numbers."""

    number: Literal[
        "hp",
        "hp_percent",
        "lost_percent",
        "level",
        "stars",
        "ap",
        "morale",
        "cost",
        "range",
        "distance",
        "amount",
        "round",
        "gold",
        "flags",
        "hq_lost_percent",
    ]
    """`distance` is from `self` to `of`, or else to `other`. `amount` is the trigger's HP or tiles.

    `range` is its weapon's, without bonuses.
    """
    of: Party = "self"
    """Whose number, or whose side's."""


@record
class CounterValue(Measure):
    """Where a counter stands."""

    counter: CounterId
    """The counter."""
    of: Party = "self"
    """Whose counter, or whose side's."""


@record
class UnitCount(Measure):
    """How many units there are on the field, leaving out the one that they are counted around."""

    units: Literal["friend", "enemy", "all"]
    """Which count, as the ability's owner sees them."""
    within: Reach | None = None
    """Only those that are at most this far away."""
    area: Corners | None = None
    """Only those between these two corners. Here nobody is left out."""
    with_trait: TraitId | None = None
    """Only those that have this trait."""
    prefab: UnitId | None = None
    """Only those of this prefab."""
    of: Party = "self"
    """Whom they are counted around."""
