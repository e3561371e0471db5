"""Entries with `for`: what a ruleset changes in a prefab, a commander or a mind, for its own matches."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace

from components import Catalog, Commander, Look, Mind, Prefab
from components.base import COMPONENTS, Definition
from trench_ecs.content.definitions import Body, build, inherited
from trench_ecs.content.dressing import Dresser
from trench_ecs.content.entries import Entry
from trench_ecs.content.lineage import MAX_SUGGESTIONS, Lineage
from trench_ecs.content.problems import Fault, Problem
from trench_ecs.content.wording import unknown, with_article

CHANGEABLE = (
    *(one for one in Prefab.KINDS if one not in ("effect", "widget")),
    *Commander.KINDS,
    *Mind.KINDS,
)
"""The kinds that a match's rules carry, and those who play it."""
SHOWN_KEYS = ("name", "portrait", "idle", "run")
MAX_RULESETS = 16
"""Each builds again all that inherits from what it changes."""


@dataclass(frozen=True)
class Variant:
    """A definition as one ruleset has it. Its entries with `for` are the last of its lineage's layers."""

    lineage: Lineage
    body: Body
    definition: Definition


Variants = dict[str, dict[str, Variant]]
"""By ruleset, and then by id."""


@dataclass
class Changer:
    """Builds each definition again for the rulesets that change it or one of its ancestors."""

    catalog: Catalog
    lineages: Mapping[str, Lineage]
    bodies: Mapping[str, Body]
    located: Callable[[Entry, str], Body]
    dresser: Dresser
    problems: list[Problem]

    def variants(self, before: Variants) -> Variants:
        """What no mod has touched is taken from `before`."""
        sound = dict(self._sound_entries())
        rulesets = list(dict.fromkeys(sound.values()))
        if too_many := [entry for entry, ruleset in sound.items() if ruleset in rulesets[MAX_RULESETS:]]:
            cause = f"more than {MAX_RULESETS} rulesets have changes of their own, which is the limit"
            self.problems.append(too_many[0].problem(("for",), cause))
        return {id: self._under(id, sound, before.get(id, {})) for id in rulesets[:MAX_RULESETS]}

    def _sound_entries(self) -> Iterator[tuple[Entry, str]]:
        """Each with its ruleset, and the game's own first."""
        entries = [(entry, lineage.kind) for lineage in self.lineages.values() for entry in lineage.changes]
        for entry, kind in sorted(entries, key=lambda pair: not pair[0].assets.trusted):
            ruleset = entry.heading.for_ or ""
            faults = [*self._ruleset_faults(ruleset), *_unchangeable(entry, kind)]
            self.problems += (entry.problem(keys, cause) for keys, cause in faults)
            if not faults:
                yield entry, ruleset

    def _ruleset_faults(self, id: str) -> Iterator[Fault]:
        if id not in self.lineages:
            rulesets = (one.id for one in self.lineages.values() if one.kind == "ruleset")
            yield ("for",), unknown("ruleset", id, rulesets if len(self.problems) < MAX_SUGGESTIONS else ())
        elif (kind := self.lineages[id].kind) != "ruleset":
            yield ("for",), f'expected a ruleset, but "{id}" is {with_article(kind)}'

    def _under(self, ruleset: str, sound: dict[Entry, str], before: dict[str, Variant]) -> dict[str, Variant]:
        family, found = self.catalog.family(ruleset)[::-1], dict[str, Variant]()
        for id, plain in self.lineages.items():
            own = [entry for one in family for entry in plain.changes if sound.get(entry) == one]
            parent = found.get(plain.parent.id) if plain.parent else None
            if not (own or parent) or id not in self.catalog.definitions:
                continue
            lineage = replace(
                plain, layers=(*plain.layers, *own), parent=parent.lineage if parent else plain.parent
            )
            if id in before and before[id].lineage == lineage:
                found[id] = before[id]
                continue
            body = inherited(parent.body, plain.layers[0].written_id or id) if parent else self.bodies[id]
            for entry in lineage.layers if parent else own:
                body = self._layered(body, entry, lineage)
            definition, faults = build(id, lineage.kind, self.dresser.dressed(body, lineage))
            if definition:
                found[id] = Variant(lineage, body, definition)
            elif not is_unaware(lineage):
                self.problems += (lineage.problem(keys, cause) for keys, cause in faults)
        return found

    def _layered(self, below: Body, entry: Entry, lineage: Lineage) -> Body:
        above = self.located(entry, lineage.kind)
        if entry.heading.for_ and entry.assets.trusted and "components" in above:
            # The game's change does not bring back a part of a component that a mod has removed.
            had = below.get("components", {})
            parts = {
                name: part for name, part in above["components"].items() if had.get(name, {}) is not None
            }
            above = above | {"components": parts}
        return self.dresser.layered(below, above, lineage)


def is_unaware(lineage: Lineage) -> bool:
    """Whether mods have a hand in a variant, but none with `for`. They may be older than its ruleset."""
    return lineage.is_modded and all(one.assets.trusted for one in lineage.entries if one.heading.for_)


def _unchangeable(entry: Entry, kind: str) -> Iterator[Fault]:
    if kind not in CHANGEABLE:
        hint = f'patch "{entry.heading.for_}" itself' if kind == "ruleset" else 'leave out "for"'
        yield ("for",), f"{with_article(kind)} is the same in every ruleset; {hint}"
        return
    cause = 'names and looks are the same in every ruleset; set this in an entry without "for"'
    yield from (((key,), cause) for key in SHOWN_KEYS if key in entry.body)
    parts = entry.body.get("components")
    for name in parts if isinstance(parts, dict) else ():
        if issubclass(COMPONENTS.get(name, object), Look):
            yield ("components", name), cause
