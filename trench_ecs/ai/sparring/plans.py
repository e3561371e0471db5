"""The four plans."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from components import Entity, Health, Mobility, View, Weapon
from systems.movement.threats import striking_distance
from systems.queries.board import distance_to
from systems.queries.growth import stars_of
from trench_ecs.ai.sparring.fighting import fighters
from trench_ecs.ai.sparring.goals import defend, is_gun, odds, prey, raiders, storm, take_flags, volley
from trench_ecs.ai.sparring.partner import Partner
from trench_ecs.ai.sparring.stance import Stance
from trench_ecs.ai.sparring.worth import is_armed, scales_for


def holding(view: View, army: Sequence[Entity], storm_at: int = 160) -> Stance:
    """Fight for the flags and guard the HQ. With these odds or better, march on the enemy's."""
    # Growing impatience ends a stand-off.
    pull = 20 + view.turn.round
    if odds(view, army) >= storm_at and view.turn.round > 3:
        goals = take_flags(view, army, 2 * pull)
        bearers = {uid: goal for uid, goal in goals.items() if not goal.within}
        return Stance(storm(view, army, 2 * pull) | bearers | defend(view, army, 60), caution=60)
    return Stance(take_flags(view, army, pull) | defend(view, army, 60))


class Gunline(Partner):
    name = "Gunline"
    description = "Takes the flags, and shells you from behind them."

    def taste(self, view: View, unit: Entity) -> int:
        return 125 if is_gun(view, unit) or (is_armed(unit) and unit[Weapon].range > 5) else 100

    def stance(self, view: View, army: Sequence[Entity]) -> Stance:
        return holding(view, army)


class AllIn(Partner):
    name = "All-in"
    description = "Gathers a fast army, then throws all of it at your HQ."
    likings: ClassVar[Mapping[str, int]] = {"movement": 200, "damage": 15, "income": 3}

    def taste(self, view: View, unit: Entity) -> int:
        return 60 if is_gun(view, unit) or Mobility not in unit else 70 + 5 * striking_distance(view, unit)

    def stance(self, view: View, army: Sequence[Entity]) -> Stance:
        hq = prey(view, army)
        # Who is two turns from a shot at the HQ has gathered.
        ready = [one for one in army if distance_to(one.tile, hq) <= striking_distance(view, one) + 5]
        if volley(view, ready, hq) * 100 >= hq[Health].current * 130:
            return Stance(storm(view, army, 150), caution=30, siege=12_000, flag=100)
        return holding(view, army)


class Giant(Partner):
    name = "Giant"
    description = "Merges one kind of unit into a giant, and walks it to your HQ."
    likings: ClassVar[Mapping[str, int]] = {"healing": 12, "slots": 80}

    def taste(self, view: View, unit: Entity) -> int:
        army, scales = view.army(view.turn.player), scales_for(view.rules)
        spent = {one.prefab: 0 for one in army if not is_gun(view, one)}
        for one in army:
            if one.prefab in spent:
                spent[one.prefab] += scales.fresh(one) * stars_of(one)
        chosen = max(spent, key=spent.__getitem__, default=None)
        return 100 + 30 * (stars_of(unit) - 1) + 10 if unit.prefab == chosen else 90

    def stance(self, view: View, army: Sequence[Entity]) -> Stance:
        return holding(view, army, 130)


class Greed(Partner):
    name = "Greed"
    description = "Digs in and saves for the interest, then buys an army that overwhelms yours."
    likings: ClassVar[Mapping[str, int]] = {"income": 10}

    def savings(self, view: View) -> int:
        rules = view.ruleset.income
        if not (rules and rules.interest) or raiders(view) or view.turn.round > 12:
            return 0
        if odds(view, fighters(view)) < 75:
            return 0
        return 100 * (rules.max_interest or 30) // rules.interest

    def stance(self, view: View, army: Sequence[Entity]) -> Stance:
        return holding(view, army)


PARTNERS: dict[str, type[Partner]] = {"gunline": Gunline, "all_in": AllIn, "giant": Giant, "greed": Greed}
