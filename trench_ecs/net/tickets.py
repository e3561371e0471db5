"""The seats that this user holds on servers, kept so that a restarted game can take them again."""

import logging
from contextlib import suppress
from dataclasses import field, replace
from pathlib import Path
from typing import Literal

import orjson

from components import record
from trench_ecs.content.problems import BadInput
from trench_ecs.content.reading import read_json
from trench_ecs.content.validation import validate
from trench_ecs.files import write_atomically
from trench_ecs.folders import home

log = logging.getLogger(__name__)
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


def read_wallet() -> Wallet:
    try:
        return validate(Wallet, read_json(_path()), str(_path())) if _path().exists() else Wallet()
    except BadInput as error:
        log.warning("%s cannot be used: %s", _path(), error.problems[0].place)
        with suppress(OSError):
            _path().replace(_path().with_name("tickets.broken.json"))
        return Wallet()


def keep_address(address: str) -> None:
    _write(replace(read_wallet(), address=address))


def keep_ticket(ticket: Ticket) -> None:
    wallet = read_wallet()
    others = (one for one in wallet.tickets if one != ticket)
    _write(replace(wallet, tickets=(ticket, *others)[:MOST_TICKETS]))


def drop_ticket(ticket: Ticket) -> None:
    wallet = read_wallet()
    _write(replace(wallet, tickets=tuple(one for one in wallet.tickets if one != ticket)))


def _path() -> Path:
    return home() / "online" / "tickets.json"


def _write(wallet: Wallet) -> None:
    """A token has to be shown again, so it cannot be hashed: its folder is for this user alone."""
    try:
        _path().parent.mkdir(parents=True, exist_ok=True)
        _path().parent.chmod(0o700)
        write_atomically(_path(), orjson.dumps(wallet, option=orjson.OPT_INDENT_2))
    except OSError as error:
        log.warning("the tickets cannot be kept: %s", error)
