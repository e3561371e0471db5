"""Elo ratings from a table of results, by the Bradley-Terry model."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from math import exp, log, sqrt

ELO = 400 / log(10)
"""Points for each unit of log odds: 400 more mean odds of ten to one."""
MOST_STEPS = 100

Matrix = list[list[float]]


def ratings(players: int, scores: Mapping[tuple[int, int], Sequence[float]]) -> list[tuple[float, float]]:
    """Each player's rating and its standard error. They average 0. `scores` are the first's of each pair.

    Every player gets one more game, a draw shared among the others. It keeps a clean sweep's rating finite.
    """
    strengths, extra = [0.0] * players, 1 / (players - 1)
    # Newton's method. The ones fix the average, as only differences can be measured.
    for _ in range(MOST_STEPS):
        surprise, information = [0.0] * players, [[1.0] * players for _ in range(players)]
        for a, b in combinations(range(players), 2):
            played, chance = scores.get((a, b), ()), 1 / (1 + exp(strengths[b] - strengths[a]))
            games, won = len(played) + extra, sum(played) + extra / 2
            for one, other, sign in ((a, b, 1), (b, a, -1)):
                surprise[one] += sign * (won - games * chance)
                information[one][one] += games * chance * (1 - chance)
                information[one][other] -= games * chance * (1 - chance)
        inverse = _inverse(information)
        steps = [sum(x * y for x, y in zip(row, surprise, strict=True)) for row in inverse]
        longest = max(map(abs, steps))
        strengths = [now + step / max(1, longest) for now, step in zip(strengths, steps, strict=True)]
        if longest < 1e-9:
            break
    return [(ELO * strengths[n], ELO * sqrt(inverse[n][n] - 1 / players**2)) for n in range(players)]


def _inverse(matrix: Matrix) -> Matrix:
    """By Gauss-Jordan elimination. A positive definite matrix needs no swaps of rows."""
    size = len(matrix)
    rows = [[*row, *(float(n == column) for column in range(size))] for n, row in enumerate(matrix)]
    for n in range(size):
        pivot = [value / rows[n][n] for value in rows[n]]
        rows = [[x - row[n] * y for x, y in zip(row, pivot, strict=True)] for row in rows]
        rows[n] = pivot
    return [row[size:] for row in rows]
