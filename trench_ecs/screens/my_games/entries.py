"""One line of My games, made from a seat on a server or from a match by post."""

from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import urlsplit

from components import Phrase
from systems.queries.words import phrase, verbatim
from trench_ecs.net.client_parts.tickets import Ticket
from trench_ecs.net.hosting import hosted_port
from trench_ecs.post import PostGame

STATES = (
    "yours",
    "unsent",
    "over",
    "awaited",
    "unknown",
    "unheard",
    "theirs",
    "waiting",
    "seen",
    "gone",
    "broken",
)
"""In the order of the list: what needs the player comes first."""


class Heard(NamedTuple):
    """What a server last said of a seat, beyond what its ticket keeps."""

    trouble: str = ""
    map_id: str = ""
    mover: str = ""
    due: float | None = None
    """When the turn's time is up, in seconds since 1970."""
    awaited: bool = False
    at: tuple[str, int] | None = None
    """The state and the round of which it was said. Playing on outdates it."""


class Entry(NamedTuple):
    source: Ticket | PostGame
    title: Phrase
    rivals: Sequence[str]
    round: int
    state: str
    changed: float
    place: Phrase
    mover: str = ""
    due: float | None = None
    trouble: Phrase | None = None

    @property
    def key(self) -> str:
        return self.source.handle if isinstance(self.source, Ticket) else self.source.id


def in_order(entries: Sequence[Entry]) -> list[Entry]:
    """Within a state, the one that is due first, and then the latest."""
    return sorted(entries, key=lambda one: (STATES.index(one.state), one.due or float("inf"), -one.changed))


def of_seat(ticket: Ticket, heard: Heard, is_hosting: bool) -> Entry:
    if heard.at not in (None, (ticket.state, ticket.round)):
        heard = Heard(map_id=heard.map_id)
    title = Phrase(f"name.{heard.map_id}", default=ticket.title)
    # A ticket of an earlier release tells nothing until its server does.
    known = ticket.state if ticket.changed else "unknown"
    state: str = "seen" if ticket.seen else "gone" if ticket.gone else known
    if heard.awaited and state in ("seen", "waiting"):
        state = "awaited"
    is_hosted = bool(hosted_port(ticket))
    server = urlsplit(ticket.url).netloc
    # The game's own server is started when its room is opened.
    trouble = None if is_hosted or ticket.seen else heard.trouble
    if is_hosted and not is_hosting and state in ("theirs", "waiting"):
        trouble = "not_hosted"
    elif trouble and state == "theirs":
        state = "unheard"
    return Entry(
        ticket,
        title if ticket.title else phrase("online.room", code=ticket.code),
        ticket.rivals,
        ticket.round,
        state,
        ticket.changed,
        phrase("my_games.hosted" if is_hosted else "my_games.on_server", server=verbatim(server)),
        heard.mover,
        heard.due,
        phrase(f"my_games.{trouble}") if trouble else None,
    )


def of_post(post: PostGame, now: float) -> Entry:
    state = "broken" if post.trouble else "seen" if post.seen else post.state
    due = None if post.seconds_left is None else now + post.seconds_left
    place = phrase("my_games.by_post")
    return Entry(
        post,
        post.title,
        post.rivals,
        post.round,
        state,
        post.changed,
        place,
        post.waits_for,
        due,
        post.trouble,
    )
