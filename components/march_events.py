"""Events on a march: a situation, the answers to it, and what each does to the company."""

from typing import Annotated, ClassVar, Literal

from annotated_types import Interval, Len

from components.base import Definition, Few, Percent, Picture, Ref, record
from components.bonuses import TraitId
from components.effects import AbilityId

UnitId = Annotated[str, Ref("unit")]
KitId = Annotated[str, Ref("kit")]
DoctrineId = Annotated[str, Ref("doctrine")]
MarchId = Annotated[str, Ref("march")]
Rarity = Literal["common", "uncommon", "rare"]
Level = Annotated[int, Interval(ge=1, le=10)]
StarCount = Annotated[int, Interval(ge=1, le=5)]
Shift = Annotated[int, Interval(ge=-90, le=300)]
"""A change in percent."""
Whom = Literal["chosen", "random", "all"]
"""The soldier whom the player picks, one whom the seed picks, or the whole company."""


@record
class PayCompany:
    """Gives gold, or takes it. An option's own costs must be paid in full; an outcome takes what there is."""

    amount: Annotated[int, Interval(ge=-10_000, le=10_000)]
    """How much. Below 0, it is a cost."""
    effect: Literal["gold"] = "gold"


@record
class ChangeLives:
    """Gives lives, or takes any but the last."""

    amount: Annotated[int, Interval(ge=-9, le=9)]
    """How many."""
    effect: Literal["lives"] = "lives"


@record
class HealSoldiers:
    """Heals wounds."""

    percent: Percent = 100
    """How much, in percent of full HP."""
    on: Whom = "all"
    """Whom."""
    effect: Literal["heal"] = "heal"


@record
class WoundSoldiers:
    """Wounds, and never kills."""

    percent: Percent
    """How much, in percent of full HP."""
    on: Whom = "chosen"
    """Whom."""
    effect: Literal["wound"] = "wound"


@record
class PromoteSoldiers:
    """Gives levels, with their perks, or stars."""

    levels: Annotated[int, Interval(ge=0, le=9)] = 1
    """How many levels."""
    stars: Annotated[int, Interval(ge=0, le=4)] = 0
    """How many stars."""
    on: Whom = "chosen"
    """Whom."""
    effect: Literal["promote"] = "promote"


@record
class RetrainSoldier:
    """Makes a soldier another kind of unit. Kit that no longer fits goes to the stash."""

    unit: UnitId
    """What the soldier becomes."""
    on: Literal["chosen", "random"] = "chosen"
    """Whom."""
    effect: Literal["retrain"] = "retrain"


@record
class LoseSoldier:
    """Takes a soldier from the company, but never the last. The kit goes to the stash."""

    dies: bool = False
    """Whether the soldier goes on the roll of honour."""
    on: Literal["chosen", "random"] = "chosen"
    """Whom."""
    effect: Literal["lose_soldier"] = "lose_soldier"


@record
class GainSoldier:
    """A soldier joins, if the company has room."""

    unit: UnitId | None = None
    """What it is. Without it, one of the march's recruits is drawn."""
    trait: TraitId | None = None
    """The draw is among those with this trait."""
    level: Level = 1
    """Its level."""
    stars: StarCount = 1
    """Its stars."""
    wounds: Annotated[int, Interval(ge=0, le=90)] = 0
    """The percent of HP that it lacks."""
    kit: Annotated[tuple[KitId, ...], Len(0, 2)] = ()
    """What it carries."""
    effect: Literal["recruit"] = "recruit"


@record
class GainKit:
    """Puts a piece of kit into the stash."""

    kit: KitId | None = None
    """Which. Without it, one is drawn."""
    rarity: Rarity | None = None
    """The draw is among those of this rarity."""
    effect: Literal["kit"] = "kit"


@record
class LoseKit:
    """Takes the cheapest piece of kit that the company has, from the stash if it can."""

    effect: Literal["lose_kit"] = "lose_kit"


@record
class GainDoctrine:
    """The company adopts a doctrine."""

    doctrine: DoctrineId | None = None
    """Which. Without it, one that it lacks is drawn."""
    effect: Literal["doctrine"] = "doctrine"


@record
class Circumstance:
    """Changes the battles and depots ahead. Several add up."""

    battles: Annotated[int, Interval(ge=1, le=30)] | None = None
    """For how many battles it lasts. Without it, to the end of the march."""
    own: Annotated[tuple[AbilityId, ...], Len(0, 4)] = ()
    """Shared abilities that the company's side has. Players read their names and descriptions."""
    enemy: Annotated[tuple[AbilityId, ...], Len(0, 4)] = ()
    """Those that the enemy's side has."""
    strength: Shift = 0
    """The change in the enemy's strength, in percent."""
    pay: Shift = 0
    """The change in the gold for a win, in percent."""
    prices: Shift = 0
    """The change in a depot's prices, in percent."""
    rest: Shift = 0
    """The change in the healing after a battle, in percent."""
    effect: Literal["ahead"] = "ahead"


MarchEffect = (
    PayCompany
    | ChangeLives
    | HealSoldiers
    | WoundSoldiers
    | PromoteSoldiers
    | RetrainSoldier
    | LoseSoldier
    | GainSoldier
    | GainKit
    | LoseKit
    | GainDoctrine
    | Circumstance
)
MarchEffects = Annotated[tuple[MarchEffect, ...], Len(0, 6)]


@record
class SoldierFilter:
    """What a soldier must be. All that is given must hold."""

    trait: TraitId | None = None
    """Of this class."""
    unit: UnitId | None = None
    """This kind of unit."""
    level: Level = 1
    """At least of this level."""
    kit: KitId | None = None
    """Carrying this piece of kit."""
    wounded: bool | None = None
    """Wounded, or unhurt."""


@record
class EventOutcome:
    """One way in which a gamble can end."""

    text: str
    """What happened: a text's key, or the words themselves."""
    effects: MarchEffects = ()
    """What it does."""
    weight: Annotated[int, Interval(ge=1, le=100)] = 1
    """How likely it is, against the others. Players see the odds."""


@record
class EventOption:
    """An answer to an event. The game puts its effects into words, so its text need not list them."""

    text: str
    """What the player does: a text's key, or the words themselves."""
    effects: MarchEffects = ()
    """What is certain."""
    outcomes: Annotated[tuple[EventOutcome, ...], Len(0, 4)] = ()
    """A gamble: one of these follows, drawn from the seed."""
    needs: SoldierFilter | None = None
    """The company must have such a soldier, and the `chosen` one must be such."""
    result: str = ""
    """What happened, if there are no `outcomes`. In both, `{soldier}` is the name of the one it befell."""


@record
class MarchEvent(Definition):
    """Something that happens on the way, and asks for a decision."""

    KINDS: ClassVar = ("march_event",)

    id: str
    options: Annotated[tuple[EventOption, ...], Len(2, 4)]
    """The answers. One at least must be open to any company."""
    name: str = ""
    """Its title, which the map shows."""
    description: str = ""
    """The situation."""
    picture: Picture | None = None
    """A picture beside the text."""
    weight: Few = 10
    """How likely it is to be on a map. With 0 it never is."""
    progress: tuple[Percent, Percent] = (0, 100)
    """Between which parts of the way it can lie, in percent."""
    marches: tuple[MarchId, ...] | None = None
    """The marches that have it. Without it, all do that do not list their `events`."""
