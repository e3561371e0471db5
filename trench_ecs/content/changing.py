"""Entries with `for`: what a ruleset changes in a prefab or a commander, for its own matches alone."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from components import Catalog
from components.base import Definition
from trench_ecs.content.definitions import Body, build, inherited
from trench_ecs.content.entries import Entry
from trench_ecs.content.lineage import Lineage
from trench_ecs.content.problems import Problem

Changes = dict[str, Definition]


@dataclass
class Changer:
    """Builds each definition again for the rulesets that change it or one of its ancestors."""

    catalog: Catalog
    lineages: Mapping[str, Lineage]
    bodies: Mapping[str, Body]
    layered: Callable[[Body, Entry, Lineage], Body]
    dressed: Callable[[Body, Lineage], Body]
    problems: list[Problem]

    def changes(self, base: Catalog, known: Mapping[str, Lineage]) -> dict[str, Changes]:
        """By ruleset. What no mod has touched is taken from `base`."""
        named = (entry.heading.for_ for lineage in self.lineages.values() for entry in lineage.changes)
        return {
            ruleset: self._under(ruleset, base.changes.get(ruleset, {}), known)
            for ruleset in dict.fromkeys(filter(None, named))
        }

    def _under(self, ruleset: str, before: Mapping[str, Definition], known: Mapping[str, Lineage]) -> Changes:
        family, bodies, found = self.catalog.family(ruleset)[::-1], dict[str, Body](), Changes()
        for id, lineage in self.lineages.items():
            own = [entry for one in family for entry in lineage.changes if entry.heading.for_ == one]
            if lineage.parent and lineage.parent.id in bodies:
                body = inherited(bodies[lineage.parent.id], lineage.layers[0].written_id or id)
                entries = [*lineage.layers, *own]
            elif own:
                body, entries = self.bodies[id], own
            else:
                continue
            for entry in entries:
                body = self.layered(body, entry, lineage)
            bodies[id] = body
            if id in before and known.get(id) == lineage:
                found[id] = before[id]
            elif id in self.catalog.definitions:
                definition, faults = build(id, lineage.kind, self.dressed(body, lineage))
                if definition:
                    found[id] = definition
                # A mod that knew nothing of the ruleset is not at fault, and keeps its own version there.
                for entry in (
                    own[-1:] if own and (not own[-1].assets.trusted or not lineage.is_modded) else ()
                ):
                    self.problems += (entry.problem(keys, cause) for keys, cause in faults)
        return found
