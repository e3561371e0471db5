"""What a ruleset has to be measured: its maps, commanders, units and doctrines."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from hashlib import blake2b
from pathlib import Path

from components import Catalog, Map, Mind, Ruleset
from trench_ecs.content.problems import BadInput, Problem, did_you_mean
from trench_ecs.content.rules import active_commanders, rules_for
from trench_ecs.mods.loading import load_catalog

OWN_MAPS = {
    "frontline": ("no_mans_land", "three_ways", "four_corners", "two_fronts"),
    "breakthrough": (
        *("vey_bridges", "beacon_hill", "orlen_woods"),
        *("three_parishes", "junction", "two_rivers"),
    ),
}
"""A ruleset that extends one of these has the same. Any other has only its default map."""


@dataclass(frozen=True)
class Arena:
    catalog: Catalog
    """As the ruleset sees it."""
    ruleset: Ruleset
    commanders: tuple[str, ...]
    units: tuple[str, ...]
    doctrines: tuple[str, ...]
    numbers: str
    """A digest of the rules, the maps and the computer players' weights. It knows nothing of the code."""

    def maps(self, named: Sequence[str] = ()) -> list[Map]:
        """These, or else the ruleset's own."""
        known = {one.id: one for one in self.catalog.all(Map)}
        for id in named:
            if id not in known:
                raise BadInput(Problem("", "--maps", f'unknown map "{id}"{did_you_mean(id, known)}'))
        own = next((OWN_MAPS[id] for id in self.catalog.family(self.ruleset.id) if id in OWN_MAPS), ())
        ids = named or (self.ruleset.map, *own)
        return [known[id] for id in dict.fromkeys(ids) if id in known]


@cache
def arena_of(id: str, mods: tuple[Path, ...] = ()) -> Arena:
    """Each process loads it once."""
    catalog = load_catalog(mods).under(id)
    if (ruleset := catalog.find(Ruleset, id)) is None:
        hint = did_you_mean(id, (one.id for one in catalog.all(Ruleset))) or "; is a --mod missing?"
        raise BadInput(Problem("", "--ruleset", f'unknown ruleset "{id}"{hint}'))
    commanders = tuple(active_commanders(catalog)) if ruleset.commanders else ()
    rules = rules_for(catalog, ruleset, len(commanders) or 1, (), commanders)
    units = tuple(sorted({unit for roster in rules.rosters for unit in roster}))
    numbers = blake2b(repr((rules, catalog.all(Map), catalog.all(Mind))).encode(), digest_size=4).hexdigest()
    return Arena(catalog, ruleset, commanders, units, rules.doctrines, numbers)
