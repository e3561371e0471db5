"""Effective numbers. Traits, doctrines and conditions all change them in the one way that is here.

Stars, levels and hardening last for good, so they are grown into `Health` and `Weapon`: see `growth`.
"""

from collections.abc import Iterable
from typing import NamedTuple

from components import Armour, Entity, Headquarters, Mobility, Prefab, Quantity, Sight, Traits, View, Weapon
from systems.hooks import BONUSES, HIT_BONUSES, UNIT_BONUSES, Grant
from systems.queries.memo import per_view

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
    changes, weapon, mobility = unit_changes(view, unit), unit.get(Weapon), unit.get(Mobility)
    return Stats(
        changed(changes, "damage", weapon.damage) if weapon else 0,
        changed(changes, "range", weapon.range) if weapon else 0,
        weapon.min_range if weapon else 0,
        changed(changes, "movement", mobility.range) if mobility else 0,
        changed(changes, "armour", unit[Armour].amount if Armour in unit else 0),
        changed(changes, "healing", 0),
        sight_of(view, unit),
    )


def sight_of(view: View, thing: Entity) -> int | None:
    """Fog asks this of everything after every step, so it spares the other numbers."""
    sight = thing[Sight].range if Sight in thing else view.ruleset.sight
    return None if sight is None else changed(unit_changes(view, thing), "sight", sight)


def changed(changes: Changes, stat: Quantity, base: int) -> int:
    if stat not in changes:
        return base
    add, percent = changes[stat]
    return max(0, base + add) * max(0, 100 + percent) // 100


@per_view
def unit_changes(view: View, unit: Entity) -> Changes:
    """HQs and flags get none."""
    if unit.owner is None or Headquarters in unit or unit in view.flags:
        return {}
    shared, own = _granted(view, unit.owner), UNIT_BONUSES(view, unit)
    if own:
        return _summed(shared + own, traits_of(unit))
    return player_changes(view, unit.owner, traits_of(unit)) if shared else {}


@per_view
def hit_changes(view: View, thing: Entity, other: Entity) -> Changes:
    """What it gets on top of `unit_changes`, in a hit between it and the other."""
    return _summed(HIT_BONUSES(view, thing, other), traits_of(thing))


@per_view
def player_changes(view: View, player: int, traits: tuple[str, ...] = ()) -> Changes:
    """With traits, it includes what the player has for such units."""
    return _summed(_granted(view, player), traits)


def traits_of(unit: Entity | Prefab) -> tuple[str, ...]:
    traits = unit.get(Traits)
    return traits.ids if traits else ()


@per_view
def _granted(view: View, player: int) -> list[Grant]:
    return BONUSES(view, player)


def _summed(grants: Iterable[Grant], traits: tuple[str, ...]) -> Changes:
    changes: Changes = {}
    for modifier in (modifier for grant in grants for modifier in grant.modifiers):
        if modifier.trait is None or modifier.trait in traits:
            add, percent = changes.get(modifier.stat, (0, 0))
            changes[modifier.stat] = add + modifier.add, percent + modifier.percent
    return changes
