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
    """Which entities the functions below have changed, so that a snapshot need not read all the others.

    A system may as well call esper itself. The journal notices that, and is then no longer complete.
    """

    entities: set[int] = field(default_factory=set)
    seal: object = None
    """esper answers a query with one list until anything changes. This is that list at the last entry."""

    def is_complete(self) -> bool:
        return esper.get_component(Journal) is self.seal

    def start(self) -> None:
        self.entities, self.seal = set(), esper.get_component(Journal)


def _note(entity: int, before: list[tuple[int, Journal]]) -> None:
    """`before` is esper's answer from before the change. A screen's world has no journal."""
    if before and before is (journal := before[0][1]).seal:
        journal.entities.add(entity)
        journal.seal = esper.get_component(Journal)


def put(entity: int, *components: object) -> None:
    """Add or replace components."""
    before = esper.get_component(Journal)
    for component in components:
        esper.add_component(entity, component)
    _note(entity, before)


def change(entity: int, kind: type[Any], **fields: object) -> None:
    """Replace a frozen component with a copy that has these fields."""
    put(entity, replace(esper.component_for_entity(entity, kind), **fields))


def drop(entity: int, kind: type) -> None:
    """Remove a component."""
    before = esper.get_component(Journal)
    esper.remove_component(entity, kind)
    _note(entity, before)


def create(*components: object) -> int:
    before = esper.get_component(Journal)
    entity = esper.create_entity(*components)
    _note(entity, before)
    return entity


def delete(entity: int) -> None:
    before = esper.get_component(Journal)
    esper.delete_entity(entity, immediate=True)
    _note(entity, before)
