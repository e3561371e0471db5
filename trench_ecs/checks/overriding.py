"""Notes about patches that a ruleset sets aside for values of its own."""

from collections.abc import Iterator
from typing import Any

from trench_ecs.content.definitions import Body
from trench_ecs.content.entries import Entry
from trench_ecs.content.lineage import Lineage
from trench_ecs.content.problems import Keys, Problem, key_path
from trench_ecs.content.resolving import Content

MOST_NAMED = 3


def overridden(content: Content) -> Iterator[Problem]:
    for ruleset, variants in content.variants.items():
        parent = content.catalog.parents.get(ruleset)
        before = content.under(parent) if parent else content
        for id, variant in variants.items():
            if own := [entry for entry in variant.lineage.layers if entry.heading.for_ == ruleset]:
                advice = f'add {{"id": "{id}", "for": "{ruleset}", ...}}'
                for entry, lost in _lost(before.lineages[id], before.bodies[id], variant.body, own, content):
                    yield _note(entry, lost, ruleset, advice)
    for id, lineage in content.lineages.items():
        if lineage.kind == "ruleset" and lineage.parent and lineage.layers[0].assets.trusted:
            bodies = content.bodies[lineage.parent.id], content.bodies[id]
            for entry, lost in _lost(lineage.parent, *bodies, list(lineage.layers), content):
                if lost := [keys for keys in lost if keys not in (("name",), ("description",))]:
                    yield _note(entry, lost, id, f'add {{"id": "{id}", ...}}')


def _lost(
    lineage: Lineage, before: Body, after: Body, changes: list[Entry], content: Content
) -> Iterator[tuple[Entry, list[Keys]]]:
    """Each patch with the keys that `changes` take from it. What its own mod sets again is meant."""
    for entry in lineage.entries:
        if entry.assets.trusted or entry.assets is content.layers[entry.heading.id][0].assets:
            continue
        again = [one for one in changes if one.assets is entry.assets]
        lost = [
            keys
            for keys, value in entry.settings().items()
            if _at(before, keys) == value != _at(after, keys)
            and all(one.depth_of(keys) < len(keys) for one in again)
        ]
        if lost:
            yield entry, lost


def _note(entry: Entry, lost: list[Keys], ruleset: str, advice: str) -> Problem:
    names = ", ".join(key_path(keys[keys[0] == "components" :] or keys) for keys in lost[:MOST_NAMED])
    more = f" and {len(lost) - MOST_NAMED} more" if len(lost) > MOST_NAMED else ""
    return entry.note(lost[0], f'"{ruleset}" overrides {names}{more}; to patch it there too, {advice}')


def _at(value: Any, keys: Keys) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value
