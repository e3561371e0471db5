"""A changing list of drawn things, kept in a few entities that are used again."""

from collections.abc import Iterable

import esper

from systems.frontend.screen_world import remove, set_components


class Drawings:
    def __init__(self) -> None:
        self._entities: list[int] = []

    def show(self, things: Iterable[tuple[object, ...]]) -> None:
        """Show these and no others. Each is the components of one entity."""
        wanted = list(things)
        while len(self._entities) > len(wanted):
            remove(self._entities.pop())
        self._entities += [esper.create_entity() for _ in wanted[len(self._entities) :]]
        for entity, parts in zip(self._entities, wanted, strict=True):
            set_components(entity, *parts)
