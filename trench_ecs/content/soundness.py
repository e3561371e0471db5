"""Errors that no single value shows: content with one of these could break a match or the screen."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from components import (
    Animation,
    Catalog,
    Cloud,
    Component,
    Doctrine,
    Flag,
    Ground,
    Headquarters,
    Health,
    Loot,
    Map,
    Prefab,
    Recruit,
    Ruleset,
    Size,
    Skill,
    Sprite,
    Terrain,
    Theme,
    Tile,
    Tiling,
    Trait,
    Trench,
)
from components.base import Asset, Definition
from components.view import footprint
from trench_ecs.content.assets import Extent
from trench_ecs.content.definitions import map_marked_in
from trench_ecs.content.problems import Fault, Keys, Problem
from trench_ecs.content.resolving import Content
from trench_ecs.content.wording import with_article

# The rules tell things on the board apart by these components. So each kind needs its own, and no other's.
NEEDS: dict[str, tuple[type[Component], ...]] = {
    "unit": (Health,),
    "hq": (Headquarters, Health),
    "trench": (Trench,),
    "remains": (Loot,),
    "terrain": (),
    "flag": (Flag,),
    "cloud": (Cloud,),
    "skill": (Skill,),
    "trait": (Trait,),
    "doctrine": (Doctrine,),
}
TELLING = (Health, Headquarters, Size, Trench, Loot, Flag, Cloud, Skill, Trait, Doctrine)
JOINED_SHAPES = 16


def unsound(content: Content, shipped: Catalog) -> Iterator[Problem]:
    catalog = content.catalog
    for id, definition in catalog.definitions.items():
        lineage = content.lineages[id]
        if not lineage.is_modded:
            continue
        faults = list(_taken_away(shipped.definitions.get(id), definition))
        if isinstance(definition, Prefab):
            faults += _parts(definition)
            faults += _bonuses(definition)
            faults += _strips(definition, content)
        elif isinstance(definition, Map):
            faults += map_faults(definition, catalog)
        elif isinstance(definition, Ruleset):
            faults += _ruleset(definition)
        yield from (lineage.problem(keys, cause) for keys, cause in faults)
    yield from _rosters(content)
    yield from _headquarters(content)


def hq_misfits(layout: Map, size: Size | None) -> Iterator[Fault]:
    """Why HQs of this size cannot stand on the map."""
    for player, side in enumerate(layout.sides):
        tiles = footprint(side.hq, size)
        if cause := next(filter(None, (_outside_zone(layout, tile, player) for tile in tiles)), None):
            yield ("sides", player, "hq"), f"the HQ covers {len(tiles)} tiles, and {cause}"
        for index, tile in enumerate(side.spawn):
            if tile in tiles:
                yield ("sides", player, "spawn", index), f"{list(tile)} is under the HQ"
        for index, unit in enumerate(layout.units):
            if unit.at in tiles:
                yield ("units", index, "at"), f"{list(unit.at)} is under the HQ"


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
        elif has and part not in needs and not (part is Size and Headquarters in needs):
            kinds = [kind for kind, parts in NEEDS.items() if parts[:1] == (part,)]
            hint = f'; is "kind": "{kinds[0]}" missing?' if kinds and prefab.kind == "unit" else ""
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


def _strip(extents: Mapping[str, Extent], key: str, keys: Keys, frames_in_a_set: int) -> Iterator[Fault]:
    if key in extents:
        width, height = extents[key]
        if width % (height * frames_in_a_set):
            sets = f", in sets of {frames_in_a_set} as Tiling.joins is on" if frames_in_a_set > 1 else ""
            yield keys, f"expected square frames side by side{sets}, but the picture is {width} × {height}"


def _ruleset(ruleset: Ruleset) -> Iterator[Fault]:
    for index, phase in enumerate(ruleset.phases):
        if phase in ruleset.phases[:index]:
            yield ("phases", index), f'the phase "{phase}" comes twice'
    tiers = ruleset.shop.tiers if ruleset.shop else ()
    yield from _rising([row.from_value for row in tiers], ("shop", "tiers"), "from_value")
    if ruleset.reserve and ruleset.reserve.max_slots < ruleset.reserve.slots:
        yield ("reserve", "max_slots"), f"expected at least the {ruleset.reserve.slots} slots at the start"
    if ruleset.merge and ruleset.merge.pair_size and ruleset.merge.pair_size <= ruleset.merge.size:
        yield ("merge", "pair_size"), f"expected more than the {ruleset.merge.size} that become one"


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
        for index, id in enumerate(ruleset.roster or ()):
            unit = content.catalog.find(Prefab, id)
            if unit and unit.kind == "unit" and unit.get(Recruit) is None:
                cause = f'"{id}" is in the roster of {ruleset.id}, but has no Recruit, so it has no price'
                if content.lineages[ruleset.id].is_modded:
                    yield content.lineages[ruleset.id].problem(("roster", index), cause)
                else:
                    yield content.lineages[id].problem(("components", "Recruit"), cause)


def map_faults(layout: Map, catalog: Catalog) -> Iterator[Fault]:
    width, players = len(layout.rows[0]), len(layout.sides)
    for y, row in enumerate(layout.rows):
        if len(row) != width:
            yield ("rows", y), f"expected {width} characters, as in the first row, but found {len(row)}"
        for mark in sorted(set(row) - {" ", *layout.legend}):
            yield ("rows", y), f'"{mark}" is not in the legend'
    for mark, ground in layout.legend.items():
        if mark == " ":
            yield ("legend", mark), "a space is always a hole"
        if ground.zone is not None and ground.zone >= players:
            yield ("legend", mark, "zone"), f"the players are 0 to {players - 1}, but found {ground.zone}"
        if ground.zone is not None and (ground.trench or ground.flag is not None):
            yield ("legend", mark), "a spawn zone can have no flag and no trench"
        if (ground.zone is not None or ground.trench or ground.flag is not None) and _is_hole(
            ground, catalog
        ):
            yield (
                ("legend", mark, "terrain"),
                "a zone, a flag or a trench needs terrain that a unit can be on",
            )
    if len({side.team for side in layout.sides}) == 1 and layout.sides[0].team is not None:
        yield ("sides",), "all the players are in one team, so nobody has an enemy"
    yield from _starting_units(layout, catalog)
    for player, side in enumerate(layout.sides):
        if side.home_column >= width:
            yield ("sides", player, "home_column"), f"the columns are 0 to {width - 1}"
        seen = set()
        for index, tile in enumerate(side.spawn):
            twice = f"{list(tile)} comes twice" if tile in seen else None
            if cause := twice or _outside_zone(layout, tile, player):
                yield ("sides", player, "spawn", index), cause
            seen.add(tile)


def _starting_units(layout: Map, catalog: Catalog) -> Iterator[Fault]:
    taken = set()
    for index, unit in enumerate(layout.units):
        (x, y), keys = unit.at, ("units", index)
        inside = 0 <= y < len(layout.rows) and 0 <= x < len(layout.rows[y])
        ground = layout.legend.get(layout.rows[y][x]) if inside else None
        if unit.player >= len(layout.sides):
            yield (*keys, "player"), f"the players are 0 to {len(layout.sides) - 1}, but found {unit.player}"
        if ground is None or _is_hole(ground, catalog):
            yield (*keys, "at"), f"no unit can be at {list(unit.at)}"
        elif unit.at in taken:
            yield (*keys, "at"), f"{list(unit.at)} comes twice"
        taken.add(unit.at)


def _is_hole(ground: Ground, catalog: Catalog) -> bool:
    prefabs = filter(None, (catalog.find(Prefab, id) for id in ground.terrain))
    return any(not (prefab.get(Terrain) or Terrain()).passable for prefab in prefabs)


def _headquarters(content: Content) -> Iterator[Problem]:
    """A map must fit the HQ of each ruleset that names it, and any other map that of the first ruleset."""
    catalog, lineages = content.catalog, content.lineages
    rulesets = catalog.all(Ruleset)
    for layout in catalog.all(Map):
        for ruleset in [ruleset for ruleset in rulesets if ruleset.map == layout.id] or rulesets[:1]:
            hq = catalog.find(Prefab, ruleset.hq)
            for keys, cause in hq_misfits(layout, hq.get(Size)) if hq else ():
                if lineages[layout.id].is_modded:
                    yield lineages[layout.id].problem(keys, cause)
                elif lineages[ruleset.hq].is_modded:
                    yield lineages[ruleset.hq].problem(("components", "Size"), f"on {layout.id}, {cause}")
                else:
                    yield lineages[ruleset.id].problem(("map",), f"on {layout.id}, {cause}")


def _outside_zone(layout: Map, tile: Tile, player: int) -> str | None:
    x, y = tile
    if not (0 <= y < len(layout.rows) and 0 <= x < len(layout.rows[y])):
        return f"{list(tile)} is off the board"
    ground = layout.legend.get(layout.rows[y][x])
    return None if ground and ground.zone == player else f"{list(tile)} is not in the zone of player {player}"
