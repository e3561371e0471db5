"""Effective numbers. Traits, doctrines and conditions all change them in the one way that is here.

Stars, levels and hardening last for good, so they are grown into `Health` and `Weapon`: see `growth`.
"""

from collections.abc import Iterable
from typing import NamedTuple

from components import (
    Armour,
    Bonus,
    Conditions,
    Doctrine,
    Doctrines,
    Entity,
    Headquarters,
    Mobility,
    Modifier,
    Prefab,
    Quantity,
    Sight,
    Trait,
    Traits,
    View,
    Weapon,
)
from systems.queries.board import field_army
from systems.queries.memo import per_view

Changes = dict[Quantity, tuple[int, int]]
"""For each number, the sums of `add` and of `percent`."""


class Synergy(NamedTuple):
    trait: str
    prefabs: tuple[str, ...]
    """The different units with this trait that are on the field."""
    bonus: Bonus | None
    next: Bonus | None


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
    conditions = unit[Conditions].active if Conditions in unit else ()
    own = (modifier for condition in conditions for modifier in condition.modifiers)
    return _summed((*_granted(view, unit.owner), *own), traits_of(unit))


@per_view
def player_changes(view: View, player: int) -> Changes:
    return _summed(_granted(view, player), ())


def traits_of(unit: Entity | Prefab) -> tuple[str, ...]:
    traits = unit.get(Traits)
    return traits.ids if traits else ()


def doctrines_of(view: View, player: int) -> Doctrines:
    return view.players[player].get(Doctrines) or Doctrines()


@per_view
def synergies(view: View, player: int) -> list[Synergy]:
    """Each trait that the player has on the field, sorted by id."""
    fielded: dict[str, set[str]] = {}
    army = field_army(view, player) if view.ruleset.synergies else ()
    for unit in {unit.prefab: unit for unit in army}.values():
        for trait in traits_of(unit):
            fielded.setdefault(trait, set()).add(unit.prefab)
    found = []
    for trait, prefabs in sorted(fielded.items()):
        steps = (None, *view.rules.prefabs[trait][Trait].bonuses, None)
        reached = sum(1 for step in steps if step and step.units <= len(prefabs))
        found.append(Synergy(trait, tuple(sorted(prefabs)), steps[reached], steps[reached + 1]))
    return found


@per_view
def _granted(view: View, player: int) -> list[Modifier]:
    doctrines = (view.rules.prefabs[id][Doctrine] for id in doctrines_of(view, player).adopted)
    bonuses = (synergy.bonus for synergy in synergies(view, player) if synergy.bonus)
    sources: list[Doctrine | Bonus] = [*doctrines, *bonuses]
    return [modifier for source in sources for modifier in source.modifiers]


def _summed(modifiers: Iterable[Modifier], traits: tuple[str, ...]) -> Changes:
    changes: Changes = {}
    for modifier in modifiers:
        if modifier.trait is None or modifier.trait in traits:
            add, percent = changes.get(modifier.stat, (0, 0))
            changes[modifier.stat] = add + modifier.add, percent + modifier.percent
    return changes
