"""How a match came to be where it is."""

from dataclasses import dataclass, field, replace

from components import Command, View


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

    @classmethod
    def starting_at(cls, opening: View) -> "History":
        return cls(opening, [], opening, 0)

    def copy(self) -> "History":
        return replace(self, commands=list(self.commands), undone=list(self.undone))
