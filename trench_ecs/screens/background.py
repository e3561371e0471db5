"""Work that goes on whichever screen is shown."""

from typing import NamedTuple

from components import Phrase


class Background:
    def tick(self, dt: float) -> None:
        """What it does in each frame."""

    def objection(self) -> tuple[Phrase, Phrase] | None:
        """The title and detail of a question to ask before the game closes."""
        return None

    def close(self) -> None:
        """Called when the game closes."""


class MatchCount(NamedTuple):
    """The user's matches by post and on servers."""

    listed: int = 0
    yours: int = 0
    """Those in which it is the user's turn."""
