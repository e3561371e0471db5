"""What is wrong with something that a user wrote."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches


@dataclass(frozen=True, slots=True)
class Problem:
    file: str
    place: str
    """A line and column, or a key path such as `units[2].at`."""
    message: str
    warning: bool = False

    def __str__(self) -> str:
        message = f"warning: {self.message}" if self.warning else self.message
        return ": ".join(part for part in (self.file, self.place, message) if part)


class BadInput(ValueError):
    """A scenario, mod, save or command cannot be used. `problems` has each file, place and cause."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A suggestion to append to a message, or nothing."""
    by_fold = {choice.casefold(): choice for choice in choices}
    close = get_close_matches(word.casefold(), by_fold, n=1)
    return f'; did you mean "{by_fold[close[0]]}"?' if close else ""
