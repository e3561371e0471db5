"""Keeps the scars on the ground equal to what the viewer has witnessed of the battle."""

from systems.frontend.acting.scars import forget_scars, leave_scars
from trench_ecs.screens.battle.history.record import Played, Record
from trench_ecs.screens.battle.parts import AddOn, B, Source
from trench_ecs.screens.screen import Screen


class FieldMemory(AddOn[B]):
    """The animation leaves each scar as it happens. This sees to undo, loading, seeking and the curtain."""

    def __init__(self, screen: Screen, source: Source[B]) -> None:
        self._screen, self._source = screen, source
        self._record: Record | None = None
        self._newest: tuple[int, Played] | None = None
        self._laid: int | None = None
        """How many of the record's commands have left their scars, or `None` if others' are there."""

    def tick(self, dt: float) -> None:
        record = self._source.record
        commands, count = record.commands, min(self._source.position, len(record.commands))
        place, newest = self._newest or (-1, None)
        if record is not self._record or place >= count or (newest and commands[place] is not newest):
            self._laid = None
        self._record, self._newest = record, (count - 1, commands[count - 1]) if count else None
        # Until the picture has settled, events may still be waiting to be acted out.
        if self._screen.settled and self._laid is None:
            forget_scars()
            self._laid = 0
        if self._screen.settled and record.complete and self._laid != count:
            leave_scars(event for played in commands[self._laid : count] for event in played.events)
            self._laid = count
