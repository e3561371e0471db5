"""Rulesets: every number of a game. A feature is on because its section is there."""

from collections.abc import Mapping
from dataclasses import field
from typing import Annotated, ClassVar, Literal

from annotated_types import Len

from components.abilities import Abilities
from components.base import Amount, Definition, Extensible, Few, Positive, Reach, Ref, record
from components.combat import CombatRules
from components.content import Prefab
from components.doctrines import DoctrineRules
from components.economy import EconomyRules, IncomeRules, ShopRules
from components.flags import FlagRules
from components.ground import Terrain
from components.match import Phase
from components.morale import MoraleRules
from components.movement import SprintRules
from components.reserve import ReserveRules

RULES_VERSION = 2
"""Raise it when a system resolves an old command differently."""


@record
class Ruleset(Definition, Extensible):
    """A game's rules."""

    KINDS: ClassVar = ("ruleset",)

    id: str
    map: Annotated[str, Ref("map")]
    """The map that is played unless another is chosen."""
    hq: Annotated[str, Ref("hq")]
    """The prefab of each player's HQ."""
    phases: Annotated[tuple[Phase, ...], Len(1, 3)]
    """The phases of a turn, in order, or `["open"]` for one open turn."""
    victory: Annotated[tuple[Literal["destroy_hq", "destroy_army", "destroy_force"], ...], Len(1, 2)]
    """What puts a player out: the loss of the HQ, of the last unit, or of the last with no wave to come."""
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
    morale: MoraleRules | None = None
    """Without it nobody uses a skill."""
    synergies: bool = False
    """Whether traits give their bonuses."""
    doctrines: DoctrineRules | None = None
    """Without it nobody picks a doctrine."""
    round_limit: Positive | None = None
    """After this round the highest HQ HP wins, then the highest score."""
    abilities: Abilities | None = None
    """What every side has."""
    commanders: bool = False
    """Whether commanders bring their `abilities` and `roster`. If not, they are portraits."""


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
    script_from: int | None = None
    """Where a mission's script begins in the list of the ruleset's abilities."""
