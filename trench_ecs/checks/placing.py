"""Which components do something on which kinds. This is read off the shipped content."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from components import Abilities, Armour, Building, Catalog, Commander, Prefab, Sight, Size, Tiling
from components.base import Definition, Look
from components.doctrines import Hardening
from components.veterans import Fits, Kit
from trench_ecs.checks.usage import every_version, listed
from trench_ecs.content.definitions import Body
from trench_ecs.content.problems import Fault
from trench_ecs.content.wording import with_article

Homes = dict[str, set[str]]
"""By a component's name, the kinds on which it works. One that is not here may be anywhere."""

ALSO_WORKS_ON = {
    Armour: ("hq",),
    Sight: ("hq", "flag"),
    Size: ("unit",),
    Tiling: ("remains",),
    Building: ("terrain",),
    Abilities: ("unit", "hq", "trait", "terrain", "trench", "cloud", "flag", "doctrine", "kit", "perk"),
    Fits: ("kit", "perk"),
    Hardening: ("kit", "perk"),
    Kit: ("kit",),
}
"""The kinds on which a component works, though nothing shipped has it there."""


def homes(shipped: Catalog) -> Homes:
    found = {part.__name__: set(kinds) for part, kinds in ALSO_WORKS_ON.items()}
    for prefab in (one for one in every_version(shipped) if isinstance(one, Prefab)):
        for part in prefab.components:
            found.setdefault(type(part).__name__, set()).add(prefab.kind)
    return found


def misplaced(kind: str, body: Body, kinds: Homes) -> Iterator[Fault]:
    for name, part in (body.get("components") or {}).items():
        if part is not None and kind not in kinds.get(name, {kind}):
            right = listed(map(with_article, sorted(kinds[name])))
            yield ("components", name), f"{name} does nothing on {with_article(kind)}; it is for {right}"


def drawable(catalog: Catalog, shipped: Catalog) -> Catalog:
    """The catalog with stand-ins for the pictures that commanders lack.

    Widgets' looks are taken off other things, which have no box to paint them in.
    """
    model = next(iter(shipped.all(Commander)), None)
    boxed = {name for name, kinds in homes(shipped).items() if kinds == {"widget"}}

    def tidied(one: Definition) -> Definition:
        if isinstance(one, Commander) and model:
            run = one.run or one.idle or model.run
            return replace(one, portrait=one.portrait or model.portrait, idle=one.idle or model.idle, run=run)
        if not isinstance(one, Prefab) or one.kind == "widget":
            return one
        kept = [
            part for part in one.components if not (isinstance(part, Look) and type(part).__name__ in boxed)
        ]
        return one if len(kept) == len(one.components) else replace(one, components=tuple(kept))

    def all_tidied(definitions: Mapping[str, Definition]) -> dict[str, Definition]:
        return {id: tidied(one) for id, one in definitions.items()}

    changes = {ruleset: all_tidied(changed) for ruleset, changed in catalog.changes.items()}
    return replace(catalog, definitions=all_tidied(catalog.definitions), changes=changes)
