"""pyglet reports a held key or button only once. This presses it again and again."""

from collections.abc import Hashable

from components.inputs import Gesture

REPEATING = {"up", "down", "left", "right", "zoom_in", "zoom_out"}
REPEAT_AFTER, REPEAT_EVERY = 0.35, 0.06


class Repeater:
    """Each has its own clock, as two players may hold theirs at once."""

    def __init__(self) -> None:
        self._held: dict[Hashable, tuple[Gesture, float]] = {}

    def hold(self, source: Hashable, gesture: Gesture) -> None:
        self._held[source] = gesture, REPEAT_AFTER

    def release(self, source: Hashable) -> None:
        self._held.pop(source, None)

    def clear(self) -> None:
        self._held.clear()

    def due(self, dt: float) -> list[Gesture]:
        due = [gesture for gesture, left in self._held.values() if left <= dt]
        self._held = {
            source: (gesture, REPEAT_EVERY if left <= dt else left - dt)
            for source, (gesture, left) in self._held.items()
        }
        return due
