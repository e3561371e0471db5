"""Picking out of a catalog the content that one match plays by."""

from collections.abc import Iterable
from dataclasses import replace

from components import Catalog, Prefab, Recruit, Rules, Ruleset, Stat


def roster(catalog: Catalog, ruleset: Ruleset) -> tuple[str, ...]:
    """The units that this ruleset's shop can offer, sorted by id."""
    family = [ruleset.id]
    while family[-1] in catalog.parents:
        family.append(catalog.parents[family[-1]])
    return tuple(
        sorted(
            unit.id
            for unit in catalog.prefabs("unit")
            if (recruit := unit.get(Recruit))
            and recruit.weight
            and (set(recruit.rulesets) & set(family) if ruleset.roster is None else unit.id in ruleset.roster)
        )
    )


def rules_for(catalog: Catalog, ruleset: Ruleset, players: int, also: Iterable[str] = ()) -> Rules:
    """The ruleset with the prefabs that it can bring into play, and those in `also`."""
    units = roster(catalog, ruleset)
    needed = {*units, *also, *filter(None, (ruleset.hq, ruleset.trench, ruleset.remains))}
    prefabs = {id: without_looks(catalog.get(Prefab, id)) for id in sorted(needed)}
    return Rules(ruleset, prefabs, (units,) * players)


def without_looks(prefab: Prefab) -> Prefab:
    return replace(prefab, components=tuple(part for part in prefab.components if isinstance(part, Stat)))
