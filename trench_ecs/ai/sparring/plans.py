"""The four plans."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import ClassVar

from components import Entity, Health, Purse, View
from systems.economy.queries import worth
from systems.queries.board import distance_to
from systems.queries.growth import star_rules, stars_of
from trench_ecs.ai.siege import siege_distance
from trench_ecs.ai.sparring.fighting import fighters
from trench_ecs.ai.sparring.goals import defend, odds, prey, storm, take_flags, volley
from trench_ecs.ai.sparring.partner import Partner
from trench_ecs.ai.sparring.shop import Wishes, copies_in
from trench_ecs.ai.sparring.stance import Stance
from trench_ecs.ai.sparring.worth import is_armed, is_gun, scales_for

UPPER_HAND = 160
"""With this percentage of the enemy's strength, an army marches on the HQ."""
RUN_UP = 5
"""A unit that is this many tiles short of a shot at the HQ has gathered for the charge."""
OVERKILL = 170
"""A charge needs a volley of this percentage of the HQ's HP, as not all will get there."""
PAYDAY = 8
"""The round in which `greed` spends its savings."""


class Gunline(Partner):
    name = "Gunline"
    description = "Takes the flags, and shells you from behind them."

    def wishes(self, view: View) -> Wishes:
        def taste(unit: Entity) -> int:
            """About one unit in three is to be a gun."""
            others = [other for other in fighters(view) if other.uid != unit.uid]
            guns = sum(is_gun(view, other) for other in others)
            return 135 if is_gun(view, unit) and guns < len(others) // 2 else 100

        return Wishes(taste)

    def stance(self, view: View, army: Sequence[Entity]) -> Stance:
        return _holding(view, army)


class AllIn(Partner):
    name = "All-in"
    description = "Gathers its army, then throws all of it at your HQ."
    likings: ClassVar[Mapping[str, int]] = {"movement": 200, "damage": 15, "income": 3}

    def stance(self, view: View, army: Sequence[Entity]) -> Stance:
        return _charging(view, army) or _holding(view, army)


class Giant(Partner):
    name = "Giant"
    description = "Merges one kind of unit into a giant, and walks it to your HQ."
    likings: ClassVar[Mapping[str, int]] = {"healing": 12, "slots": 80}

    def wishes(self, view: View) -> Wishes:
        if not (kind := _growing(view)):
            return Wishes()
        return Wishes(lambda unit: 45 + 55 * stars_of(unit) if unit.prefab == kind else 70, rerolls_above=70)

    def stance(self, view: View, army: Sequence[Entity]) -> Stance:
        return (None if _growing(view) else _charging(view, army)) or _holding(view, army)


class Greed(Partner):
    name = "Greed"
    description = "Digs in and saves for the interest, then buys an army that overwhelms yours."
    likings: ClassVar[Mapping[str, int]] = {"income": 10}

    def wishes(self, view: View) -> Wishes:
        """It saves what bears interest, unless it is being overrun."""
        rules = view.ruleset.income
        if not rules or not 1 < view.turn.round < PAYDAY or odds(view, fighters(view)) < 70:
            return Wishes()
        if rules.interest:
            return Wishes(savings=100 * (rules.max_interest or rules.base) // rules.interest)
        # In Classic, trenches pay a share of the purse.
        return Wishes(savings=view.players[view.turn.player][Purse].gold * bool(rules.depth_per_mille))

    def stance(self, view: View, army: Sequence[Entity]) -> Stance:
        return (_charging(view, army) if view.turn.round > PAYDAY else None) or _holding(view, army)


PARTNERS: dict[str, type[Partner]] = {"gunline": Gunline, "all_in": AllIn, "giant": Giant, "greed": Greed}


def _holding(view: View, army: Sequence[Entity]) -> Stance:
    """Fight for the flags and guard the HQ. With the upper hand, all but the flags' bearers march on."""
    # Growing impatience ends a stand-off.
    pull, guards = 14 + view.turn.round, defend(view, army, 60)
    # In the first rounds the enemy's army is only late.
    if view.turn.round <= 3 or odds(view, army) < UPPER_HAND:
        return Stance(take_flags(view, army, pull) | guards)
    bearers = {uid: goal for uid, goal in take_flags(view, army, 2 * pull).items() if not goal.within}
    return Stance(storm(view, army, 2 * pull) | bearers | guards, caution=45)


def _charging(view: View, army: Sequence[Entity]) -> Stance | None:
    """Everything at the HQ, once enough have gathered."""
    hq = prey(view, army)
    ready = [unit for unit in army if distance_to(unit.tile, hq) <= siege_distance(view, unit) + RUN_UP]
    if 100 * volley(view, ready, hq) < OVERKILL * hq[Health].current:
        return None
    return Stance(storm(view, army, 150), caution=30, siege=12_000, flag=100)


def _growing(view: View) -> str | None:
    """The kind of which it has the most copies, merged or not, until one of them has all its stars."""
    rules, scales, copies = star_rules(view.ruleset), scales_for(view.rules), Counter[str]()
    army = [unit for unit in view.army(view.turn.player) if is_armed(unit) and not is_gun(view, unit)]
    if rules is None or any(stars_of(unit) >= rules.max_stars for unit in army):
        return None
    # In a tie, the first wins: that which gives most for its gold.
    for unit in sorted(
        army, key=lambda unit: (-100 * scales.fresh(unit) // max(1, worth(unit)), unit.prefab)
    ):
        copies[unit.prefab] += copies_in(rules, unit)
    return max(copies, key=copies.__getitem__, default=None)
