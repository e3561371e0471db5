"""What a march draws from: recruits, kit, doctrines, events and encounters."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from components import (
    Abilities,
    Ability,
    Catalog,
    Doctrine,
    Look,
    MarchEvent,
    MarchRules,
    Modifier,
    Prefab,
    Recruit,
    Ruleset,
)
from components.effects import Boost, Pay
from components.encounters import Encounter
from trench_ecs.content.rules import doctrine_pool, roster
from trench_ecs.march.state import MarchRun

Listed = TypeVar("Listed", MarchEvent, Encounter)
SHOP_NUMBERS = "income", "trench_income", "loot", "odds"
SHOP_TRIGGERS = "deployed", "merged"


def march_of(run: MarchRun, catalog: Catalog) -> MarchRules:
    """The run's march, or the game's own if its mod is gone."""
    return catalog.find(MarchRules, run.march) or catalog.all(MarchRules)[0]


def ruleset_of(march: MarchRules, catalog: Catalog) -> Ruleset:
    return catalog.get(Ruleset, march.ruleset)


def content_of(run: MarchRun, catalog: Catalog) -> Catalog:
    """The content as the run's ruleset has it."""
    return catalog.under(march_of(run, catalog).ruleset)


def prefab_of(kind: str, id: str, catalog: Catalog) -> Prefab | None:
    """`None` if its mod is gone, or the id has come to mean something else."""
    found = catalog.find(Prefab, id)
    return found if found and found.kind == kind else None


def recruit_pool(march: MarchRules, catalog: Catalog) -> list[Prefab]:
    catalog = catalog.under(march.ruleset)
    ids = roster(catalog, ruleset_of(march, catalog)) if march.recruits is None else march.recruits
    units = (catalog.get(Prefab, id) for id in ids if id not in march.without_units)
    return [unit for unit in units if unit.get(Recruit)]


def kit_pool(march: MarchRules, catalog: Catalog) -> list[Prefab]:
    return [
        one for one in catalog.under(march.ruleset).prefabs("kit") if march.kit is None or one.id in march.kit
    ]


def march_doctrines(march: MarchRules, catalog: Catalog) -> list[str]:
    catalog, ids = catalog.under(march.ruleset), march.doctrines
    if ids is None:
        pool = doctrine_pool(catalog, ruleset_of(march, catalog))
        ids = tuple(id for id in pool if works_without_shop(catalog.get(Prefab, id), catalog))
    return [id for id in ids if id not in march.without_doctrines]


def works_without_shop(doctrine: Prefab, catalog: Catalog) -> bool:
    """Whether it does anything in a battle in which nothing is bought, merged or paid."""
    abilities = doctrine.get(Abilities) or Abilities()
    effects = (
        effect
        for ability in listed_abilities(abilities, catalog)
        if ability.when not in SHOP_TRIGGERS
        for effect in ability.effects
    )
    return (
        bool(abilities.skills)
        or _any_counts(doctrine[Doctrine].modifiers)
        or any(not isinstance(part, Doctrine | Abilities | Look) for part in doctrine.components)
        or any(
            _any_counts(one.modifiers) if isinstance(one, Boost) else not isinstance(one, Pay)
            for one in effects
        )
    )


def listed_abilities(abilities: Abilities | None, catalog: Catalog) -> Iterator[Ability]:
    for entry in abilities.list if abilities else ():
        yield catalog.get(Prefab, entry)[Ability] if isinstance(entry, str) else entry


def event_pool(march: MarchRules, catalog: Catalog) -> list[MarchEvent]:
    return _members(catalog.all(MarchEvent), march.events, march, catalog)


def encounter_pool(march: MarchRules, catalog: Catalog, final: bool) -> list[Encounter]:
    return [
        one
        for one in _members(catalog.all(Encounter), march.encounters, march, catalog)
        if one.final == final
    ]


def _members(
    found: list[Listed], named: tuple[str, ...] | None, march: MarchRules, catalog: Catalog
) -> list[Listed]:
    family = set(catalog.family(march.id))
    return [
        one
        for one in found
        if one.weight
        and (one.marches is None or family & set(one.marches) if named is None else one.id in named)
    ]


def _any_counts(modifiers: Iterable[Modifier]) -> bool:
    return any(one.stat not in SHOP_NUMBERS for one in modifiers)
