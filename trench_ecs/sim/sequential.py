"""Wald's sequential probability ratio test: after each game, is a win rate surely over or under a limit?"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log

ERROR = 0.05
"""The most that a wrong answer is likely, if the true rate is at least the margin away from the limit."""


@dataclass(frozen=True)
class Question:
    limit: float
    margin: float
    """Nearer to the limit than this, either answer will do."""


@dataclass(frozen=True)
class Decision:
    limit: float
    margin: float
    error: float
    above: bool | None
    """`None` if the games did not decide it."""
    games: int


def decide(question: Question, scores: Sequence[float], seats: int = 1) -> Decision:
    """The first answer that the scores give, in their order. A win scores 1.

    It looks only after each `seats` games, so that every seat has had its turn.
    """
    low, high = question.limit - question.margin, question.limit + question.margin
    # Each sum bets against one of the two rates. For wins and losses it is the log of Wald's ratio.
    for_above = for_below = 0.0
    for games, score in enumerate(scores, 1):
        for_above += log(score * high / low + (1 - score) * (1 - high) / (1 - low))
        for_below += log(score * low / high + (1 - score) * (1 - low) / (1 - high))
        # A fair bet grows twentyfold at most one time in twenty, however long it runs (Ville's inequality).
        if games % seats == 0 and max(for_above, for_below) >= -log(ERROR):
            return Decision(question.limit, question.margin, ERROR, for_above > for_below, games)
    return Decision(question.limit, question.margin, ERROR, None, len(scores))
