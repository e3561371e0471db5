"""Effects: what a skill or an ability does. A feature may define more."""

from dataclasses import field
from typing import Annotated, Any, Final, Literal

from annotated_types import Interval, Len

from components.base import Amount, Percent, Reach, Ref, Scale, opens, record, shared_schema
from components.bonuses import Modifier, TraitId
from components.ground import TerrainId
from components.requirements import Measure, Requirements, UnitId

Whom = Literal["enemy", "friend", "self", "all", "other", "subject", "other_friends", "all_others"]
NAMED: Final = "self", "other", "subject"
"""The words for `on` that mean one party, and not those in the area."""
Several = Annotated[int, Interval(ge=1, le=20)]
Change = Annotated[int, Interval(ge=-1_000_000, le=1_000_000)]
AbilityId = Annotated[str, Ref("ability")]
Action = Literal["move", "attack", "skill", "dig"]


@opens
@record
class Effect:
    """Something that is done. Its field `effect` has one value, which is its name in JSON."""

    if_: Requirements = field(default=(), kw_only=True)
    """Conditions that must all hold. `"of": "target"` asks about each unit that it would touch."""
    unless: Requirements = field(default=(), kw_only=True)
    """Conditions of which none may hold."""

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> Any:
        return shared_schema(cls, source, handler)


class UnitEffect(Effect):
    """An effect on each of the units that its fields `on` and `trait` name."""

    __slots__ = ()
    on: Whom = "enemy"
    trait: TraitId | None = None


@record
class Harm(UnitEffect):
    """Hits those in the area, HQs too."""

    effect: Literal["damage"]
    """Names the effect."""
    percent: Scale = 100
    """Each hit, in percent of the user's damage."""
    amount: Amount = 0
    """What is added to each hit, before cover."""
    hits: Several = 1
    """How many times it hits."""
    cover: Percent | None = None
    """How much of the cover it meets, in percent. Without it, as much as the user's weapon."""
    pounds: bool = False
    """Whether it counts as a shell hit on each trench in the area."""
    on: Whom = "enemy"
    """Whom it touches."""
    trait: TraitId | None = None
    """Only units with this trait."""
    share: Scale = 0
    """In place of `percent`: this percent of the HP that the triggering damage really took."""
    of_max: Percent = 0
    """In place of `percent`: this percent of the target's maximum HP."""
    pierces: bool = False
    """Whether cover, armour and bonuses against it count for nothing."""
    spares: bool = False
    """Whether it leaves the last HP."""
    times: Measure | None = None
    """A number that it is multiplied by."""


@record
class Mend(UnitEffect):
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
    share: Scale = 0
    """More HP, in percent of those that the triggering damage really took."""
    of_max: Percent = 0
    """More HP, in percent of the target's maximum."""
    times: Measure | None = None
    """A number that it is multiplied by."""


@record
class Afflict(UnitEffect):
    """Changes the stats of the units in the area, or hurts them, for some turns."""

    effect: Literal["condition"]
    """Names the effect."""
    turns: Several = 1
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
class Push(UnitEffect):
    """Drives the units in the area away from the user, as far as the way is free."""

    effect: Literal["push"]
    """Names the effect."""
    tiles: Several = 1
    """How far."""
    on: Whom = "enemy"
    """Whom it touches."""
    trait: TraitId | None = None
    """Only units with this trait."""
    direction: Literal["away", "closer", "outward", "forward", "north", "east", "south", "west"] = "away"
    """`outward` is from the area's centre, and `forward` from the user's HQ. A cloud can push itself."""
    crash: Amount = 0
    """HP that a unit loses if it is stopped short."""


@record
class Reshape(Effect):
    """Changes the terrain of the area's field tiles that have no trench."""

    effect: Literal["terrain"]
    """Names the effect."""
    terrain: TerrainId
    """The new terrain."""
    replaces: tuple[TerrainId, ...] | None = None
    """The terrains that it can replace. Without it, any."""


@record
class Release(Effect):
    """Puts a cloud on each field tile of the area."""

    effect: Literal["cloud"]
    """Names the effect."""
    cloud: Annotated[str, Ref("cloud")]
    """Its prefab."""
    turns: Several = 1
    """It lasts until the user's owner has begun this many more turns."""


@record
class Advance(Effect):
    """Walks the user to the target tile, or next to whoever stands there."""

    effect: Literal["move"]
    """Names the effect."""
    movement: Reach
    """The most that the path may cost. A tile beyond that is no target."""


@record
class Summon(Effect):
    """Puts a new unit on each free tile of the area, as far as field slots and the army's limit allow."""

    effect: Literal["spawn"]
    """Names the effect."""
    unit: Annotated[str, Ref("unit")]
    """Its prefab."""
    most: Several | None = None
    """How many at most, the nearest to the centre first."""
    needs_slot: bool = True
    """Whether each needs a free field slot."""


@record
class Reveal(Effect):
    """Lets the user's side see the area."""

    effect: Literal["reveal"]
    """Names the effect."""
    turns: Several = 1
    """It lasts until the user's owner has begun this many more turns."""


@record
class Boost(UnitEffect):
    """Changes numbers: for as long as an ability with no `when` holds, or else for some turns."""

    effect: Literal["bonus"]
    """Names the effect."""
    modifiers: Annotated[tuple[Modifier, ...], Len(1, 8)]
    """The changes."""
    turns: Several = 1
    """It lasts until the unit's owner has ended this many turns."""
    on: Whom = "self"
    """Whom it touches."""
    trait: TraitId | None = None
    """Only units with this trait."""
    times: Measure | None = None
    """A number that it is multiplied by."""


