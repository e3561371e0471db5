"""Rulesets and maps: every number of a game. A feature is on because its section is there."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal

from annotated_types import Interval, Len

from components.base import Amount, Definition, Few, Positive, Reach, Ref, Tile, record
from components.content import Prefab
from components.match import Phase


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


@record
class SprintRules:
    """Moving further than a unit's range."""

    tiles: Reach
    """How much further."""
    ap_factor: Few
    """How many times a move's action points it costs."""


@record
class IncomeRules:
    """Gold at the start of a turn: `base + depth × (base + gold) × depth_per_mille / 1000`."""

    from_round: Positive
    """The first round that pays."""
    base: Amount
    """Gold for a player with nobody in a trench."""
    depth_per_mille: Amount
    """What each column of depth adds, in thousandths."""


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


@record
class Ground:
    """What a character in a map's rows stands for."""

    terrain: Annotated[dict[Annotated[str, Ref("terrain")], Positive], Len(1)]
    """Terrain ids with weights. The match's seed draws one for each tile."""
    zone: Annotated[int, Interval(ge=0, le=3)] | None = None
    """The player whose spawn zone this is."""


@record
class Side:
    """Where one player starts."""

    hq: Tile
    """The top left tile of the HQ."""
    spawn: Annotated[tuple[Tile, ...], Len(1)]
    """The tiles of the spawn zone on which bought units appear, in order."""
    home_column: Reach
    """The column from which the depth of a trench is counted."""


@record
class Map(Definition):
    """A board."""

    KINDS: ClassVar = ("map",)

    id: str
    rows: Annotated[tuple[Annotated[str, Len(1, 128)], ...], Len(1, 128)]
    """The tiles, a character each, from the top. A space is a hole."""
    legend: dict[Annotated[str, Len(1, 1)], Ground]
    """What each character stands for."""
    sides: Annotated[tuple[Side, ...], Len(2, 2)]
    """One entry for each player."""
    name: str = ""
    """What players see."""


@record
class Rules:
    """The content that one match plays by. It has no looks, and a save carries it whole."""

    ruleset: Ruleset
    prefabs: Mapping[str, Prefab]
    rosters: tuple[tuple[str, ...], ...]
    """For each player, the units that the shop draws from."""
