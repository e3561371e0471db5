"""Which puzzles the player has solved: the stored format."""

from dataclasses import field, replace

from components import record
from components.base import Positive
from trench_ecs.content.stored import StoredFile

VERSION = 1
"""Raise it when the file's layout changes, and add a migration and a sample."""


@record
class Solve:
    """The best way in which a puzzle was solved."""

    hinted: bool = False
    """Whether a hint was shown first."""


@record
class PuzzleProgress:
    """The file. A puzzle whose mod is gone stays in it."""

    version: Positive = VERSION
    solved: dict[str, Solve] = field(default_factory=dict)


def after_solving(progress: PuzzleProgress, puzzle: str, hinted: bool) -> PuzzleProgress:
    """Solving a puzzle again with a hint does not undo having solved it without one."""
    before = progress.solved.get(puzzle, Solve(hinted=True))
    return replace(progress, solved={**progress.solved, puzzle: Solve(before.hinted and hinted)})


def stored_puzzles() -> StoredFile[PuzzleProgress]:
    return StoredFile("puzzles.json", "puzzles", PuzzleProgress, VERSION)
