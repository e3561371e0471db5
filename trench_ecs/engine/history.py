"""How a match came to be where it is."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from components import Command, Entity, View


@dataclass(slots=True)
class History:
    opening: View
    commands: list[Command]
    """All that were played since the opening, less those that were taken back."""
    anchor: View
    """The earliest moment that undo can reach."""
    anchored_at: int
    """How many commands lead to the anchor."""
    undone: list[Command] = field(default_factory=list)
    """What redo would play, the next one last."""
    before: list[Mapping[int, Entity]] = field(default_factory=list, compare=False, repr=False)
    """The entities before each command since the anchor, for undo. A save or a copy leaves them behind."""

    @classmethod
    def starting_at(cls, opening: View) -> "History":
        return cls(opening, [], opening, 0)

    def copy(self) -> "History":
        return replace(self, commands=list(self.commands), undone=list(self.undone), before=[])
