"""Which units would merge, and what would become of them."""

from dataclasses import replace
from typing import NamedTuple

from components import (
    ActionPoints,
    Entity,
    Health,
    Merge,
    MergeRules,
    Morale,
    Phrase,
    Recruit,
    Stars,
    State,
    View,
)
from components.merging import merge_rules
from systems.doctrines.queries import doctrines_of
from systems.economy.queries import worth
from systems.queries.board import distance
from systems.queries.grid import neighbours
from systems.queries.growth import is_too_busy_to_merge, level_of, stars_of
from systems.queries.making import make
from systems.queries.refusals import about_unit, why_not_own, wrong_phase
from systems.queries.soldiers import carried_by, personal_parts
from systems.queries.turns import allows
from systems.queries.words import phrase


class MergePlan(NamedTuple):
    group: list[Entity]
    """All that take part: the target, the dropped unit, then the others from near to far."""
    parts: list[Entity]
    """Those of the group that are used up."""
    results: list[Entity]
    """The new units. Each has the tile and the uid of a part, and the first those of the target."""


def are_alike(one: Entity, other: Entity) -> bool:
    return one.prefab == other.prefab and one.owner == other.owner and stars_of(one) == stars_of(other)


def merge_group(view: View, unit: Entity, onto: Entity) -> list[Entity]:
    """The group for this drop. It may be too small to merge; it is empty if the drop makes no sense."""
    rules = merge_rules(view.ruleset)
    if not rules or unit.uid == onto.uid or unit.tile not in view.zones or not are_alike(unit, onto):
        return []
    if stars_of(unit) >= rules.max_stars or is_too_busy_to_merge(view, onto) or _both_named(unit, onto):
        return []
    # A named soldier takes part only as one of the two that the player has picked.
    willing = (one for one in view.units if one.uid in (unit.uid, onto.uid) or not personal_parts(one))
    alike = {other.tile: other for other in willing if are_alike(other, onto)}
    joined = [onto.tile]
    for tile in joined:
        beside = (view.occupants.get(near) for part in alike[tile].tiles for near in neighbours(part))
        joined += (one.tile for one in beside if one and one.tile in alike and one.tile not in joined)
    others = sorted(alike.keys() - {onto.tile, unit.tile}, key=lambda tile: (distance(tile, onto.tile), tile))
    group = [onto, unit, *(alike[tile] for tile in others if tile in joined)]
    spare = [alike[tile] for tile in others if tile not in joined and tile in view.zones]
    return group + spare[: max(0, rules.size - len(group))]


def _both_named(one: Entity, other: Entity) -> bool:
    """Only one name could go on, so these do not merge in a match."""
    return bool(personal_parts(one) and personal_parts(other))


def merge_plan(view: View, unit: Entity, onto: Entity) -> MergePlan | None:
    """What dropping a reserve unit on another would do, or `None` if nothing would merge."""
    rules, group = merge_rules(view.ruleset), merge_group(view, unit, onto)
    if rules is None or len(group) < rules.size:
        return None
    count, used = _outcome(rules, len(group))
    parts = group[:used]
    heirs = sorted(parts, key=lambda part: (distance(part.tile, onto.tile), part.tile))[:count]
    share, odd = divmod(sum(map(worth, parts)), count)
    if all(heir.uid != unit.uid for heir in heirs):
        heirs[0] = heirs[0].having(*personal_parts(unit))
    results = [_result(view, parts, heir, share + (index < odd)) for index, heir in enumerate(heirs)]
    return MergePlan(group, parts, results)


def available_merges(view: View) -> list[Merge]:
    """Every drop that would merge for the player whose turn it is, those onto the field first."""
    rules, army = merge_rules(view.ruleset), view.army(view.turn.player)
    if rules is None or not allows(view, "buy") or view.outcome:
        return []
    reserve = [unit for unit in army if unit.tile in view.zones]
    return [
        Merge(unit.tile, onto.tile)
        for onto in sorted(army, key=lambda unit: unit.tile in view.zones)
        for unit in reserve
        if unit.prefab == onto.prefab and len(merge_group(view, unit, onto)) >= rules.size
    ]


def _outcome(rules: MergeRules, units: int) -> tuple[int, int]:
    """How many results these many units give, and how many that uses up."""
    pair = rules.pair_size or 0
    ways = []
    for pairs in range(units // pair + 1 if pair else 1):
        singles = (units - pairs * pair) // rules.size
        ways.append((2 * pairs + singles, pairs * pair + singles * rules.size))
    return max(ways, key=lambda way: (way[0], -way[1]))


def _result(view: View, parts: list[Entity], heir: Entity, cost: int) -> Entity:
    level, doctrines = max(map(level_of, parts)), doctrines_of(view, heir.player).adopted
    stars, carries = stars_of(heir) + 1, carried_by(heir)
    new = make(view.rules, heir.prefab, heir.uid, heir.tile, heir.owner, level, stars, doctrines, carries)
    kept = (part for part in heir.parts.values() if isinstance(part, State | ActionPoints))
    new = new.having(*kept, new[Stars])
    left, whole = sum(part[Health].current for part in parts), sum(part[Health].max for part in parts)
    new = new.having(Health(new[Health].max, max(1, new[Health].max * left // whole)))
    if Morale in new:
        new = new.having(replace(new[Morale], current=max(part[Morale].current for part in parts)))
    return new.having(replace(new[Recruit], cost=cost)) if Recruit in new else new


def why_not_merge(command: Merge, view: View) -> Phrase | None:
    if (rules := merge_rules(view.ruleset)) is None:
        return phrase("refusal.no_merging")
    if (
        reason := wrong_phase(view, "buy")
        or why_not_own(view, command.unit)
        or why_not_own(view, command.onto)
    ):
        return reason
    unit, onto = view.occupants[command.unit], view.occupants[command.onto]
    if unit is onto:
        return phrase("refusal.already_there")
    if unit.prefab != onto.prefab:
        return about_unit(view, unit, "refusal.not_alike")
    if not are_alike(unit, onto):
        return about_unit(view, unit, "refusal.stars_differ", own=stars_of(unit), other=stars_of(onto))
    if stars_of(unit) >= rules.max_stars:
        return about_unit(view, unit, "refusal.most_stars")
    if _both_named(unit, onto):
        return phrase("refusal.merge_named")
    if unit.tile not in view.zones:
        return phrase("refusal.merge_from_field")
    if is_too_busy_to_merge(view, onto):
        return phrase("refusal.merge_near_enemy", reach=rules.blocked_within)
    if (count := len(merge_group(view, unit, onto))) >= rules.size:
        return None
    if sum(are_alike(one, onto) for one in view.units) >= rules.size:
        return about_unit(view, unit, "refusal.merge_apart", count=rules.size)
    return phrase("refusal.too_few", needed=rules.size, count=count)
