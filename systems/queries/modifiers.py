"""Effective numbers. Traits, doctrines and conditions all change them in the one way that is here.

Stars, levels and hardening last for good, so they are grown into `Health` and `Weapon`: see `growth`.
"""

from collections.abc import Iterable
from typing import NamedTuple

from components import (
    Armour,
    Conditions,
    Entity,
    Flag,
    Headquarters,
    Mobility,
    Prefab,
    Quantity,
    Rules,
    Sight,
    Trait,
    Traits,
    View,
    Weapon,
)
from systems.feature import REGISTRY
from systems.hooks import BONUSES, HIT_BONUSES, UNIT_BONUSES, Grant
from systems.queries.lasting import has_abilities
from systems.queries.memo import per_rules, per_view, reading

Changes = dict[Quantity, tuple[int, int]]
"""For each number, the sums of `add` and of `percent`."""


class Stats(NamedTuple):
    """A unit's numbers as they stand. What it cannot do is 0."""

    damage: int
    range: int
    min_range: int
    movement: int
    armour: int
    healing: int
    sight: int | None
    """`None` is the whole board."""


@per_view
def stats(view: View, unit: Entity) -> Stats:
    """A unit's numbers, with all its bonuses."""
    changes, parts = unit_changes(view, unit), unit.parts
    weapon, mobility = parts.get(Weapon), parts.get(Mobility)
    sight = parts[Sight].range if Sight in parts else view.ruleset.sight
    return Stats(
        changed(changes, "damage", weapon.damage) if weapon else 0,
        changed(changes, "range", weapon.range) if weapon else 0,
        weapon.min_range if weapon else 0,
        changed(changes, "movement", mobility.range) if mobility else 0,
        changed(changes, "armour", parts[Armour].amount if Armour in parts else 0),
        changed(changes, "healing", 0),
        None if sight is None else changed(changes, "sight", sight),
    )


def sight_of(view: View, thing: Entity) -> int | None:
    """Fog asks this of everything after every step, so it spares the other numbers."""
    parts = thing.parts
    sight = parts[Sight].range if Sight in parts else view.ruleset.sight
    if sight is None:
        return None
    keen = None if REGISTRY.plugins or Conditions in parts else _traits_with_sight(view.rules)
    if keen is not None and (Traits not in parts or keen.isdisjoint(parts[Traits].ids)):
        return sight
    return changed(_unit_changes(view, thing), "sight", sight)


@per_rules
def _traits_with_sight(rules: Rules) -> frozenset[str] | None:
    """The only ones whose sight a synergy or a doctrine can change. `None` if anybody's can change."""
    parts = [part for prefab in rules.prefabs.values() for part in prefab.components]
    givers = [*parts, *(bonus for part in parts if isinstance(part, Trait) for bonus in part.bonuses)]
    found = [one for giver in givers for one in getattr(giver, "modifiers", ()) if one.stat == "sight"]
    if has_abilities(rules) or not all(one.trait for one in found):
        return None
    return frozenset(one.trait for one in found if one.trait)


def changed(changes: Changes, stat: Quantity, base: int) -> int:
    if stat not in changes:
        return base
    add, percent = changes[stat]
    return max(0, base + add) * max(0, 100 + percent) // 100


def _unit_changes(view: View, unit: Entity) -> Changes:
    """HQs and flags get none."""
    parts = unit.parts
    if unit.owner is None or Headquarters in parts or Flag in parts:
        return {}
    shared, traits = _granted(view, unit.owner), parts[Traits].ids if Traits in parts else ()
    own = UNIT_BONUSES(view, unit)
    return summed(shared.grants + own, traits) if own else shared[traits]


unit_changes = per_view(_unit_changes)


@per_view
def hit_changes(view: View, thing: Entity, other: Entity) -> Changes:
    """What it gets on top of `unit_changes`, in a hit between it and the other."""
    return summed(HIT_BONUSES(view, thing, other), traits_of(thing))


def unit_grants(view: View, unit: Entity) -> list[Grant]:
    """All that `unit_changes` adds up."""
    return BONUSES(view, unit.player) + UNIT_BONUSES(view, unit) if unit_changes(view, unit) else []


def player_changes(view: View, player: int, traits: tuple[str, ...] = ()) -> Changes:
    """With traits, it includes what the player has for such units."""
    return _granted(view, player)[traits]


def traits_of(unit: Entity | Prefab) -> tuple[str, ...]:
    traits = unit.get(Traits)
    return traits.ids if traits else ()


class _Sums(dict[tuple[str, ...], Changes]):
    """What some grants add up to for a unit, by its traits."""

    def __init__(self, grants: list[Grant]) -> None:
        self.grants = grants

    def __missing__(self, traits: tuple[str, ...]) -> Changes:
        return self.setdefault(traits, summed(self.grants, traits))


@per_view
def _granted(view: View, player: int) -> _Sums:
    """A bonus may depend on anything, so each view asks. The answer is mostly the last one, with its sums."""
    grants, latest = BONUSES(view, player), _latest_sums(view)
    sums = latest.get(player)
    if sums is None or sums.grants != grants:
        sums = latest[player] = _Sums(grants)
    return sums


@reading()
def _latest_sums(view: View) -> dict[int, _Sums]:
    return {}


def summed(grants: Iterable[Grant], traits: tuple[str, ...]) -> Changes:
    changes: Changes = {}
    for modifier in (modifier for grant in grants for modifier in grant.modifiers):
        if modifier.trait is None or modifier.trait in traits:
            add, percent = changes.get(modifier.stat, (0, 0))
            changes[modifier.stat] = add + modifier.add, percent + modifier.percent
    return changes
