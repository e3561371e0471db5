"""Worlds that do not touch each other, on top of esper's single current one."""

import weakref
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any, Self, TypeVar

import esper

T = TypeVar("T")

_names = count()


class World:
    """An esper world. Inside `with world:`, esper's functions work on it. Never yield or await there."""

    def __init__(self, systems: Iterable[esper.Processor] = ()) -> None:
        self._name = f"trench-{next(_names)}"
        self._outer: list[str] = []
        with self:
            for system in systems:
                esper.add_processor(system)
        weakref.finalize(self, esper.delete_world, self._name).atexit = False

    def __enter__(self) -> Self:
        self._outer.append(esper.current_world)
        esper.switch_world(self._name)
        return self

    def __exit__(self, *_: object) -> None:
        esper.switch_world(self._outer.pop())

    def entity_count(self) -> int:
        with self:
            return sum(1 for _ in esper.get_entities())


def single(kind: type[T]) -> T:
    """The current world's one component of this kind."""
    return esper.get_component(kind)[0][1]


@dataclass(slots=True)
class Journal:
    """The entities that `put` has changed, in a world that keeps a journal."""

    entities: set[int] = field(default_factory=set)
    seal: object = None
    """esper answers a query with one list until anything changes. This is that list at the last entry."""

    def is_complete(self) -> bool:
        """False once anything has changed by other means than `put`."""
        return esper.get_component(Journal) is self.seal

    def start(self) -> None:
        self.entities, self.seal = set(), esper.get_component(Journal)


def put(entity: int, component: object) -> None:
    """Add or replace a component. It is `esper.add_component`, but the next snapshot is quicker."""
    found = esper.get_component(Journal)
    esper.add_component(entity, component)
    if found and found is (journal := found[0][1]).seal:
        journal.entities.add(entity)
        journal.seal = esper.get_component(Journal)


def change(entity: int, kind: type[Any], **fields: object) -> None:
    """Replace a frozen component with a copy that has these fields."""
    put(entity, replace(esper.component_for_entity(entity, kind), **fields))
