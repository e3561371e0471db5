"""Picking out of a catalog the content that one match plays by."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from components import Catalog, Doctrine, Prefab, Recruit, Rules, Ruleset, Skill, Stat, Summon, Terrain


def roster(catalog: Catalog, ruleset: Ruleset) -> tuple[str, ...]:
    """The units that this ruleset's shop can offer, sorted by id."""
    family = _family(catalog, ruleset)
    return tuple(
        sorted(
            unit.id
            for unit in catalog.prefabs("unit")
            if (recruit := unit.get(Recruit))
            and recruit.weight
            and (set(recruit.rulesets) & family if ruleset.roster is None else unit.id in ruleset.roster)
        )
    )


def doctrine_pool(catalog: Catalog, ruleset: Ruleset) -> tuple[str, ...]:
    """The doctrines that this ruleset can offer, sorted by id."""
    if ruleset.doctrines is None:
        return ()
    family, pool = _family(catalog, ruleset), ruleset.doctrines.pool
    if pool is None:
        pool = tuple(
            one.id for one in catalog.prefabs("doctrine") if family.intersection(one[Doctrine].rulesets)
        )
    return tuple(sorted(set(pool)))


def rules_for(catalog: Catalog, ruleset: Ruleset, players: int, also: Iterable[str] = ()) -> Rules:
    """The ruleset with the prefabs that it can bring into play, and those in `also`."""
    units, doctrines = roster(catalog, ruleset), doctrine_pool(catalog, ruleset)
    fixtures = ruleset.hq, ruleset.trench, ruleset.remains, ruleset.flags.prefab if ruleset.flags else None
    needed = {*units, *doctrines, *also, *filter(None, fixtures), *_abilities(catalog, ruleset)}
    prefabs = {id: without_looks(catalog.get(Prefab, id)) for id in sorted(needed)}
    terrain = {one.id: one[Terrain] for one in catalog.prefabs("terrain") if one.get(Terrain)}
    return Rules(ruleset, prefabs, (units,) * players, doctrines, terrain)


def without_looks(prefab: Prefab) -> Prefab:
    return replace(prefab, components=tuple(part for part in prefab.components if isinstance(part, Stat)))


def _abilities(catalog: Catalog, ruleset: Ruleset) -> Iterator[str]:
    """All skills and traits, and not just the roster's: the sandbox can bring in any unit later."""
    wanted = {
        "trait": ruleset.synergies,
        "skill": ruleset.morale,
        "cloud": ruleset.morale or ruleset.doctrines,
    }
    for prefab in catalog.all(Prefab):
        if wanted.get(prefab.kind):
            yield prefab.id
            if skill := prefab.get(Skill):
                yield from (effect.unit for effect in skill.effects if isinstance(effect, Summon))


def _family(catalog: Catalog, ruleset: Ruleset) -> set[str]:
    line = [ruleset.id]
    while line[-1] in catalog.parents:
        line.append(catalog.parents[line[-1]])
    return set(line)
