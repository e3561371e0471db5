"""Keeping what the game has added playable under mods that are older than it."""

from dataclasses import replace

from components import Catalog, Map, Prefab, Ruleset, Size
from trench_ecs.checks.soundness import definition_faults
from trench_ecs.content.changing import is_unaware
from trench_ecs.content.resolving import Content, as_shipped, is_later_child
from trench_ecs.maps.checking import hq_misfits


def shield(content: Content, base: Content) -> None:
    """Where a later addition and a mod do not go together, neither is at fault. So each stays as it was."""
    for ruleset in content.catalog.all(Ruleset):
        lineage = content.lineages[ruleset.id]
        if (
            lineage.is_modded
            and is_later_child(lineage, base)
            and definition_faults(ruleset, content, base.catalog)
        ):
            content.bodies[ruleset.id], shipped = as_shipped(lineage, base, content)
            definitions = {**content.catalog.definitions, ruleset.id: shipped}
            content.catalog = replace(content.catalog, definitions=definitions)
    for id, variants in list(content.variants.items()):
        changed = content.under(id)
        content.variants[id] = {
            id: one
            for id, one in variants.items()
            if not (is_unaware(one.lineage) and definition_faults(one.definition, changed, base.catalog))
        }
    content.catalog = content.changed_catalog()
    for ruleset in content.catalog.all(Ruleset):
        if is_later_child(content.lineages[ruleset.id], base):
            _fit_hq(ruleset, content, base.catalog)


def _fit_hq(ruleset: Ruleset, content: Content, shipped: Catalog) -> None:
    """A mod that made the HQ bigger could make room for it only on the maps that it knew."""
    catalog, usual = content.catalog, shipped.get(Ruleset, ruleset.id)
    hq, layout = catalog.under(ruleset.id).find(Prefab, ruleset.hq), catalog.find(Map, ruleset.map)
    size = shipped.under(usual.id).get(Prefab, usual.hq).get(Size)
    if hq is None or layout is None or hq.get(Size) == size or not any(hq_misfits(layout, hq.get(Size))):
        return
    if is_unaware(content.under(ruleset.id).lineages[hq.id]):
        parts = (*(part for part in hq.components if not isinstance(part, Size)), *filter(None, [size]))
        before = next((catalog.changes[id] for id in catalog.family(ruleset.id) if id in catalog.changes), {})
        own = {**before, hq.id: replace(hq, components=parts)}
        content.catalog = replace(catalog, changes={**catalog.changes, ruleset.id: own})
