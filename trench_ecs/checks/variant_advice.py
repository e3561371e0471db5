"""Giving advice once more, for definitions as the rulesets change them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from components.base import Definition
from trench_ecs.content.changing import is_unaware
from trench_ecs.content.problems import Fault, Problem
from trench_ecs.content.resolving import Content


def in_rulesets(
    content: Content, faults_of: Callable[[Definition, Content], Iterable[Fault]]
) -> Iterator[Problem]:
    """The faults that the plain definition does not have. A mod that never says `for` gets only notes."""
    said: dict[str, set[Fault]] = {}
    for ruleset, changed, lineages in content.modded_variants():
        for lineage in lineages:
            id = lineage.id
            if id not in said:
                said[id] = set(faults_of(content.catalog.definitions[id], content))
            for fault in faults_of(changed.catalog.definitions[id], changed):
                if fault not in said[id]:
                    said[id].add(fault)
                    problem = lineage.problem(fault[0], f"in {ruleset}, {fault[1]}", warning=True)
                    yield replace(problem, note=is_unaware(lineage))
