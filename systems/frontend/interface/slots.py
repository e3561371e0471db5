"""Which entity shows which box. A widget keeps its entity and its drawing order while others come and go."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

import esper

from systems.frontend.interface.layout import Box
from systems.frontend.screen_world import remove

FINEST = 1e-4
"""Drawing orders that would be closer than this are all dealt out again."""


@dataclass(slots=True)
class Slot:
    """A place in a tree of widgets, with the box that is there now."""

    box: Box
    entity: int = field(default_factory=esper.create_entity)
    order: float | None = None
    children: list["Slot"] = field(default_factory=list)

    def walk(self) -> Iterator["Slot"]:
        """Back to front."""
        waiting = [self]
        while waiting:
            yield (slot := waiting.pop())
            waiting += slot.children[::-1]

    def clear(self) -> None:
        for slot in self.walk():
            remove(slot.entity)


def fill(root: Slot, box: Box, first: float, last: float) -> list[Slot]:
    """Put a tree into these slots, with orders between these two. Returns those that are out of date."""
    stale: list[Slot] = []
    _fill(root, box, stale)
    if all(slot.order is not None for slot in stale):
        return stale
    slots = list(root.walk())
    if _number(slots, first, last):
        return stale
    for index, slot in enumerate(slots, 1):
        slot.order = first + (last - first) * index / (len(slots) + 1)
    return slots


def _fill(slot: Slot, box: Box, stale: list[Slot]) -> None:
    slot.box = box
    if box.shown_as != slot.entity:
        stale.append(slot)
    elif not box.loose:
        return
    while len(slot.children) > len(box.children):
        slot.children.pop().clear()
    slot.children += map(Slot, box.children[len(slot.children) :])
    for inner, child in zip(slot.children, box.children, strict=True):
        _fill(inner, child, stale)


def _number(slots: list[Slot], first: float, last: float) -> bool:
    """Give new slots orders between those of their neighbours, and say whether there was room."""
    known = [(index, slot.order) for index, slot in enumerate(slots) if slot.order is not None]
    for (start, low), (end, high) in pairwise([(-1, first), *known, (len(slots), last)]):
        for index in range(start + 1, end):
            if (step := (high - low) / (end - start)) < FINEST:
                return False
            slots[index].order = low + step * (index - start)
    return True
