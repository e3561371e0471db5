"""What keeps a unit from merging, or whom it would merge with."""

from components import Entity, Phrase, View
from components.merging import merge_rules
from systems.hooks import Caution
from systems.merging.queries import MergePlan, are_alike, merge_group, merge_plan
from systems.queries.board import is_unit
from systems.queries.growth import is_too_busy_to_merge, stars_of
from systems.queries.naming import caution, name_in
from systems.queries.refusals import about_unit
from systems.queries.sides import knows_side
from systems.queries.soldiers import personal_parts
from systems.queries.words import phrase


def plan_with(view: View, unit: Entity) -> MergePlan | None:
    """A merge that would use this unit up, whatever the phase."""
    alike = sorted(_alike(view, unit), key=lambda one: (one.uid != unit.uid, one.tile in view.zones))
    plans = (merge_plan(view, dropped, onto) for onto in alike for dropped in alike)
    return next((plan for plan in plans if plan and any(one.uid == unit.uid for one in plan.parts)), None)


def why_no_merge(view: View, unit: Entity) -> Phrase:
    """The reason why a unit that has no `plan_with` cannot merge."""
    rules, alike = merge_rules(view.ruleset), _alike(view, unit)
    assert rules
    if stars_of(unit) >= rules.max_stars:
        return about_unit(view, unit, "refusal.most_stars")
    if (missing := rules.size - len(alike)) > 0:
        kin = sum(one.prefab == unit.prefab for one in view.army(unit.player))
        key = (
            "refusal.merge_needs_stars"
            if kin > len(alike) or stars_of(unit) > 1
            else "refusal.merge_needs_more"
        )
        return about_unit(view, unit, key, count=missing, stars=stars_of(unit))
    if all(map(personal_parts, alike)):
        return phrase("refusal.merge_named")
    if all(one.tile not in view.zones for one in alike):
        return about_unit(view, unit, "refusal.merge_needs_reserve")
    at_stake = alike if unit.tile in view.zones else [unit]
    if any(is_too_busy_to_merge(view, one) and _has_enough(view, one, rules.size) for one in at_stake):
        return phrase("refusal.merge_near_enemy", reach=rules.blocked_within)
    return about_unit(view, unit, "refusal.merge_apart", count=rules.size)


def why_nothing_merges(view: View, chosen: Entity | None) -> Phrase:
    """The selected unit's reason if it has a like, or else that of the unit that comes nearest to merging."""
    rules, army = merge_rules(view.ruleset), view.army(view.turn.player)
    assert rules

    def nearness(unit: Entity) -> tuple[bool, bool, int, int]:
        kin, alike = sum(one.prefab == unit.prefab for one in army), _alike(view, unit)
        can_grow, waiting = stars_of(unit) < rules.max_stars, sum(one.tile in view.zones for one in alike)
        return kin > 1 and unit is chosen, kin > 1 and can_grow, len(alike), waiting

    nearest = max(army, key=nearness, default=None)
    if nearest is None or sum(one.prefab == nearest.prefab for one in army) < 2:
        return phrase("refusal.nothing_alike", count=rules.size)
    return why_no_merge(view, nearest)


def merge_cautions(view: View, unit: Entity) -> list[Caution]:
    """Only for the side on turn, whose whole army is known."""
    if not ((rules := merge_rules(view.ruleset)) and is_unit(unit) and unit.owner == view.turn.player):
        return []
    if not knows_side(view, unit.player):
        return []
    if plan := plan_with(view, unit):
        name, stars = name_in(unit.prefab, view.rules), stars_of(plan.results[0])
        return [caution("merge", "merges", "chance", unit=name, count=len(plan.parts), stars=stars)]
    reason = why_no_merge(view, unit)
    kin = [one for one in view.army(unit.player) if one.prefab == unit.prefab]
    has_kin = len(kin) > 1 and not all(map(personal_parts, kin))
    is_wanted = has_kin and stars_of(unit) < rules.max_stars
    return [Caution("merge", reason, phrase("sentence", words=reason), "limit" if is_wanted else "aside")]


def _alike(view: View, unit: Entity) -> list[Entity]:
    return [one for one in view.army(unit.player) if are_alike(one, unit)]


def _has_enough(view: View, onto: Entity, size: int) -> bool:
    """Whether a drop on it would merge, were no enemy near."""
    calm = view.without(*(one.uid for one in view.units if one.owner != onto.owner))
    return any(len(merge_group(calm, dropped, onto)) >= size for dropped in _alike(view, onto))
