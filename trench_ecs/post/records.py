"""What travels between the players of a match by post, and what each of them keeps."""

from hashlib import blake2b
from typing import Annotated, Literal

from annotated_types import Interval, Len
from pydantic import StringConstraints

from components import record
from components.maps import LONGEST_NAME, Seat
from trench_ecs.engine.encoding import encode
from trench_ecs.engine.scenario import Handicap, Seed
from trench_ecs.net.paces import WEEK

LONGEST_NOTE = 200
MOST_LETTERS = MOST_NOTES = 4000
MOST_CONTENT = 512 * 1024

Id = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{12}$")]
Name = Annotated[str, Len(0, LONGEST_NAME)]
Word = Annotated[str, Len(0, 200)]
Count = Annotated[int, Interval(ge=0, le=10**6)]
Moment = Annotated[int, Interval(ge=0, le=2**36)]
"""Seconds since 1970, by the clock of whoever wrote it."""
Content = Annotated[str, Len(0, MOST_CONTENT)]
Pictures = Annotated[str, Len(0, 2**20)]
"""The pictures and texts of the host's mods, packed as for a room. They are checked when they are shown."""
Ruling = Literal["", "skip", "computer", "claim", "resign"]


@record
class PostSeat:
    name: Name = ""
    computer: Word = ""
    """The computer player who has it, if any."""
    commander: Word | None = None
    """Empty while its player has yet to choose."""
    skipped: bool = False
    """Whether its next turn ends at once."""
    left_at: Count | None = None
    """How many letters there were when its player stopped playing."""


@record
class PostSetup:
    """What the match begins from. It never changes."""

    ruleset: Word
    map: Word
    title: Word
    """The map's own name."""
    seats: Annotated[tuple[PostSeat, ...], Len(2, 4)]
    seed: Seed
    rules_version: Count
    digest: Word
    """Of the rule content."""
    layout: Content = ""
    """The map as JSON, if the rules are the game's own and the map is not."""
    mission: bool = False
    """Whether `map` is the id of a mission."""
    stock: bool = False
    """Whether a game of the same release can make the rule content by itself."""
    look: Content = ""
    """The map's look as JSON, if its board does not tell it."""
    host: Seat | None = None
    """Who set it up. A rematch has none, as it is the same whoever begins it."""
    time: Annotated[int, Interval(ge=0, le=WEEK)] = 0
    """The seconds that are agreed for a turn. 0 is no limit."""
    fog: bool = False
    teams: Annotated[tuple[Seat | None, ...], Len(0, 4)] = ()
    handicaps: Annotated[tuple[Handicap, ...], Len(0, 4)] = ()
    bans: Annotated[tuple[Word, ...], Len(0, 1000)] = ()


@record
class Letter:
    """What one player adds to the match at one go: a choice of commander, a turn, or a ruling."""

    seat: Seat
    at: Moment
    end: Word = ""
    """The start of the hash of the position that it leads to."""
    commands: str = ""
    """A JSON list. A turn begins with those of the computer players who come before its writer."""
    name: Name = ""
    commander: Word = ""
    ruling: Ruling = ""
    """What it does out of turn: about a player who is overdue, or a resignation that ends the match."""


@record
class PostNote:
    seat: Seat
    after: Count
    """How many letters there were when it was sent."""
    text: Annotated[str, Len(1, LONGEST_NOTE)]


Letters = Annotated[tuple[Letter, ...], Len(0, MOST_LETTERS)]
Notes = Annotated[tuple[PostNote, ...], Len(0, MOST_NOTES)]
Seats = Annotated[tuple[Seat, ...], Len(0, 4)]


@record
class PostMessage:
    """All that the sender has and some other player may lack."""

    id: Id
    sender: Seat
    follows: Word
    """The `chain` of the set-up and of the letters before these."""
    first: Count = 0
    """How many letters come before these."""
    letters: Letters = ()
    notes: Notes = ()
    resigned: Seats = ()
    """Who has resigned out of turn. The next player to move puts them out."""
    setup: PostSetup | None = None
    content: Content = ""
    looks: Pictures = ""
    whole: bool = False
    """Whether it is meant to give the match back to a player who has lost it."""
    plugins: Annotated[tuple[Word, ...], Len(0, 100)] = ()


@record
class Standing:
    """Where the letters lead, so that a list of matches need not decode a position."""

    seats: Annotated[tuple[PostSeat, ...], Len(2, 4)]
    round: Count
    player: Seat
    """Whose turn it is by the rules."""
    playing: Seats
    """The seats that are not out. None once the match is decided."""


@record
class PostMatch:
    """One player's copy of a match."""

    id: Id
    setup: PostSetup
    content: Content
    """The rules, as a mod of one file that stands alone."""
    standing: Standing
    position: str
    """Packed: the rules, the opening, and the snapshot that the letters lead to."""
    seat: Seat
    name: Name = ""
    commander: Word = ""
    """The player's choice, which waits here until it is their go to tell it."""
    looks: Pictures = ""
    letters: Letters = ()
    notes: Notes = ()
    resigned: Seats = ()
    draft: str = ""
    """The commands of the turn that is being played."""
    note: Annotated[str, Len(0, LONGEST_NOTE)] = ""
    """What has been typed for the next message."""
    watched: Count = 0
    """How many commands the player has seen."""
    sent: bool = True
    seen_end: bool = False
    since: Moment = 0
    """From when the wait for the others counts."""
    changed: Moment = 0

    def __post_init__(self) -> None:
        named = self.seat, self.standing.player, *self.standing.playing, *self.resigned
        if not max(named) < len(self.standing.seats) == len(self.setup.seats):
            raise ValueError("it names a seat that the match does not have")


def digest_of(value: object) -> str:
    return blake2b(encode(value), digest_size=6).hexdigest()


def chain(post: PostMatch, count: int) -> str:
    """What two copies share only if they have the same set-up and the same first letters."""
    return digest_of((post.setup, post.letters[:count]))
