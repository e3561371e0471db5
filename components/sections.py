"""The sections of a ruleset that turn a skirmish into trench warfare. Each can be left out."""

from typing import Annotated

from annotated_types import Interval, Len

from components.base import Amount, Few, Percent, Positive, Ref, Scale, record


@record
class WeaponRules:
    """How one kind of weapon fires."""

    cover: Percent = 100
    """How much of the cover it meets, in percent."""
    needs_line: bool = False
    """Whether it needs a clear line."""
    needs_spotter: bool = False
    """Whether some friend must see the target, fog or no fog."""
    fires_after_moving: bool = True
    """Whether it can fire in a turn in which the unit moved."""
    pounds: bool = False
    """Whether a hit counts as a shell hit on the target's trench."""
    overwatch: Percent = 0
    """Its damage on overwatch, in percent. At 0 it keeps no watch."""
    against_hq: Scale = 100
    """Its damage to an HQ, in percent."""


@record
class CombatRules:
    """The three kinds of weapon, and the limits of protection."""

    direct: WeaponRules = WeaponRules()
    """Rifles and guns."""
    shells: WeaponRules = WeaponRules()
    """What is lobbed."""
    assault: WeaponRules = WeaponRules()
    """What is used at arm's length."""
    min_damage: Amount = 0
    """The least that a hit deals."""
    whole_hq: bool = False
    """Whether an attack can name any tile of an HQ, as long as it could hit one of them."""
    max_cover: Percent = 100
    """The most cover that bonuses can add up to."""


@record
class FlagRules:
    """Ground that is worth holding."""

    prefab: Annotated[str, Ref("flag")]
    """The prefab of each flag."""
    damage: Amount
    """HP that an enemy HQ loses at the start of your turn, for each flag you hold more than its owner."""
    floor: Amount = 0
    """The HP below which flags cannot take an HQ."""


@record
class ReserveRules:
    """The spawn zone as a reserve: its units cannot fire, and need a field slot to leave."""

    slots: Few
    """Field slots at the start."""
    max_slots: Few
    """The most that `expand` can bring them to."""
    expand_cost: Amount
    """The price of the first new slot."""
    expand_step: Amount
    """How much more each further one costs."""
    sale_percent: Percent
    """What a unit in the reserve sells for, in percent of its cost."""
    field_sale_percent: Percent
    """The same for a unit on the field."""


@record
class TierOdds:
    """The shop's odds for armies of at least some value."""

    from_value: Amount
    """The cost of all the player's units at the start of the turn."""
    odds: Annotated[tuple[Amount, ...], Len(1, 5)]
    """The weights of tier 1, tier 2 and so on."""


@record
class MergeRules:
    """Like units become fewer, with one more star."""

    size: Annotated[int, Interval(ge=2, le=20)]
    """How many become one."""
    max_stars: Annotated[int, Interval(ge=2, le=5)]
    """The most stars."""
    health_percent: Annotated[int, Interval(ge=100, le=1000)]
    """HP with one more star, in percent."""
    damage_percent: Scale
    """Damage with one more star, in percent."""
    pair_size: Annotated[int, Interval(ge=3, le=40)] | None = None
    """How many become two."""


@record
class MoraleRules:
    """What a unit on the field gains towards its skill."""

    max: Positive
    """The most that it holds."""
    per_turn: Amount
    """At the start of its turn."""
    per_attack: Amount
    """When it attacks."""
    per_hit: Amount
    """When it is hit."""


@record
class DoctrineRules:
    """When players pick doctrines."""

    rounds: tuple[Positive, ...]
    """The rounds that bring a choice."""
    choices: Annotated[int, Interval(ge=1, le=5)]
    """How many are on offer."""
    pool: tuple[Annotated[str, Ref("doctrine")], ...] | None = None
    """The doctrines to draw from. Without it, each one's `Doctrine.rulesets` decides."""