@record
class Forbid(UnitEffect):
    """Takes actions away: for as long as an ability with no `when` holds, or else for some turns."""

    effect: Literal["forbid"]
    """Names the effect."""
    actions: Annotated[tuple[Action, ...], Len(1, 4)]
    """What cannot be done. Without `attack` there is no overwatch, and nothing is `in_range`."""
    turns: Several = 1
    """It lasts until the unit's owner has ended this many turns."""
    on: Whom = "self"
    """Whom it touches."""
    trait: TraitId | None = None
    """Only units with this trait."""


@record
class Immunity(UnitEffect):
    """Keeps others' effects off: for as long as an ability with no `when` holds, or else for some turns."""

    effect: Literal["immunity"]
    """Names the effect."""
    to: Annotated[tuple[str, ...], Len(1, 8)]
    """Names of effects, or ids of the skills, shared abilities and prefabs that they come from."""
    turns: Several = 1
    """It lasts until the unit's owner has ended this many turns."""
    on: Whom = "self"
    """Whom it touches."""
    trait: TraitId | None = None
    """Only units with this trait."""


@record
class Endure(UnitEffect):
    """Keeps damage from taking the last HP: while an ability with no `when` holds, or else for some turns."""

    effect: Literal["endure"]
    """Names the effect."""
    turns: Several = 2
    """It lasts until the unit's owner has ended this many turns."""
    on: Whom = "self"
    """Whom it touches."""
    trait: TraitId | None = None
    """Only units with this trait."""


@record
class Lend(UnitEffect):
    """Gives a shared ability for some turns."""

    effect: Literal["grant"]
    """Names the effect."""
    ability: AbilityId
    """The ability."""
    turns: Several = 1
    """It lasts until the unit's owner has ended this many turns."""
    on: Whom = "friend"
    """Whom it touches."""
    trait: TraitId | None = None
    """Only units with this trait."""


@record
class Cleanse(UnitEffect):
    """Ends what lasts for some turns on the units in the area."""

    effect: Literal["cleanse"]
    """Names the effect."""
    from_: Literal["friend", "enemy", "all"] = "enemy"
    """Who must have caused it, as the user sees them."""
    on: Whom = "friend"
    """Whom it touches."""
    trait: TraitId | None = None
    """Only units with this trait."""


@record
class Transform(UnitEffect):
    """Makes units another kind. Each keeps its level, stars, counters, share of HP and what it has spent."""

    effect: Literal["transform"]
    """Names the effect."""
    unit: UnitId
    """The new prefab."""
    on: Whom = "self"
    """Whom it touches."""
    trait: TraitId | None = None
    """Only units with this trait."""


@record
class Convert(UnitEffect):
    """Brings units over to the user's side, up to the army's limit. They act from its next turn."""

    effect: Literal["convert"]
    """Names the effect."""
    on: Whom = "enemy"
    """Whom it touches."""
    trait: TraitId | None = None
    """Only units with this trait."""


@record
class Kill(UnitEffect):
    """Destroys units, whatever their HP. A cloud can destroy itself."""

    effect: Literal["destroy"]
    """Names the effect."""
    quietly: bool = False
    """Whether they only leave the board: no remains, no kill, no loss, and no `destroyed`."""
    on: Whom = "enemy"
    """Whom it touches."""
    trait: TraitId | None = None
    """Only units with this trait."""


@record
class Elevate(UnitEffect):
    """Raises units by a level, as a kill does."""

    effect: Literal["promote"]
    """Names the effect."""
    on: Whom = "self"
    """Whom it touches."""
    trait: TraitId | None = None
    """Only units with this trait."""


@record
class Refresh(UnitEffect):
    """Gives or takes action points and morale, and lets units act again."""

    effect: Literal["refresh"]
    """Names the effect."""
    ap: Annotated[int, Interval(ge=-100, le=100)] = 0
    """Action points, up to the unit's maximum."""
    morale: Change = 0
    """Morale, up to the ruleset's maximum."""
    again: Literal["move", "attack", "both"] | None = None
    """What it may do once more in this turn, if its phase is not over and it has the points."""
    on: Whom = "self"
    """Whom it touches."""
    trait: TraitId | None = None
    """Only units with this trait."""


@record
class Teleport(UnitEffect):
    """Puts units on other tiles, with no path. One that leaves the reserve needs a field slot."""

    effect: Literal["teleport"]
    """Names the effect."""
    to: Literal["centre", "user", "swap"] = "centre"
    """The nearest free tile within two of the area's centre or of the user, or a `swap` with the user."""
    on: Whom = "self"
    """Whom it touches."""
    trait: TraitId | None = None
    """Only units with this trait."""


@record
class Pay(Effect):
    """Gives gold to a side, or takes it."""

    effect: Literal["gold"]
    """Names the effect."""
    amount: Change
    """How much. A purse goes no lower than 0."""
    to: Literal["self", "other", "subject"] = "self"
    """Whose side."""
    times: Measure | None = None
    """A number that it is multiplied by."""


@record
class Entrench(Effect):
    """Digs a trench on each field tile of the area that can have one, or fills them in."""

    effect: Literal["trench"]
    """Names the effect."""
    fills: bool = False
    """Whether it removes trenches."""


@record
class Disperse(Effect):
    """Removes the clouds in the area."""

    effect: Literal["disperse"]
    """Names the effect."""
    cloud: Annotated[str, Ref("cloud")] | None = None
    """Only those of this prefab."""
