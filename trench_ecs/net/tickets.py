"""The seats that this user holds on servers, kept so that a restarted game can take them again."""

from dataclasses import field, replace
from typing import Literal

from components import record
from trench_ecs.content.stored import StoredFile
from trench_ecs.unwritten import Unwritten

MOST_TICKETS = 20


@record
class Ticket:
    url: str
    code: str
    token: str = field(repr=False)


@record
class Wallet:
    version: Literal[1] = 1
    address: str = ""
    """What was last typed to join a game."""
    tickets: tuple[Ticket, ...] = ()
    """The newest first."""


# A token has to be shown again, so it cannot be hashed.
WALLET = StoredFile("online/tickets.json", "tickets", Wallet, private=True)


def read_wallet(unwritten: Unwritten | None = None) -> Wallet:
    return _or_new(unwritten).load(WALLET)


def keep_address(address: str, unwritten: Unwritten | None = None) -> None:
    _or_new(unwritten).change(WALLET, lambda wallet: replace(wallet, address=address))


def keep_ticket(ticket: Ticket, unwritten: Unwritten | None = None) -> None:
    def keep(wallet: Wallet) -> Wallet:
        return replace(wallet, tickets=(ticket, *_others(wallet, ticket))[:MOST_TICKETS])

    _or_new(unwritten).change(WALLET, keep)


def drop_ticket(ticket: Ticket, unwritten: Unwritten | None = None) -> None:
    _or_new(unwritten).change(WALLET, lambda wallet: replace(wallet, tickets=_others(wallet, ticket)))


def _others(wallet: Wallet, ticket: Ticket) -> tuple[Ticket, ...]:
    return tuple(one for one in wallet.tickets if one != ticket)


def _or_new(unwritten: Unwritten | None) -> Unwritten:
    """With no game to keep it, a failure goes to the log."""
    return Unwritten() if unwritten is None else unwritten
