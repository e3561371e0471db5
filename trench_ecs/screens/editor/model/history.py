"""Undo and redo."""

from components import record
from trench_ecs.screens.editor.model.draft import Draft

MOST_STEPS = 500


@record
class History:
    now: Draft
    past: tuple[Draft, ...] = ()
    future: tuple[Draft, ...] = ()
    cause: object = None
    """What made the last step, if more of the same is to join it: the letters of one text, say."""

    def then(self, draft: Draft, cause: object = None) -> "History":
        """An edit that changes nothing is no step."""
        if draft == self.now:
            return self
        if cause is None or cause != self.cause:
            return History(draft, (*self.past, self.now)[-MOST_STEPS:], cause=cause)
        return (
            History(draft, self.past[:-1]) if draft == self.past[-1] else History(draft, self.past, (), cause)
        )

    def undone(self) -> "History":
        return History(self.past[-1], self.past[:-1], (*self.future, self.now)) if self.past else self

    def redone(self) -> "History":
        return History(self.future[-1], (*self.past, self.now), self.future[:-1]) if self.future else self
