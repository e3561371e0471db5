"""A client's way into a room on one connection. It knows no socket and no file.

The server proves first that it has the seat. Only then does the client prove that it has the token.
"""

from dataclasses import replace
from typing import NamedTuple

from trench_ecs.net.client_parts.tickets import Ticket
from trench_ecs.net.credentials import client_proof, is_same, key_of, new_nonce, server_proof
from trench_ecs.net.replies import Joined
from trench_ecs.net.requests import Join, Rejoin
from trench_ecs.net.seat_messages import MOST_CLAIMED, WITH_CHALLENGES, Challenge, Claim, ClaimedSeat

LONGEST_TOKEN = 100


class Destination(NamedTuple):
    code: str
    tickets: tuple[Ticket, ...] = ()
    """The seats to try, the best first."""
    join: Join | None = None
    """What to ask if the server has none of them."""
    server: str = ""
    """The only identity that is shown the join's key."""


class Entrance:
    def __init__(self, url: str, protocol: int, identity: str, destination: Destination | None) -> None:
        self._url, self._protocol, self._identity = url, protocol, identity
        self._destination, self._nonce = destination, new_nonce()
        self._claimed: list[Ticket] = []
        self._proofs: dict[Ticket, str] = {}
        self._untried = list(destination.tickets if destination else ())
        self._join = destination.join if destination else None
        self.presented: Ticket | None = None
        """The ticket that the last request was about."""
        self._is_trusted = False
        """Whether the server has a right to that ticket's seat."""

    @property
    def awaits_challenge(self) -> bool:
        return bool(self._claimed)

    @property
    def has_other_ways(self) -> bool:
        return self._join is not None or any(map(self._may_show, self._untried))

    def claim(self, wallet: tuple[Ticket, ...]) -> Claim | None:
        """For the seats that are wanted now, and for all others that this server may bring back."""
        if self._protocol < WITH_CHALLENGES:
            return None
        strays = [one for one in wallet if self._is_stray(one) and not any(map(one.is_same, self._untried))]
        self._claimed = [*self._untried, *strays][:MOST_CLAIMED]
        seats = tuple(ClaimedSeat(one.code[:100], one.handle) for one in self._claimed)
        return Claim(seats, self._nonce) if seats else None

    def check(self, challenge: Challenge) -> list[Ticket]:
        """The tickets whose seats the server has. Raises `ValueError` if it answers something else."""
        claimed, self._claimed, nonces = self._claimed, [], (self._nonce, challenge.nonce)
        self._proofs = {
            ticket: client_proof(ticket.token, nonces)
            for ticket, proof in zip(claimed, challenge.proofs, strict=True)
            if is_same(proof, server_proof(key_of(ticket.token), nonces))
        }
        return list(self._proofs)

    def next_request(self) -> Join | Rejoin | None:
        """The best way in that has not been tried."""
        ticket = next((one for one in self._untried if one in self._proofs or self._may_show(one)), None)
        self.presented, self._is_trusted = ticket, ticket is not None
        if ticket and ticket in self._proofs:
            self._untried = []
            return Rejoin(ticket.code, "", handle=ticket.handle, proof=self._proofs[ticket])
        if ticket:
            self._untried.remove(ticket)
            return Rejoin(ticket.code, ticket.token)
        untried, self._untried, join, self._join = self._untried, [], self._join, None
        if join and self._destination:
            # A certificate vouches for the address, and a room may have been moved behind it.
            is_meant = self._identity == self._destination.server or self._url.startswith("wss://")
            return join if is_meant and self._protocol >= WITH_CHALLENGES else replace(join, key="")
        self.presented = next(filter(self._is_from_here, untried), None)
        if self.presented and self._protocol >= WITH_CHALLENGES:
            # With no proof it is refused, and the server says why.
            return Rejoin(self.presented.code, "", handle=self.presented.handle)
        return None

    def admitted(self, joined: Joined, was_asked: bool) -> Ticket:
        """The ticket of the seat that it now has. Raises `ValueError` if the server may not say so."""
        ticket, is_trusted = self.presented, self._is_trusted
        self.reset()
        if ticket and is_trusted:
            return ticket
        if ticket or self.awaits_challenge or not was_asked or not 0 < len(joined.token) <= LONGEST_TOKEN:
            raise ValueError("a seat that was neither asked for nor proved")
        return Ticket(self._url, joined.code[:100], joined.token)

    def reset(self) -> None:
        """The way in has been taken, or refused."""
        self._untried, self._join, self.presented, self._is_trusted = [], None, None, False

    def _is_from_here(self, ticket: Ticket) -> bool:
        return ticket.is_from(self._identity, self._url)

    def _may_show(self, ticket: Ticket) -> bool:
        """An older server knows no other way. It gets a token only if such a server gave it, here."""
        return self._protocol < WITH_CHALLENGES and not ticket.server and ticket.url == self._url

    def _is_stray(self, ticket: Ticket) -> bool:
        return self._is_from_here(ticket) and (ticket.url != self._url or ticket.gone or not ticket.server)
