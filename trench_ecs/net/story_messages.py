"""The messages by which a client learns what it has missed, and gets a finished match."""

from typing import Annotated, Literal

from annotated_types import Interval, Len

from components import Turn, record
from trench_ecs.net.versions import since

Number = Annotated[int, Interval(ge=0, le=2**31)]
PAGE_UPDATES, PAGE_BYTES = 200, 256 * 2**10
"""A page is full at either, unpacked. Neither counts anything that its receiver did not see."""
MOST_PIECES = 20_000


@record
class Bookmark:
    """A moment of a match as one viewer knows it: a turn, and how many updates they had got in it."""

    round: Number
    player: Number
    updates: Number = 0

    @classmethod
    def at_start_of(cls, turn: Turn) -> "Bookmark":
        return cls(turn.round, turn.player)

    def is_in(self, turn: Turn) -> bool:
        return (self.round, self.player) == (turn.round, turn.player)

    def has_reached(self, other: "Bookmark") -> bool:
        return (self.round, self.player, self.updates) >= (other.round, other.player, other.updates)

    def after_update(self, turn: Turn) -> "Bookmark":
        """`turn` is the one that the update led to."""
        return (
            Bookmark(self.round, self.player, self.updates + 1)
            if self.is_in(turn)
            else self.at_start_of(turn)
        )


@record
class Recall:
    """Ask for the updates that the sender would have got by staying: from a bookmark, or from the opening."""

    match: Number
    after: Bookmark | None = None
    recent: Bookmark | None = None
    """With no `after`, the start of this turn will do for an opening, if the server has it at hand."""
    type: Literal["recall"] = since(3, "recall")


@record
class Story:
    """The pages that follow lead to the receiver's view of now. Later updates may come between them."""

    match: Number
    partial: bool = False
    """Whether it opens with the `recent` turn, though the server has more."""
    type: Literal["story"] = since(3, "story")


@record
class Page:
    updates: str
    """A packed list of `update` messages, each as a text."""
    opening: str = ""
    """On the first page of a story from the opening, the packed entities of the receiver's first view."""
    last: bool = False
    """It also ends a story that the server could not finish."""
    type: Literal["page"] = since(3, "page")


@record
class AskReplay:
    match: Number
    type: Literal["ask_replay"] = since(3, "ask_replay")


@record
class Entrant:
    """Who had a seat: a person, or a computer player."""

    nickname: str = ""
    computer: str = ""


@record
class Lineup:
    """What a room was like when its match began. By the end, players may have left and the map be another."""

    map: str = ""
    map_name: str = ""
    entrants: tuple[Entrant, ...] = ()
    """By seat."""


@record
class FinishedMatch:
    """A match that is over, with no secret left. Its parts are packed, or empty if there is none."""

    match: Number
    rules: str = ""
    rules_version: Number = 0
    opening: str = ""
    latest: str = ""
    commands: Annotated[tuple[str, ...], Len(0, MOST_PIECES)] = ()
    """Lists of commands, as they were played: with each undo and redo."""
    lineup: Lineup | None = None
    """A room from before format 3 has none."""
    seat: Number | None = None
    """It comes unasked to one whose seat was freed before they saw the result. This was their seat."""
    type: Literal["replay"] = since(3, "replay")
