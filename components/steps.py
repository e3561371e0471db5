"""Steps: the work that rule systems hand to each other. They name entities by esper's numbers."""

from components.base import record
from components.commands import Command


class Consequence:
    """A step that a rule causes, where a command is one that a player causes. One system owns it."""

    __slots__ = ()


class Signal(Consequence):
    """A step that needs no owner. It is there for other features to react to."""

    __slots__ = ()


@record
class TurnStart(Signal):
    """A player's turn is beginning. `turn_start` steps follow it."""

    player: int


@record
class TurnEnd(Signal):
    """A player's turn is ending. `turn_end` steps follow it."""

    player: int


Step = Command | Consequence
