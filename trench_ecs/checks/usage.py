"""What uses each id, for finding content that can never come into play."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeVar

from components import (
    Abilities,
    Ability,
    Building,
    Catalog,
    Component,
    Count,
    Effect,
    Morale,
    Prefab,
    Ruleset,
    Skill,
    Trait,
    Traits,
    UnitEffect,
    Weapon,
)
from components.base import Definition
from trench_ecs.checks.lists import abilities_of, effects_of, list_of
from trench_ecs.content.changing import is_unaware
from trench_ecs.content.lineage import Lineage
from trench_ecs.content.problems import Keys
from trench_ecs.content.renaming import ids_in
from trench_ecs.content.resolving import Content
from trench_ecs.content.rules import doctrine_pool, roster
from trench_ecs.content.shapes import references_in

C = TypeVar("C", bound=Component)


class Usage:
    def __init__(self, content: Content, shipped: Catalog) -> None:
        self.content, self.catalog, self.shipped = content, content.catalog, shipped
        self.named_by: dict[str, set[str]] = defaultdict(set)
        """For each id, the kinds of the definitions that name it."""
        bodies = [(one.kind, content.bodies[id]) for id, one in content.lineages.items()]
        bodies += ((one.lineage.kind, one.body) for own in content.variants.values() for one in own.values())
        for kind, body in bodies:
            for id in ids_in(kind, body) if kind != "language" else ():
                self.named_by[id].add(kind)
        self.definitions = every_version(self.catalog)
        self.parents = set(self.catalog.parents.values())
        self.offered_by: dict[str, list[Ruleset]] = defaultdict(list)
        """For each unit and doctrine, the rulesets that offer it."""
        for ruleset in self.catalog.all(Ruleset):
            units = roster(self.catalog, ruleset) if ruleset.shop else ()
            for id in (*units, *doctrine_pool(self.catalog, ruleset)):
                self.offered_by[id].append(ruleset)
        self.bearers: dict[str, set[str]] = defaultdict(set)
        """For each trait, the units that have it."""
        for unit in (one for one in self.definitions if isinstance(one, Prefab) and one.kind == "unit"):
            for trait in unit[Traits].ids if unit.get(Traits) else ():
                self.bearers[trait].add(unit.id)
        self.effects: list[Effect] = []
        self.sources: set[str] = set()
        """The ids of what has effects."""
        self.lingering: set[str] = set()
        """Those of them that leave something on a unit for some turns."""
        self.held: dict[str, set[int]] = defaultdict(set)
        """For each counter, the amounts that `holds` gives it."""
        for definition in self.definitions:
            for effect, happens in effects_of(definition):
                self.effects.append(effect)
                self.sources.add(definition.id)
                if happens and isinstance(effect, UnitEffect) and hasattr(effect, "turns"):
                    self.lingering.add(definition.id)
            for counter, amount in list_of(definition)[1].holds.items():
                self.held[counter].add(amount)
        deeds = (replace(effect, if_=(), unless=()) for effect in self.effects)
        self._made = {id for deed in deeds for kind, id in references_in(deed) if kind == "unit"}

    def seen_as(self, content: Content) -> "Usage":
        """The same uses, with the definitions as one ruleset has them."""
        seen = copy(self)
        seen.content, seen.catalog = content, content.catalog
        return seen

    @cached_property
    def classes(self) -> set[str]:
        """The traits that count in any ruleset: they lend abilities, or abilities or weapons name them."""
        asking: list[object] = []
        variants = (one for own in self.content.variants.values() for one in own.values())
        meant = (one.definition for one in variants if not is_unaware(one.lineage) and one.lineage.is_modded)
        for definition in (*self.catalog.definitions.values(), *meant):
            asking += (one for _, one in abilities_of(definition))
            asking += (self.part(id, Skill) for id in list_of(definition)[1].skills)
            asking += map(definition.get, (Weapon, Building)) if isinstance(definition, Prefab) else ()
        active = (one for one in self.catalog.prefabs("trait") if one.get(Abilities) or _is_remote(one))
        return {id for one in asking for _, id in references_in(one)} | {one.id for one in active}

    def part(self, id: str, kind: type[C]) -> C | None:
        """A component of the prefab with this id, if there are both."""
        prefab = self.catalog.find(Prefab, id)
        return prefab.get(kind) if prefab else None

    def highest(self, counter: str) -> int | None:
        count = self.part(counter, Count)
        return max([count.max, *self.held[counter]]) if count else None

    def skills_of(self, thing: Prefab) -> list[str]:
        """Those in its `Abilities`, and in those of its traits."""
        return [id for lender in self._lenders(thing) for id in list_of(lender)[1].skills]

    def deeds_of(self, thing: Prefab) -> list[Effect]:
        """The effects of its skills and abilities, and of those of its traits."""
        own = [thing[Morale].skill] if thing.get(Morale) else []
        skills = [self.part(id, Skill) for id in (*own, *self.skills_of(thing))]
        listed = (one for lender in self._lenders(thing) for _, one in abilities_of(lender))
        abilities = [self.part(one, Ability) if isinstance(one, str) else one for one in listed]
        return [effect for one in (*skills, *abilities) if one for effect in one.effects]

    def _lenders(self, thing: Prefab) -> list[Prefab]:
        traits = (self.catalog.find(Prefab, id) for id in (thing[Traits].ids if thing.get(Traits) else ()))
        return [thing, *filter(None, traits)]

    def is_brought(self, id: str) -> bool:
        """Whether a map, mission, commander or effect brings it into play, or others extend it."""
        return id in self.parents or id in self._made or bool(self.named_by[id] - {"ruleset", "mind"})

    def no_seller_has(self, unit: Prefab, feature: Callable[[Ruleset], Any]) -> bool:
        """Whether the unit comes only from shops, and none of their rulesets has this."""
        sellers = self.offered_by[unit.id]
        return bool(sellers) and not self.is_brought(unit.id) and not any(map(feature, sellers))

    def sellers(self, unit: Prefab) -> str:
        return listed(ruleset.id for ruleset in self.offered_by[unit.id])


def every_version(catalog: Catalog) -> list[Definition]:
    """Each definition, and then each as the rulesets change it."""
    return [one for own in (catalog.definitions, *catalog.changes.values()) for one in own.values()]


def _is_remote(trait: Prefab) -> bool:
    return bool((rules := trait.get(Trait)) and rules.out_of_reach)


def is_written(lineage: Lineage, keys: Keys) -> bool:
    """Whether a mod set this for this very id. What is merely inherited may well lie idle."""
    return any(not entry.assets.trusted and entry.depth_of(keys) == len(keys) for entry in lineage.layers)


def draws_tier(ruleset: Ruleset, tier: int) -> bool:
    """Where no row of odds applies, the shop draws by weight alone."""
    rows = ruleset.shop.tiers if ruleset.shop else ()
    if not rows or rows[0].from_value:
        return True
    return any(any(row.odds[tier - 1 : tier]) or not any(row.odds) for row in rows)


def listed(words: Iterable[str]) -> str:
    *others, last = words
    return f"{', '.join(others)} or {last}" if others else last
