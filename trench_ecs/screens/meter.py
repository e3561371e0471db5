"""The speed overlay: where the time of a frame goes."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter
from typing import NamedTuple

from systems.frontend.input import InputSystem
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import row, space, text
from systems.queries.words import phrase
from systems.rules.agenda import rule_systems

SCREEN, WIDGETS, DRAWING = "meter.rules", "meter.widgets", "meter.drawing"
"""The parts of a frame that are no system."""
EVERY = 0.5
"""Seconds between readings."""


class Reading(NamedTuple):
    milliseconds: dict[str, float]
    """For each part, the mean of a frame."""
    draw_calls: int
    entities: int


class Meter:
    def __init__(self) -> None:
        self.on, self.draw_calls = False, 0
        self.reading = Reading({}, 0, 0)
        self._spent: defaultdict[str, float] = defaultdict(float)
        self._spent.update(
            dict.fromkeys([InputSystem.__name__, *(kind.__name__ for kind in rule_systems())], 0)
        )
        self._inner = 0.0
        self._frames, self._age = 0, 0.0

    @contextmanager
    def timing(self, part: str) -> Iterator[None]:
        """What is timed inside counts for its own part alone."""
        start, outer, self._inner = perf_counter(), self._inner, 0
        yield
        spent = perf_counter() - start
        self._spent[part] += spent - self._inner
        self._inner = outer + spent

    def is_due(self, dt: float) -> bool:
        """Count one more frame."""
        self._frames, self._age = self._frames + 1, self._age + dt
        return self._age >= EVERY

    def read(self, entities: int) -> None:
        means = {part: 1000 * spent / self._frames for part, spent in self._spent.items()}
        self.reading = Reading(means, self.draw_calls, entities)
        self._spent, self._frames, self._age = defaultdict(float, dict.fromkeys(means, 0)), 0, 0

    def build(self) -> Node:
        milliseconds, draw_calls, entities = self.reading
        totals = {
            "frame": f"{sum(milliseconds.values()):.2f} ms",
            "draw_calls": draw_calls,
            "entities": entities,
        }
        lines = [
            row(text("gold", phrase(f"meter.{name}")), space(), text("gold", str(value)))
            for name, value in totals.items()
        ]
        for part, spent in milliseconds.items():
            name = phrase(part) if part in (SCREEN, WIDGETS, DRAWING) else part
            lines.append(row(text("note", name), space(), text("note", f"{spent:.2f} ms")))
        sheet = node("tooltip", lines, width=240, align="stretch", gap=0)
        return node("centred", sheet, align="end", justify="start", padding=(180, 78))
