"""Undo and redo."""

from components import record
from trench_ecs.screens.editor.model.draft import Draft

MOST_STEPS = 500


@record
class History:
    now: Draft
    past: tuple[Draft, ...] = ()
    future: tuple[Draft, ...] = ()

    def then(self, draft: Draft) -> "History":
        """An edit that changes nothing is no step."""
        return self if draft == self.now else History(draft, (*self.past, self.now)[-MOST_STEPS:])

    def undone(self) -> "History":
        return History(self.past[-1], self.past[:-1], (*self.future, self.now)) if self.past else self

    def redone(self) -> "History":
        return History(self.future[-1], (*self.past, self.now), self.future[:-1]) if self.future else self
