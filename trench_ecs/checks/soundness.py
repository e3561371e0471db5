"""Errors that no single value shows: content with one of these could break a match or the screen."""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import pairwise

from components import (
    Ability,
    Animation,
    Catalog,
    Commander,
    Health,
    Map,
    Prefab,
    Recruit,
    Ruleset,
    Size,
    Sprite,
    Theme,
    Tiling,
    Trait,
)
from components.base import Asset, Definition
from components.content import GAME
from components.scenery import Scenery
from systems.hooks import FAULTS
from trench_ecs.content.assets import Extent
from trench_ecs.content.definitions import map_marked_in
from trench_ecs.content.kinds import NEEDS, TELLING
from trench_ecs.content.problems import Fault, Keys, Problem
from trench_ecs.content.resolving import Content
from trench_ecs.content.wording import with_article
from trench_ecs.maps.checking import ground_faults, hq_faults
from trench_ecs.maps.ground import oldest_first

JOINED_SHAPES = 16


def unsound(content: Content, shipped: Catalog) -> Iterator[Problem]:
    modded = [content.lineages[id] for id in content.catalog.definitions if content.lineages[id].is_modded]
    for _, seen, lineages in (("", content, modded), *content.modded_variants()):
        for lineage in lineages:
            faults = definition_faults(seen.catalog.definitions[lineage.id], seen, shipped)
            yield from (lineage.problem(keys, cause) for keys, cause in faults)
    yield from _rosters(content)
    yield from _headquarters(content)


def definition_faults(definition: Definition, content: Content, shipped: Catalog) -> list[Fault]:
    id, catalog = definition.id, content.catalog
    before = None if GAME + id in content.layers else shipped.definitions.get(id.removeprefix(GAME))
    faults = list(_taken_away(before, definition))
    if isinstance(definition, Prefab):
        faults += _parts(definition)
        faults += _bonuses(definition)
        faults += FAULTS(definition)
        faults += _strips(definition, content)
    elif isinstance(definition, Map):
        faults += (fault.told(catalog) for fault in ground_faults(definition, catalog))
    elif isinstance(definition, Scenery):
        faults += _scenery(definition, content.extents)
    elif isinstance(definition, Ruleset):
        faults += ruleset_faults(definition)
    return faults


def _taken_away(before: Definition | None, after: Definition) -> Iterator[Fault]:
    """The screens ask for these by name, so a mod may change them but not remove them."""
    lost: list[Keys] = []
    if isinstance(before, Theme) and isinstance(after, Theme):
        lost += [("pictures", name) for name in before.pictures if name not in after.pictures]
        lost += [("keys", action) for action in before.keys if action not in after.keys]
    elif isinstance(before, Prefab) and isinstance(after, Prefab) and before.kind == "widget":
        parts = map(type, before.components)
        lost += [("components", part.__name__) for part in parts if after.get(part) is None]
    return ((keys, "the game's screens need this; change it, but do not remove it") for keys in lost)


def _parts(prefab: Prefab) -> Iterator[Fault]:
    if prefab.kind not in NEEDS:
        return
    needs, what = NEEDS[prefab.kind], with_article(prefab.kind)
    for part in TELLING:
        name, has = part.__name__, prefab.get(part) is not None
        if part in needs and not has:
            yield ("components", name), f'{what} needs {name}; add it, or inherit it with "extends"'
        elif has and part not in needs and not (part is Size and Health in needs):
            kinds = [kind for kind, parts in NEEDS.items() if parts[:1] == (part,)]
            hint = f'; is "kind": "{kinds[0]}" missing?' if kinds and prefab.kind == "unit" else ""
            if part is Ability and all(map(prefab.get, needs)):
                hint = '; write "Abilities": {"list": [{...}]}'
            yield ("components", name), f"{what} cannot have {name}{hint}"


def _strips(prefab: Prefab, content: Content) -> list[Fault]:
    faults: list[Fault] = []
    tiling = prefab.get(Tiling)
    joined = [(Sprite.__name__, "image"), (Tiling.__name__, "front")] if tiling and tiling.joins else []

    def measure(_: Asset, key: str, keys: Keys) -> str:
        if keys[1:3] in joined:
            faults.extend(_strip(content.extents, key, keys, JOINED_SHAPES))
        elif keys[1:2] in ((Animation.__name__,), (Tiling.__name__,)):
            faults.extend(_strip(content.extents, key, keys, 1))
        return key

    if content.extents:
        map_marked_in(prefab.kind, content.bodies[prefab.id], Asset, measure)
    return faults


