"""Rulesets: every number of a game. A feature is on because its section is there."""

from collections.abc import Mapping
from dataclasses import field
from typing import Annotated, ClassVar, Literal

from annotated_types import Interval, Len

from components.base import Amount, Definition, Few, Percent, Positive, Reach, Ref, record
from components.content import Prefab
from components.ground import Terrain
from components.match import Phase
from components.sections import (
    CombatRules,
    DoctrineRules,
    FlagRules,
    MergeRules,
    MoraleRules,
    ReserveRules,
    TierOdds,
)

RULES_VERSION = 2
"""Raise it when a save can hold something new, or a system resolves an old command differently."""


@record
class EconomyRules:
    """What a player starts with, and may hold."""

    starting_gold: Amount | Annotated[tuple[Amount, ...], Len(1, 4)]
    """One amount for all, or one for each seat."""
    max_gold: Amount
    """Gold past this is lost."""
    max_units: Amount
    """The largest army."""


@record
class ShopRules:
    """What can be bought in the Buy phase."""

    offers: Annotated[int, Interval(ge=1, le=6)]
    """Offers in each turn."""
    reroll_cost: Amount
    """The price of new offers."""
    extra_offers: Annotated[int, Interval(ge=0, le=4)]
    """How many more offers can be paid for."""
    extra_offer_cost: Amount
    """The price of each."""
    lock: bool = False
    """Whether the offers can be kept for the next turn."""
    tiers: tuple[TierOdds, ...] = ()
    """In rising order of `from_value`. Without them, units are drawn by weight alone."""


@record
class SprintRules:
    """Moving further than a unit's range."""

    tiles: Reach
    """How much further."""
    ap_factor: Few
    """How many times a move's action points it costs."""


@record
class IncomeRules:
    """Gold at the start of a turn: the sum of the base, flags, interest and trenches."""

    from_round: Positive
    """The first round that pays."""
    base: Amount
    """Gold for a player with nobody in a trench."""
    depth_per_mille: Amount = 0
    """What each column of a trench's depth adds, in thousandths of `base` plus the player's gold."""
    per_flag: Amount = 0
    """Gold for each flag held."""
    interest: Percent = 0
    """A share of the player's gold, in percent."""
    max_interest: Amount | None = None
    """The most interest."""
    per_distance: Amount = 0
    """Gold for each tile between a unit in a trench and its HQ."""
    max_per_trench: Amount | None = None
    """The most of that for one unit."""
    max_from_trenches: Amount | None = None
    """The most of that in all."""


@record
class Ruleset(Definition):
    """A game's rules."""

    KINDS: ClassVar = ("ruleset",)

    id: str
    map: Annotated[str, Ref("map")]
    """The map that is played unless another is chosen."""
    hq: Annotated[str, Ref("hq")]
    """The prefab of each player's HQ."""
    phases: Annotated[tuple[Phase, ...], Len(1, 3)]
    """The phases of a turn, in order."""
    victory: Annotated[tuple[Literal["destroy_hq", "destroy_army"], ...], Len(1, 2)]
    """What puts a player out: the loss of the HQ, or of the last unit."""
    economy: EconomyRules
    """What a player starts with, and may hold."""
    name: str = ""
    """What players see."""
    description: str = ""
    """A line for match set-up."""
    trench: Annotated[str, Ref("trench")] | None = None
    """The prefab that digging makes. Without it nobody digs."""
    remains: Annotated[str, Ref("remains")] | None = None
    """The prefab that a killed unit leaves."""
    roster: tuple[Annotated[str, Ref("unit")], ...] | None = None
    """The units in the shop. Without it, each unit's `Recruit.rulesets` decides."""
    shop: ShopRules | None = None
    """Without it nothing is for sale."""
    sprint: SprintRules | None = None
    """Without it nobody sprints."""
    income: IncomeRules | None = None
    """Without it no turn pays."""
    promotions: Annotated[tuple[Few, ...], Len(0, 9)] = ()
    """The growth of HP and damage at level 2, level 3 and so on, in percent."""
    kill_scores: tuple[Amount, ...] = ()
    """The score for a turn with one kill, two kills and so on. The last also serves for more."""
    terrain: bool = False
    """Whether units walk paths, and terrain slows, covers and hides. If not, nothing blocks the way."""
    sight: Reach | None = None
    """How far units, HQs and flags with no `Sight` see. Without it, they see the whole board."""
    combat: CombatRules = CombatRules()
    """Without it every weapon fires alike, at anything in range."""
    flags: FlagRules | None = None
    """Without it a map's flags are left out."""
    reserve: ReserveRules | None = None
    """Without it the field has room for all, and nothing is sold or rearranged."""
    merge: MergeRules | None = None
    """Without it nobody merges."""
    morale: MoraleRules | None = None
    """Without it nobody uses a skill."""
    synergies: bool = False
    """Whether traits give their bonuses."""
    doctrines: DoctrineRules | None = None
    """Without it nobody picks a doctrine."""
    round_limit: Positive | None = None
    """After this round the highest HQ HP wins, then the highest score."""


@record
class Rules:
    """The content that one match plays by. It has no looks, and a save carries it whole."""

    ruleset: Ruleset
    prefabs: Mapping[str, Prefab]
    rosters: tuple[tuple[str, ...], ...]
    """For each player, the units that the shop draws from."""
    doctrines: tuple[str, ...] = ()
    """The doctrines that can be offered."""
    terrain: Mapping[str, Terrain] = field(default_factory=dict)
    """What each terrain does. One that is not here is plain ground."""
    version: int = RULES_VERSION
    """The version of the rule systems that the match began with. A later correction leaves it alone."""
