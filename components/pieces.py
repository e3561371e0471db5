"""Components of the things that stand on the board: units, HQs, trenches and remains."""

from dataclasses import field
from typing import Annotated, Literal

from annotated_types import Interval, Len

from components.base import (
    IN_PLAY,
    Amount,
    Few,
    Percent,
    Positive,
    Reach,
    Ref,
    Scale,
    Stat,
    State,
    Tile,
    record,
)

FULL = -1
"""The default of a field that starts at its maximum."""
Classes = Annotated[tuple[Annotated[str, Ref("trait")], ...], Len(0, 8)]
StepCost = Annotated[int, Interval(ge=1, le=100)]


@record
class Identity(State):
    """Names an entity in every world and snapshot, where esper's own numbers differ."""

    uid: int
    prefab: str = ""


@record
class Position(State):
    """The top left corner: a tile on the board, or a point of the interface."""

    x: int
    y: int

    @property
    def tile(self) -> Tile:
        return self.x, self.y


@record
class Owner(State):
    """The player whom it belongs to."""

    player: int


@record
class Size(Stat):
    """How many tiles an HQ or a unit covers. A big unit fits in no trench."""

    width: Annotated[int, Interval(ge=1, le=8)] = 1
    """Tiles across."""
    height: Annotated[int, Interval(ge=1, le=8)] = 1
    """Tiles down."""


@record
class Health(Stat):
    """It can be hit, and is destroyed at 0 HP."""

    max: Positive
    """HP when new."""
    current: int = field(default=FULL, metadata=IN_PLAY)

    def __post_init__(self) -> None:
        if self.current == FULL:
            object.__setattr__(self, "current", self.max)


@record
class ActionPoints(Stat):
    """It can act, once in each phase, while it has the points."""

    max: Few
    """Points at the start of each of its owner's turns."""
    left: int = field(default=FULL, metadata=IN_PLAY)
    acted_in: str | None = field(default=None, metadata=IN_PLAY)

    def __post_init__(self) -> None:
        if self.left == FULL:
            object.__setattr__(self, "left", self.max)


@record
class Weapon(Stat):
    """It can attack."""

    damage: Amount
    """HP that a hit takes, before cover."""
    range: Reach
    """How far it reaches, in tiles."""
    ap: Few = 1
    """Action points for an attack."""
    kind: Literal["direct", "shells", "assault"] = "direct"
    """The part of the ruleset's `combat` that it fires by."""
    min_range: Reach = 0
    """The nearest that it can hit."""
    against_hq: Scale = 100
    """Its damage to an HQ, in percent."""
    reaches: Classes = ()
    """Traits that are `out_of_reach`, and that it can hit all the same."""
    only: Classes = ()
    """If it names any, it can hit only what has one of these traits, and it `reaches` them."""


@record
class Armour(Stat):
    """It takes less from every hit."""

    amount: Amount
    """What is taken off, after cover."""


@record
class Sight(Stat):
    """It sees further, or less far, than the ruleset's `sight`."""

    range: Reach
    """How far, in tiles."""


@record
class Vehicle(Stat):
    """It crushes what can be crushed, and gets no cover, overwatch or trench income."""


@record
class Stars(State):
    """How often it has been merged, plus one. A unit without this has one star."""

    count: int


@record
class Unsettled(State):
    """It has moved in this turn, and its weapon cannot fire after that."""


@record
class Mobility(Stat):
    """It can move."""

    range: Reach
    """Tiles in one move, without sprinting."""
    ap: Few = 1
    """Action points for a move."""
    type: Annotated[str, Ref("movement")] | None = None
    """How it gets over the ground. Without it, on foot."""


@record
class MovementType(Stat):
    """A way of getting over the ground. A ruleset with `terrain` off heeds only where a move may end."""

    costs: Annotated[dict[Annotated[str, Ref("terrain")], StepCost | Literal["closed"]], Len(0, 64)] = field(
        default_factory=dict, hash=False
    )
    """By terrain, the movement for a step onto it, or `closed`. A number opens impassable ground."""
    default: StepCost | Literal["usual", "closed"] = "usual"
    """The same for all other passable ground. Its own spawn zone is never closed."""
    flies: bool = False
    """Whether it crosses any ground or unit, and stops on any but `closed` ground. It gets no cover."""
    passes_enemies: bool = False
    """Whether it goes through enemy units, as through friends."""


@record
class Spade(Stat):
    """It can dig a trench."""

    ap: Few = 1
    """Action points for digging."""


@record
class Rank(Stat):
    """It gains a level for each kill, as far as the ruleset's `promotions` go."""

    level: int = field(default=1, metadata=IN_PLAY)


@record
class Recruit(Stat):
    """A shop can offer it."""

    cost: Amount
    """Its price in gold."""
    weight: Amount = 10
    """How often it is offered, against the weights of the other units. 0 is never."""
    rulesets: tuple[Annotated[str, Ref("ruleset")], ...] = ("classic",)
    """The rulesets whose shops offer it, with those that extend them."""
    tier: Annotated[int, Interval(ge=1, le=5)] = 1
    """Its shop tier. Classic's shop has no tiers."""


@record
class Headquarters(Stat):
    """It is a player's HQ."""


@record
class Trench(Stat):
    """It shelters the unit on its tile, and makes that unit earn income."""

    cover: Percent
    """The share of damage that it stops, in percent."""
    move_cost: Annotated[int, Interval(ge=1, le=100)] = 1
    """Movement that it takes to step into it, in place of the terrain's."""
    collapses_at: Positive | None = None
    """The shell hit that destroys it. Without it, none does."""
    rubble: Annotated[str, Ref("terrain")] | None = None
    """The terrain that is left then."""
    hits: int = field(default=0, metadata=IN_PLAY)


@record
class Loot(Stat):
    """A unit that ends a move on it collects it."""

    gold: Amount
    """The gold that it gives."""
