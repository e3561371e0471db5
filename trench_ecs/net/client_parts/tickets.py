"""The seats that this user holds on servers, kept so that a restarted game can take them again."""

from dataclasses import field, replace
from typing import Any, Literal

from components import record
from trench_ecs.content.stored import StoredFile
from trench_ecs.net.credentials import handle_of, key_of
from trench_ecs.unwritten import Unwritten

MOST_SPARE = 20
"""Tickets of finished matches and of spectators. Any other is kept until it is given up."""

State = Literal["waiting", "yours", "theirs", "over"]


@record
class Ticket:
    url: str
    """Where the server last showed that it has the seat."""
    code: str
    token: str = field(repr=False)
    server: str = ""
    """The server's identity. One of protocol 1 or 2 has none."""
    title: str = ""
    """The map's name."""
    rivals: tuple[str, ...] = ()
    round: int = 0
    state: State = "waiting"
    hosted: int = 0
    """The port, if the game's own server has the room."""
    changed: float = 0
    """When the round or the state last did, in seconds since 1970."""
    watching: bool = False
    """Whether it is a spectator's."""
    gone: bool = False
    """Whether a server has said that it has no such seat. It is kept, since that may be another server."""
    seen: bool = False
    """Whether the match is over, and the player has seen its result."""
    other_urls: tuple[str, ...] = ()
    """Where else the server has been, or its invitation says that it is."""

    @property
    def handle(self) -> str:
        """Names the seat, and opens nothing."""
        return handle_of(key_of(self.token))

    @property
    def urls(self) -> tuple[str, ...]:
        return self.url, *self.other_urls

    def is_from(self, server: str, url: str) -> bool:
        """By what the server at this address says that it is."""
        return self.server == server if self.server else self.url == url

    def is_same(self, other: "Ticket") -> bool:
        """Whether both are for one seat, whatever they say of it."""
        return (self.code, self.token) == (other.code, other.token)


@record
class Wallet:
    version: Literal[2] = 2
    address: str = ""
    """What was last typed to join a game."""
    tickets: tuple[Ticket, ...] = ()
    """The newest first."""
    port: int = 0
    """On which the game last hosted."""
    public_address: str = ""
    """Where the host says that friends outside the network reach that port."""


# A token has to be proved again, so it cannot be hashed. Version 2 only adds keys that have defaults.
WALLET = StoredFile("online/tickets.json", "tickets", Wallet, 2, {1: lambda data: data}, private=True)


def read_wallet(unwritten: Unwritten | None = None) -> Wallet:
    return _or_new(unwritten).load(WALLET)


def change_wallet(unwritten: Unwritten | None = None, **changes: Any) -> None:
    _or_new(unwritten).change(WALLET, lambda wallet: replace(wallet, **changes))


def keep_address(address: str, unwritten: Unwritten | None = None) -> None:
    change_wallet(unwritten, address=address)


def keep_ticket(ticket: Ticket, unwritten: Unwritten | None = None) -> None:
    def keep(wallet: Wallet) -> Wallet:
        tickets = ticket, *_others(wallet, ticket)
        surplus = [one for one in tickets if one.state == "over" or one.watching][MOST_SPARE:]
        return replace(wallet, tickets=tuple(one for one in tickets if one not in surplus))

    _or_new(unwritten).change(WALLET, keep)


def change_ticket(ticket: Ticket, unwritten: Unwritten | None = None, **changes: Any) -> None:
    """Change these fields of the stored ticket. One that has been dropped meanwhile stays dropped."""

    def change(wallet: Wallet) -> Wallet:
        tickets = (replace(one, **changes) if one.is_same(ticket) else one for one in wallet.tickets)
        return replace(wallet, tickets=tuple(tickets))

    _or_new(unwritten).change(WALLET, change)


def drop_ticket(ticket: Ticket, unwritten: Unwritten | None = None) -> None:
    _or_new(unwritten).change(WALLET, lambda wallet: replace(wallet, tickets=_others(wallet, ticket)))


def _others(wallet: Wallet, ticket: Ticket) -> tuple[Ticket, ...]:
    return tuple(one for one in wallet.tickets if not one.is_same(ticket))


def _or_new(unwritten: Unwritten | None) -> Unwritten:
    """With no game to keep it, a failure goes to the log."""
    return Unwritten() if unwritten is None else unwritten
