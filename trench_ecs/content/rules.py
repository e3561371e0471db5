"""Picking out of a catalog the content that one match plays by."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain, cycle, islice, repeat

from components import (
    Abilities,
    Building,
    Catalog,
    Commander,
    Doctrine,
    Morale,
    Prefab,
    Recruit,
    Rules,
    Ruleset,
    Stat,
    Terrain,
)
from components.content import GAME
from systems.queries.memo import IdentityKey
from trench_ecs.content.released import RELEASED_IDS
from trench_ecs.content.shapes import references_in


def roster(catalog: Catalog, ruleset: Ruleset) -> tuple[str, ...]:
    """The units that this ruleset's shop can offer, sorted by id."""
    family = set(catalog.family(ruleset.id))
    return tuple(
        sorted(
            unit.id
            for unit in catalog.under(ruleset.id).prefabs("unit")
            if (recruit := unit.get(Recruit))
            and recruit.weight
            and (set(recruit.rulesets) & family if ruleset.roster is None else unit.id in ruleset.roster)
        )
    )


def doctrine_pool(catalog: Catalog, ruleset: Ruleset) -> tuple[str, ...]:
    """The doctrines that this ruleset can offer, sorted by id."""
    if ruleset.doctrines is None:
        return ()
    catalog = catalog.under(ruleset.id)
    family, pool = set(catalog.family(ruleset.id)), ruleset.doctrines.pool
    if pool is None:
        pool = tuple(
            one.id for one in catalog.prefabs("doctrine") if family.intersection(one[Doctrine].rulesets)
        )
    return tuple(sorted(set(pool)))


def active_commanders(catalog: Catalog) -> list[str]:
    """The commanders who bring something to a match, sorted by id."""
    return sorted(one.id for one in catalog.all(Commander) if one.abilities or one.roster is not None)


def commanders_for(
    catalog: Catalog, ruleset: Ruleset, players: int, chosen: Sequence[str | None] = ()
) -> list[str | None]:
    """Each seat's commander in play. Seats that have not chosen get those who bring something, by id."""
    if not ruleset.commanders:
        return [None] * players
    active = active_commanders(catalog.under(ruleset.id))
    usual = islice(cycle(active or [None]), players)
    return [own or default for default, own in zip(usual, chain(chosen, repeat(None)), strict=False)]


def rules_for(
    catalog: Catalog,
    ruleset: Ruleset,
    players: int,
    also: Iterable[str] = (),
    commanders: Sequence[str | None] = (),
) -> Rules:
    """The ruleset with the prefabs that it can bring into play, and those in `also`."""
    catalog = catalog.under(ruleset.id)
    leaders = commanders_for(catalog, ruleset, players, commanders)
    units, doctrines = roster(catalog, ruleset), doctrine_pool(catalog, ruleset)
    own = [id and catalog.get(Commander, id).roster for id in leaders]
    rosters = tuple(_for_sale(catalog, ids) if isinstance(ids, tuple) else units for ids in own)
    fixtures = ruleset.hq, ruleset.trench, ruleset.remains, ruleset.flags.prefab if ruleset.flags else None
    needed = [*chain(*rosters), *doctrines, *also, *filter(None, (*fixtures, *leaders))]
    return completed(Rules(ruleset, {}, rosters, doctrines), catalog, [*needed, *_always(catalog, ruleset)])


def completed(rules: Rules, catalog: Catalog, ids: Iterable[str]) -> Rules:
    """The rules with these prefabs, terrains and commanders, and with all that those name in their turn.

    What the rules already have stays as it is.
    """
    catalog = catalog.under(rules.ruleset.id)
    prefabs, terrain = dict(rules.prefabs), dict(rules.terrain)
    waiting, seen = [*ids, *_named_by(rules.ruleset, rules.ruleset.abilities)][::-1], {*prefabs, *terrain}
    while waiting:
        if (id := waiting.pop()) in seen:
            continue
        seen.add(id)
        found = prefab_or_commander(catalog, id)
        prefab = _as_prefab(found) if isinstance(found, Commander) else without_looks(found)
        if ground := prefab.get(Terrain) if prefab.kind == "terrain" else None:
            terrain[id] = ground
        if prefab.kind != "terrain" or prefab.get(Abilities) or prefab.get(Building):
            prefabs[id] = prefab
        waiting += _named_by(rules.ruleset, *prefab.components)
    if (len(prefabs), len(terrain)) == (len(rules.prefabs), len(rules.terrain)):
        return rules
    in_order = {id: terrain[id] for id in (*catalog.definitions, *terrain) if id in terrain}
    return replace(rules, prefabs=dict(sorted(prefabs.items())), terrain=in_order)


def prefab_or_commander(catalog: Catalog, id: str) -> Prefab | Commander:
    """A mod's prefab may have the id of a shipped commander, and its commander that of a shipped prefab."""
    own = catalog.definitions.get(id)
    return own if isinstance(own, Commander) else catalog.find(Prefab, id) or catalog.get(Commander, id)


def without_looks(prefab: Prefab) -> Prefab:
    return replace(prefab, components=tuple(part for part in prefab.components if isinstance(part, Stat)))


def _named_by(ruleset: Ruleset, *parts: object) -> list[str]:
    used = (part for part in parts if ruleset.morale or not isinstance(part, Morale))
    return [id for part in used for id in _prefabs_in(IdentityKey(part))]


@lru_cache(maxsize=4096)
def _prefabs_in(part: IdentityKey[object]) -> list[str]:
    return [id for kind, id in references_in(part.value) if kind in Prefab.KINDS]


def _as_prefab(commander: Commander) -> Prefab:
    """A commander as the rules carry one."""
    parts = (commander.abilities,) if commander.abilities else ()
    return Prefab(commander.id, "commander", commander.name, commander.description, parts)


def _for_sale(catalog: Catalog, ids: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted({id for id in ids if (catalog.get(Prefab, id).get(Recruit) or Recruit(0, 0)).weight}))


def _always(catalog: Catalog, ruleset: Ruleset) -> Iterator[str]:
    """What the first release put into every such match. Clients and bots have come to expect it."""
    wanted = {
        "trait": ruleset.synergies,
        "skill": ruleset.morale,
        "cloud": ruleset.morale or ruleset.doctrines,
        "terrain": True,
    }
    kinds = (prefab for prefab in catalog.all(Prefab) if wanted.get(prefab.kind))
    return (prefab.id for prefab in kinds if prefab.id.removeprefix(GAME) in RELEASED_IDS)
