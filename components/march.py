"""Marches: runs of battles, depots and events, by a company that goes on from each to the next."""

from dataclasses import field
from typing import Annotated, ClassVar, Literal

from annotated_types import Interval, Len

from components.base import Amount, Definition, Few, Percent, Positive, Ref, Scale, record
from components.march_events import DoctrineId, KitId, Level, MarchEffects, Rarity, StarCount, UnitId

PlaceKind = Literal["battle", "hard", "depot", "event", "final"]
RewardKind = Literal["recruit", "kit", "doctrine"]
OfferCount = Annotated[int, Interval(ge=0, le=5)]
Headcount = Annotated[int, Interval(ge=1, le=12)]


@record
class Founder:
    """A soldier who is there from the start."""

    unit: UnitId
    """What it is."""
    level: Level = 1
    """Its level."""
    stars: StarCount = 1
    """Its stars."""
    kit: Annotated[tuple[KitId, ...], Len(0, 2)] = ()
    """What it carries."""


@record
class StartingCompany:
    """What a commander sets out with."""

    soldiers: Annotated[tuple[UnitId | Founder, ...], Len(1, 12)]
    """Its soldiers."""
    gold: Amount = 0
    """Its gold."""
    doctrines: tuple[DoctrineId, ...] = ()
    """Its doctrines."""


@record
class Stage:
    """One step of the way. The company goes to one of its places."""

    places: Annotated[tuple[PlaceKind, ...], Len(1, 5)]
    """What lies here. The seed decides the order."""
    strength: Amount = 0
    """What the enemy's units are worth, in gold."""
    gold: Amount = 0
    """What a win pays."""
    tier: Annotated[int, Interval(ge=1, le=9)] = 5
    """The highest `Recruit.tier` on offer."""
    level: Level = 1
    """The level of recruits."""
    rarities: dict[Rarity, Few] = field(default_factory=dict)
    """How likely each rarity of kit is. Without it, all are alike."""


@record
class Spoils:
    """What a kind of battle asks and gives."""

    rewards: Annotated[tuple[dict[RewardKind, Few], ...], Len(0, 3)] = ()
    """Its rewards, each with how likely its kinds are."""
    strength: Scale = 100
    """The enemy's strength, in percent of the stage's."""
    gold: Scale = 100
    """The pay, in percent of the stage's."""
    better: bool = False
    """Whether its recruits are a tier and a level higher, and its kit is not of the lowest rarity."""
    score: Amount = 100
    """The score for a win."""


@record
class MarchRank:
    """A difficulty. It has the effects of all ranks before it, too."""

    name: str
    """What players see: a text's key, or the words themselves."""
    strength: Scale = 100
    """The enemy's strength, in percent."""
    enemy: str = "normal"
    """The computer player that leads the enemy."""
    effects: MarchEffects = ()
    """The rule that it adds. This happens as the march begins."""
    score: Scale = 100
    """The score, in percent."""


@record
class CompanyRules:
    """The numbers of a company. A run keeps those that it began with."""

    lives: Annotated[int, Interval(ge=1, le=9)] = 2
    """A lost battle costs one, and the march ends with the last."""
    field: Annotated[int, Interval(ge=1, le=8)] = 6
    """How many fight in a battle. A commander's or doctrine's `slots` add to it, up to 8."""
    most: Headcount = 9
    """How many it can hold."""
    least: Headcount = 4
    """The fallen are replaced up to this number."""
    top_level: Level = 5
    """The highest level that a recruit has, or an event gives. The battles' rules should reach it too."""
    choices: Annotated[int, Interval(ge=1, le=5)] = 3
    """How many things a reward offers."""
    decline_gold: Amount = 30
    """The gold for declining a reward."""
    recruit_gold: Percent = 50
    """A reward's recruit brings this share of what it costs less than the dearest beside it."""
    rest: Percent = 15
    """The healing after a win, for those who fought, in percent of full HP."""
    reserve_rest: Percent = 50
    """The healing after a win, for those who did not."""
    spare_round_rest: Percent = 10
    """More healing for each round that a win leaves unused."""
    spare_round_gold: Amount = 10
    """More gold for each."""
    spare_round_score: Amount = 10
    """More score for each."""
    most_wounds: Annotated[int, Interval(ge=0, le=99)] = 70
    """Nobody goes into a battle with more of their HP missing, in percent."""
    pursuit: Scale = 10
    """How much stronger each retreat makes the enemy in the final battle, in percent."""
    heal_price: Amount = 5
    """What a depot asks for healing a tenth of a soldier's HP."""
    sale: Percent = 50
    """What a depot pays for kit, in percent of its price."""
    life_score: Amount = 150
    """The score for each life that a finished march has left."""
    fallen_score: Amount = 15
    """The score that each of the fallen costs."""


@record
class MarchRules(Definition):
    """A run over a branching map. Kit, recruits, doctrines, events and encounters join it by themselves."""

    KINDS: ClassVar = ("march",)

    id: str
    ruleset: Annotated[str, Ref("ruleset")]
    """The ruleset whose units, prices, stars and doctrines it has."""
    companies: Annotated[dict[Annotated[str, Ref("commander")], StartingCompany], Len(1, 100)]
    """The commanders who can lead it, and what each starts with."""
    stages: Annotated[tuple[Stage, ...], Len(1, 20)]
    """The way. The last stage holds the final battles, and nothing else."""
    ranks: Annotated[tuple[MarchRank, ...], Len(1, 10)]
    """A win opens the next."""
    name: str = ""
    """What players see."""
    description: str = ""
    """A line for its first screen."""
    company: CompanyRules = CompanyRules()
    """The company's numbers."""
    battle: Spoils = Spoils()
    """An ordinary battle."""
    hard: Spoils = Spoils()
    """A hard one."""
    final: Spoils = Spoils()
    """The last one."""
    depot: dict[RewardKind, OfferCount] = field(default_factory=dict)
    """How many things of each kind a depot sells."""
    doctrine_price: Amount = 150
    """What a depot asks for a doctrine."""
    replacements: Annotated[tuple[UnitId, ...], Len(0, 12)] = ()
    """Who replaces the fallen after a win; after a retreat, their own kinds do. Without any, nobody does."""
    daily_ranks: Positive = 1
    """The march of the day is at one of the first so many ranks."""
    recruits: tuple[UnitId, ...] | None = None
    """The units on offer. Without it, those of the ruleset's shop."""
    kit: tuple[KitId, ...] | None = None
    """The kit on offer. Without it, all."""
    doctrines: tuple[DoctrineId, ...] | None = None
    """The doctrines on offer. Without it, those of the ruleset that do something without a shop."""
    events: tuple[Annotated[str, Ref("march_event")], ...] | None = None
    """Its events. Without it, each event's `marches` decides."""
    encounters: tuple[Annotated[str, Ref("encounter")], ...] | None = None
    """Its battles. Without it, each encounter's `marches` decides."""
    without_units: tuple[UnitId, ...] = ()
    """Units that are never on offer."""
    without_doctrines: tuple[DoctrineId, ...] = ()
    """Doctrines that are never on offer."""
