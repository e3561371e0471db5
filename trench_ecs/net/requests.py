"""What a client may say."""

from typing import Annotated, Any, Literal, cast

from annotated_types import Interval, Len
from pydantic import Field

from components import record
from components.commands import Command
from components.maps import Seat
from trench_ecs.engine.scenario import Handicap
from trench_ecs.net.absence_messages import WITH_ABSENCE, AboutAbsence
from trench_ecs.net.limits import LONGEST_CHAT, LONGEST_NICKNAME
from trench_ecs.net.paces import WEEK, is_slow
from trench_ecs.net.seat_messages import Claim, Rename
from trench_ecs.net.status_messages import Status
from trench_ecs.net.story_messages import AskReplay, Recall
from trench_ecs.net.versions import since

Word = Annotated[str, Len(0, 100)]
Count = Annotated[int, Interval(ge=1, le=2**53)]
Coordinate = Annotated[float, Interval(ge=0, le=128)]
LARGEST_NUMBER = 10_000


@record
class Hello:
    protocol: int
    nickname: Annotated[str, Len(1, LONGEST_NICKNAME)]
    commander: Word = ""
    has: Word = since(3, "")
    """The key of the `content` that it was sent last, so that it is not sent again."""
    type: Literal["hello"] = "hello"


@record
class ListRooms:
    type: Literal["list"] = "list"


@record
class Upload:
    """The next piece of the rule content for the next `Create` or `Configure`."""

    text: str
    first: bool = False
    looks: bool = since(3, False)
    """Whether it is a piece of the pictures and texts instead."""
    type: Literal["upload"] = "upload"


@record
class Create:
    """With nothing uploaded, the ids name the server's own content."""

    ruleset: Word
    map: Word
    fog: bool = False
    password: Word = ""
    clock: Annotated[int, Interval(ge=0, le=WEEK)] = 0
    """Seconds for each turn, or 0 for no limit."""
    plugins: Annotated[tuple[Word, ...], Len(0, 32)] = ()
    """The plug-ins without which the upload cannot be read."""
    mission: bool = since(3, False)
    """Whether `map` names a mission, which then decides the ruleset and the sides."""
    teams: Annotated[tuple[Seat | None, ...], Len(0, 4)] = since(3, ())
    handicaps: Annotated[tuple[Handicap, ...], Len(0, 4)] = since(3, ())
    bans: Annotated[tuple[Word, ...], Len(0, 200)] = since(3, ())
    type: Literal["create"] = "create"

    @property
    def needs(self) -> int:
        return WITH_ABSENCE if is_slow(self.clock) else 1


@record
class Configure:
    """As the host, set the room up anew between matches. Its password stays."""

    wish: Create
    keep: bool = False
    """Whether the ids name the content that the room has, and not an upload."""
    type: Literal["configure"] = since(3, "configure")


@record
class Join:
    code: Word
    password: Word = ""
    watch: bool = False
    key: Word = since(3, "")
    """From an invitation, in place of the password."""
    type: Literal["join"] = "join"


@record
class Rejoin:
    code: Word
    token: Word
    """It is empty if a `Challenge` is answered, by the seat's handle and a proof."""
    handle: Word = since(3, "")
    proof: Annotated[str, Len(0, 800)] = since(3, "")
    type: Literal["rejoin"] = "rejoin"


@record
class Sit:
    """Take an empty seat or, with none, become a spectator."""

    seat: Seat | None = None
    type: Literal["sit"] = "sit"


@record
class Assign:
    """Give a seat to a computer player or, with none, empty it."""

    seat: Seat
    computer: Word = ""
    type: Literal["assign"] = "assign"


@record
class Appoint:
    """Choose the commander of one's own seat or, as the host, of a computer's. With `?` the seed decides."""

    seat: Seat
    commander: Word
    type: Literal["appoint"] = since(2, "appoint")


@record
class Ready:
    ready: bool = True
    revision: int | None = since(3, None)
    """That of the set-up which the player has seen."""
    type: Literal["ready"] = "ready"


@record
class Play:
    seq: Count
    """Higher than any that this player has sent in this room. A repeat is not played again."""
    round: Count
    """The round that it is meant for, so that one that comes late is not played in the next."""
    command: Annotated[Command, Field(discriminator="do")]
    type: Literal["play"] = "play"

    def __post_init__(self) -> None:
        values = [getattr(self.command, name) for name in cast(Any, self.command).__dataclass_fields__]
        parts = (part if isinstance(part, tuple) else (part,) for part in values)
        if any(isinstance(one, int) and abs(one) > LARGEST_NUMBER for part in parts for one in part):
            raise ValueError("a number in the command is far too large")


@record
class Say:
    text: Annotated[str, Len(1, LONGEST_CHAT)]
    allies: bool = since(3, False)
    """Whether it is for the sender's team alone."""
    type: Literal["say"] = "say"


@record
class MoveCommander:
    """Where the sender's commander is, in tiles."""

    x: Coordinate
    y: Coordinate
    type: Literal["walk"] = "walk"


@record
class Leave:
    """Give up the seat, and the token, for good."""

    type: Literal["leave"] = "leave"


InLobby = ListRooms | Status | Upload | Create | Join | Claim | Rejoin
InRoom = (
    AboutAbsence
    | Upload
    | Configure
    | Sit
    | Rename
    | Assign
    | Appoint
    | Ready
    | Play
    | Recall
    | AskReplay
    | Say
    | MoveCommander
    | Leave
)
Request = Hello | InLobby | InRoom
