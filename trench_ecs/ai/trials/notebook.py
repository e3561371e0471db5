"""What has been tried for one plan, and how much more may be."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from components import Command, Entity, Event, Step, View
from systems.queries.refusals import why_not
from systems.rules.preview import preview
from trench_ecs.ai.survey import Survey
from trench_ecs.ai.trials.copies import played

COPIES = 32
"""How many are played for one purpose in one plan."""
EVENTS = 20
"""So many events on a copy count as one more copy."""


@dataclass
class Budget:
    """Plays copies while it lasts. It counts those that a view has remembered too, so no cache matters."""

    left: int = COPIES

    def after(self, view: View, command: Command) -> View | None:
        """The position after the command, if that is legal and may still be tried."""
        if self.left <= 0 or why_not(view, command):
            return None
        _, events, after = preview(view, command)
        self._pay(events)
        return after

    def after_steps(self, view: View, steps: Iterable[Step]) -> View | None:
        if self.left <= 0:
            return None
        after, events = played(view, steps)
        self._pay(events)
        return after

    def _pay(self, events: list[Event]) -> None:
        self.left -= 1 + len(events) // EVENTS


@dataclass
class Notebook:
    uses: Budget = field(default_factory=Budget)
    posts: Budget = field(default_factory=Budget)
    shots: Budget = field(default_factory=Budget)
    shot_bonuses: dict[object, int] = field(default_factory=dict)
    expected: dict[int, Entity] = field(default_factory=dict)
    """By uid: the own units whose posts have been judged, each on its best."""


_NOTEBOOKS = WeakKeyDictionary[Survey, Notebook]()


def notebook(survey: Survey) -> Notebook:
    if (found := _NOTEBOOKS.get(survey)) is None:
        found = _NOTEBOOKS[survey] = Notebook()
    return found
