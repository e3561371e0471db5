"""What a server may say. Times are seconds from now, so no two clocks need agree."""

from typing import Any, Literal

from components import Phrase, record
from trench_ecs.net.seat_messages import Challenge
from trench_ecs.net.status_messages import Statuses
from trench_ecs.net.story_messages import FinishedMatch, Page, Story
from trench_ecs.net.versions import since

Patch = dict[str, dict[str, Any] | None]
"""Components by name, by uid. A null removes a component, or a whole entity."""


@record
class Welcome:
    computers: tuple[str, ...]
    """The computer players that this server has."""
    identity: str = since(3, "")
    """It stays with the server's rooms, whatever its address."""
    type: Literal["welcome"] = "welcome"


@record
class Error:
    reason: Phrase
    seq: int = 0
    """The command that was refused, if it was one."""
    final: bool = False
    """Whether the server now closes the connection."""
    type: Literal["error"] = "error"


@record
class ContentName:
    """The id of a ruleset or map, and the name for a client that lacks it."""

    id: str
    name: str


@record
class RoomSetup:
    ruleset: ContentName
    map: ContentName
    teams: tuple[int | None, ...]
    """One entry for each seat."""
    fog: bool = False
    clock: int = 0
    modded: bool = False
    """Whether the content is other than the server's own."""
    protocol: int = since(2, 1)
    """The oldest whose clients may join."""
    commanders: tuple[str, ...] = since(2, ())
    """Those who can be appointed."""
    mission: bool = since(3, False)
    """Whether `map` names a mission."""
    scripted: tuple[str, ...] = since(3, ())
    """In a mission, the computer player of each seat that is not for a person."""
    handicaps: tuple[int, ...] = since(3, ())
    bans: tuple[str, ...] = since(3, ())
    digest: str = since(3, "")
    """Of its content and looks, unless they are the server's own."""
    revision: int = since(3, 0)
    """How often the host has changed it."""


@record
class Listing:
    code: str
    host: str
    setup: RoomSetup
    free: int
    locked: bool
    playing: bool
    empty: bool = since(3, False)
    """Whether nobody is connected to it."""


@record
class Rooms:
    rooms: tuple[Listing, ...]
    type: Literal["rooms"] = "rooms"


@record
class Joined:
    code: str
    token: str
    """It is empty for a client of protocol 3 that has it already."""
    played: int = 0
    """The `seq` of this player's last command that was played."""
    key: str = since(3, "")
    """What an invitation needs to open the room, if it is locked."""
    type: Literal["joined"] = "joined"


@record
class Person:
    nickname: str
    commander: str
    seat: int | None
    ready: bool
    grace: float | None
    """For one who has dropped, how long the seat is still safe. In a slow match, only once it is not."""
    away: bool = since(3, False)
    due: float | None = since(3, None)
    """What is left of the agreed time: for a turn, or to come and see a result."""
    unseen: bool = since(3, False)
    """Whether this player has yet to see the result."""


@record
class RoomState:
    code: str
    setup: RoomSetup
    people: tuple[Person, ...]
    you: int
    """The receiver's place in `people`."""
    host: int | None
    computers: tuple[str, ...]
    """The computer player of each seat, or an empty text."""
    playing: bool
    clock: float | None
    """What is left of this turn."""
    commanders: tuple[str, ...] = since(2, ())
    """Who is to lead each seat in the next match, if the room has commanders."""
    type: Literal["room"] = "room"


@record
class Commanders:
    """A room's commanders, and rules that have them all. So a guest needs no mod to read what they bring."""

    commanders: Any
    rules: Any
    plugins: tuple[str, ...] = ()
    type: Literal["commanders"] = since(2, "commanders")


@record
class RoomContent:
    """What the room's host has uploaded. The receiver checks it again, and installs nothing."""

    key: str
    rules: str
    looks: str = ""
    type: Literal["content"] = since(3, "content")


@record
class WholeView:
    """The receiver's whole view: at the start of a match, and on joining one."""

    match: int
    """Counts the room's matches."""
    rules: Any
    entities: Patch
    undo: bool = False
    redo: bool = False
    plugins: tuple[str, ...] = ()
    """The plug-ins without which it cannot be read."""
    type: Literal["position"] = "position"


@record
class Update:
    """What the receiver witnessed of one command. One that showed nothing is not even mentioned."""

    events: Any
    entities: Patch
    undone: bool = False
    plugins: tuple[str, ...] = ()
    type: Literal["update"] = "update"


@record
class Done:
    """The command is played, and on disk."""

    seq: int
    undo: bool = False
    redo: bool = False
    type: Literal["done"] = "done"


@record
class Said:
    nickname: str
    seat: int | None
    text: str
    earlier: bool = False
    """Whether it was said before the receiver came in."""
    age: float = since(3, 0)
    read: bool = since(3, False)
    """Whether the receiver has read it before, or is who said it."""
    allies: bool = since(3, False)
    note: Phrase | None = since(3, None)
    """In place of a name and a text, the server's account of what somebody did in this `match`."""
    match: int = since(3, 0)
    type: Literal["said"] = "said"


@record
class Walked:
    seat: int
    x: float
    y: float
    type: Literal["walked"] = "walked"


@record
class Left:
    type: Literal["left"] = "left"


Reply = (
    Welcome
    | Error
    | Rooms
    | Statuses
    | Challenge
    | Joined
    | RoomState
    | Commanders
    | RoomContent
    | WholeView
    | Update
    | Done
    | Said
    | Walked
    | Story
    | Page
    | FinishedMatch
    | Left
)
