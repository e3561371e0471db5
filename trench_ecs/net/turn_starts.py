"""The checkpoints of a match's last few turns, from which one who comes back is told without a long wait."""

from components import record

TURNS_KEPT = 3
"""Before the present one. Among four players, that is back to the end of one's own."""


@record
class TurnStart:
    round: int
    player: int
    checkpoint: str
    played: int
    """How many commands led to it."""
    pieces: int
    """How many of the trail's `earlier` hold those."""


def with_start(kept: tuple[TurnStart, ...], start: TurnStart) -> tuple[TurnStart, ...]:
    """A very long turn has further checkpoints, which are not its start."""
    is_known = any((one.round, one.player) == (start.round, start.player) for one in kept)
    return kept if is_known else (*kept, start)[-TURNS_KEPT:]