def _scenery(scenery: Scenery, extents: Mapping[str, Extent]) -> Iterator[Fault]:
    for name in ("fill", "ripples", "current", "patch", "joined"):
        if (key := getattr(scenery, name)) in extents:
            (width, height), count = extents[key], JOINED_SHAPES if name in ("patch", "joined") else 1
            if width % (height * count):
                wanted = "square frames side by side" + (f", in sets of {count}" if count > 1 else "")
                yield (name,), f"expected {wanted}, but the picture is {width} × {height}"


def _strip(extents: Mapping[str, Extent], key: str, keys: Keys, frames_in_a_set: int) -> Iterator[Fault]:
    if key in extents:
        width, height = extents[key]
        if width % (height * frames_in_a_set):
            sets = f", in sets of {frames_in_a_set} as Tiling.joins is on" if frames_in_a_set > 1 else ""
            yield keys, f"expected square frames side by side{sets}, but the picture is {width} × {height}"


def ruleset_faults(ruleset: Ruleset) -> Iterator[Fault]:
    for index, phase in enumerate(ruleset.phases):
        if phase in ruleset.phases[:index]:
            yield ("phases", index), f'the phase "{phase}" comes twice'
        elif phase == "open" and len(set(ruleset.phases)) > 1:
            yield ("phases", index), 'an open turn has no other phases: write ["open"], or leave "open" out'
    tiers = ruleset.shop.tiers if ruleset.shop else ()
    yield from _rising([row.from_value for row in tiers], ("shop", "tiers"), "from_value")
    if ruleset.reserve and ruleset.reserve.max_slots < ruleset.reserve.slots:
        yield ("reserve", "max_slots"), f"expected at least the {ruleset.reserve.slots} slots at the start"
    yield from FAULTS(ruleset)


def _bonuses(prefab: Prefab) -> Iterator[Fault]:
    if trait := prefab.get(Trait):
        yield from _rising(
            [bonus.units for bonus in trait.bonuses], ("components", "Trait", "bonuses"), "units"
        )


def _rising(values: list[int], keys: Keys, name: str) -> Iterator[Fault]:
    for index, (before, value) in enumerate(pairwise(values), 1):
        if value <= before:
            yield (*keys, index, name), f"expected more than the {before} before it, but found {value}"


def _rosters(content: Content) -> Iterator[Problem]:
    for ruleset in content.catalog.all(Ruleset):
        if ruleset.roster:
            yield from _unpriced(ruleset, content.under(ruleset.id))
    for seen in (content, *map(content.under, content.variants)):
        for commander in seen.catalog.all(Commander):
            yield from _unpriced(commander, seen)


def _unpriced(seller: Ruleset | Commander, content: Content) -> Iterator[Problem]:
    for index, id in enumerate(seller.roster or ()):
        unit, lineages = content.catalog.find(Prefab, id), content.lineages
        if unit and unit.kind == "unit" and unit.get(Recruit) is None:
            # A child that only inherits the roster would say it all again.
            writer = lineages[seller.id]
            while writer.parent and not any(entry.depth_of(("roster",)) for entry in writer.layers):
                writer = writer.parent
            cause = f'"{id}" is in the roster of {writer.id}, but has no Recruit, so it has no price'
            if writer.is_modded:
                yield writer.problem(("roster", index), cause)
            else:
                yield lineages[unit.id].problem(("components", "Recruit"), cause)


def _headquarters(content: Content) -> Iterator[Problem]:
    """A map must fit the HQ of each ruleset that names it, and any other map that of the oldest ruleset."""
    rulesets = oldest_first(content.catalog)
    seen = cache(content.under)
    for layout in content.catalog.all(Map):
        for ruleset in [ruleset for ruleset in rulesets if ruleset.map == layout.id] or rulesets[:1]:
            yield from _misfits(layout, ruleset, seen(ruleset.id))


def _misfits(layout: Map, ruleset: Ruleset, content: Content) -> Iterator[Problem]:
    catalog, lineages = content.catalog, content.lineages
    hq = catalog.find(Prefab, ruleset.hq)
    if hq is None or not any(lineages[id].is_modded for id in (layout.id, ruleset.id, hq.id)):
        return
    own = [*lineages[ruleset.id].layers, *(entry for entry in lineages[hq.id].entries if entry.heading.for_)]
    is_meant = ruleset.map == layout.id and not all(entry.assets.trusted for entry in own)
    if lineages[layout.id].is_later and not is_meant:
        return  # The mod may be older than the map.
    for keys, cause in (fault.told(catalog) for fault in hq_faults(layout, catalog, hq.get(Size))):
        if lineages[layout.id].is_modded:
            yield lineages[layout.id].problem(keys, cause)
        elif lineages[hq.id].is_modded:
            yield lineages[hq.id].problem(("components", "Size"), f"on {layout.id}, {cause}")
        else:
            yield lineages[ruleset.id].problem(("map",), f"on {layout.id}, {cause}")
