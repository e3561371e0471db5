"""Encounters: the patterns from which a seed makes the battles of a run."""

from dataclasses import field
from typing import Annotated, Any, ClassVar, Literal

from annotated_types import Interval, Len

from components.abilities import Ability
from components.base import Amount, Definition, Few, Percent, Positive, Ref, Scale, Tile, record
from components.effects import AbilityId
from components.goals import Goal
from components.maps import Ground, Mark, Placement
from components.missions import CommanderId
from components.scenery import MapLook

Aim = Literal["hold", "raid", "escort", "break_out"]
UnitId = Annotated[str, Ref("unit")]
Pool = Annotated[dict[UnitId, Positive], Len(1, 20)]
AbilityList = Annotated[tuple[Ability | AbilityId, ...], Len(0, 12)]
Prices = Annotated[tuple[Annotated[int, Interval(ge=101, le=1000)], ...], Len(0, 4)]


@record
class Elite:
    """A named enemy, who leads a force in the hard version of a battle."""

    name: Annotated[str, Len(1, 30)]
    """What players see."""
    prefab: UnitId
    """What it is."""
    carries: Annotated[tuple[Annotated[str, Ref("kit")], ...], Len(0, 2)] = ()
    """Its kit."""
    level: Positive = 3
    """Its level."""


@record
class Force(Definition):
    """A kind of enemy: who leads it, and what it fields."""

    KINDS: ClassVar = ("force",)

    id: str
    units: Pool
    """The units that it draws from, with weights. Each needs a price."""
    commanders: Annotated[tuple[CommanderId, ...], Len(1, 8)]
    """It is led by the first of these who does not lead the player."""
    name: str = ""
    """What players see."""
    description: str = ""
    """A line on how it fights."""
    core: UnitId | None = None
    """Its first squad always has one of these, however weak it is. It needs a price."""
    elites: Annotated[tuple[Elite, ...], Len(0, 8)] = ()
    """One of these joins it in a hard battle."""
    strength: Scale = 100
    """The percentage of a battle's strength that it gets."""


@record
class Squad:
    """A part of the enemy's force."""

    at: Tile
    """It gathers round this tile, in trenches if there are any."""
    share: Scale
    """The percentage of the battle's strength that buys it. What it leaves goes to the next squad."""
    round: Positive = 1
    """After round 1, it arrives in the enemy's turn of this round, and is announced."""
    most: Annotated[int, Interval(ge=1, le=8)] = 3
    """How many units it may have. Strength beyond that buys dearer units, stars and levels."""
    units: Pool | None = None
    """What it draws from, in place of the force's units."""


@record
class Allowance:
    """What a commander gets in place of a strength that needs a shop or fog."""

    units: Annotated[tuple[UnitId, ...], Len(0, 4)] = ()
    """Units that join each battle, and leave after it."""
    abilities: AbilityList = ()
    """Abilities of the side."""


@record
class EncounterRules(Definition):
    """What encounters have in common."""

    KINDS: ClassVar = ("encounter_rules",)

    id: str
    ruleset: Annotated[str, Ref("ruleset")]
    """The ruleset that they are played by."""
    legend: dict[Mark, Ground]
    """What each character in their rows stands for, as in a map."""
    rules: dict[str, Any] = field(default_factory=dict)
    """What they change in the ruleset, as a mission does."""
    abilities: AbilityList = ()
    """What the player's side has."""
    enemy_abilities: AbilityList = ()
    """What the enemy's side has."""
    allowances: dict[CommanderId, Allowance] = field(default_factory=dict)
    """By commander, on either side."""
    star_prices: Prices = ()
    """The strength that an enemy with two stars, three and so on takes, in percent of its price."""
    level_prices: Prices = ()
    """The same for level 2, level 3 and so on."""
    ward_stars: Annotated[tuple[Positive, ...], Len(0, 4)] = ()
    """From each of these strengths on, the player's `units` have one more star, so that they last as long."""


@record
class Encounter(Definition):
    """A place and an aim. A seed chooses the landscape and the enemy, and makes a mission of it."""

    KINDS: ClassVar = ("encounter",)

    id: str
    aim: Aim
    """What kind of battle the route announces."""
    rows: Annotated[tuple[Annotated[str, Len(1, 32)], ...], Len(1, 32)]
    """The tiles, as in a map. Each side's HQ stands on the first tile of its zone."""
    start: Tile
    """The company gathers round this tile."""
    rounds: Annotated[int, Interval(ge=1, le=30)]
    """It is lost unless it is won by the end of this round."""
    goals: Annotated[tuple[Goal, ...], Len(1, 4)]
    """What wins it, as in a mission. One that asks for more units in an area than are left takes all."""
    squads: Annotated[tuple[Squad, ...], Len(1, 8)]
    """The enemy. An elite stands with the first."""
    forces: Annotated[tuple[Annotated[str, Ref("force")], ...], Len(1, 16)]
    """The seed chooses one."""
    looks: Annotated[tuple[MapLook, ...], Len(1, 16)]
    """The seed chooses one."""
    name: str = ""
    """What players see."""
    description: str = ""
    """The orders, in a sentence or two."""
    final: bool = False
    """Whether it ends a run."""
    weight: Few = 10
    """How likely it is to lie on a route. With 0, never."""
    progress: tuple[Percent, Percent] = (0, 100)
    """The part of the way where it may lie."""
    marches: tuple[Annotated[str, Ref("march")], ...] | None = None
    """The runs that it is for. Without it, all that do not list their own."""
    rules: Annotated[str, Ref("encounter_rules")] = "march_battles"
    """What it shares with other encounters."""
    duties: Annotated[tuple[Goal, ...], Len(0, 3)] = ()
    """What must stay true."""
    side_goal: Goal | None = None
    """It is the mission's medal."""
    bounty: Amount = 0
    """The gold that the side goal pays."""
    units: Annotated[tuple[Placement, ...], Len(0, 8)] = ()
    """Those who are always there, such as a wagon to escort. The player is 0."""
    flags: Annotated[tuple[Literal[0, 1] | None, ...], Len(0, 9)] = ()
    """The owner of each flag at the start, from the left."""
    script: AbilityList = ()
    """As in a mission. Without a script, half of the seeds turn the board upside down."""
    taunt: str = ""
    """What the enemy's commander says before the battle: a text's key, or the words themselves."""


@record
class BattleTerms:
    """What a run brings to an encounter."""

    strength: int
    """The enemy's, in gold."""
    player: str = "normal"
    """The enemy's computer player."""
    commander: str | None = None
    doctrines: tuple[str, ...] = ()
    abilities: tuple[str, ...] = ()
    """The ids of further shared abilities of the player's side."""
    enemy_abilities: tuple[str, ...] = ()
    hard: bool = False
    """Whether one of the force's elites joins it, on top of its strength."""
