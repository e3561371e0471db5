"""What is wrong with something that a user wrote."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches

Keys = tuple[str | int, ...]
"""The way from the top of a file to one value."""

Fault = tuple[Keys, str]
"""A place and a cause, before it is known which file wrote the value."""

_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class Problem:
    file: str
    place: str
    """A line and column, or a key path such as `units[2].at`."""
    message: str
    warning: bool = False
    """Whether the input is used all the same."""
    note: bool = False
    """Whether a warning only says what was assumed."""

    def __str__(self) -> str:
        message = f"{'note' if self.note else 'warning'}: {self.message}" if self.warning else self.message
        return printable(": ".join(part for part in (self.file, self.place, message) if part))


class BadInput(ValueError):
    """A scenario, mod, save or command cannot be used. `problems` has each file, place and cause."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def errors_in(problems: Iterable[Problem]) -> list[Problem]:
    return [problem for problem in problems if not problem.warning]


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A suggestion to append to a message, or nothing."""
    by_fold = {choice.casefold(): choice for choice in choices}
    close = get_close_matches(word.casefold(), by_fold, n=1)
    return f'; did you mean "{by_fold[close[0]]}"?' if close else ""


def key_path(keys: Keys, start: str = "") -> str:
    """Keys as people read them: `units[2].at`, or `texts["phase.buy"]`."""
    for key in keys:
        if isinstance(key, int):
            start += f"[{key}]"
        elif key.isidentifier():
            start += f".{key}" if start else key
        else:
            start += f'["{key}"]'
    return start


def printable(text: str) -> str:
    """The text with control characters spelt out, so that a file cannot steer a terminal."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)
