"""How much one client, and all the clients of one address, may ask of the server."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from time import monotonic

from trench_ecs.net.protocol import Refused, refused

SAVINGS = 5
"""For how many seconds a client may save up, or run into debt before it is sent away."""
CLIENTS_WORTH = 15
"""An address has the allowance of so many clients."""
ADDRESS_SAVINGS = 15
"""Seconds. It is enough for all its clients to come back at once."""
GUESSES, SECONDS_A_GUESS = 20, 6
"""The wrong passwords that an address may send in a row, and then how long each further one takes to earn."""


class Allowance:
    """A token bucket."""

    def __init__(self, rate: float, now: float, savings: float = SAVINGS) -> None:
        self._rate, self._most = rate, rate * savings
        self._level, self._filled = self._most, now

    def level(self, now: float) -> float:
        return min(self._most, self._level + (now - self._filled) * self._rate)

    def is_full(self, now: float) -> bool:
        return self.level(now) >= self._most

    def spend(self, cost: float, now: float) -> None:
        self._take(cost, now)
        if self._level < 0:
            is_flood = self._level < -self._most
            # The debt is handed on to the address's next connection, so it must have an end.
            self._level = max(self._level, -self._most)
            raise refused("too_fast", final=is_flood)

    def take_if_there(self, cost: float, now: float) -> bool:
        if is_there := self.level(now) >= cost:
            self._take(cost, now)
        return is_there

    def borrow(self, cost: float, now: float) -> float:
        """The seconds until this cost is covered. Raises `Refused` if they would be too many."""
        wait = max(0, (cost - self.level(now)) / self._rate)
        if wait > SAVINGS:
            raise refused("too_fast", final=True)
        self._take(cost, now)
        return wait

    def forfeit(self, now: float) -> None:
        """Leave it as deep in debt as `borrow` allows."""
        self._level, self._filled = -self._rate * SAVINGS, now

    def _take(self, cost: float, now: float) -> None:
        self._level, self._filled = self.level(now) - cost, now


class Account:
    """What the clients of one address share."""

    def __init__(self, rate: float) -> None:
        self._rate, now = rate, monotonic()
        self.messages = Allowance(rate * CLIENTS_WORTH, now, ADDRESS_SAVINGS)
        self._guesses = Allowance(1 / SECONDS_A_GUESS, now, GUESSES * SECONDS_A_GUESS)
        self._hashing = asyncio.Lock()
        self._clients = 0
        self._left_behind: list[Allowance] = []

    def open(self) -> Allowance:
        """For a new connection. It goes on where a closed one left off, so reconnecting gains nothing."""
        self._clients += 1
        now = monotonic()
        self._left_behind = [one for one in self._left_behind if not one.is_full(now)]
        return self._left_behind.pop() if self._left_behind else Allowance(self._rate, now)

    def close(self, allowance: Allowance) -> None:
        self._clients -= 1
        self._left_behind.append(allowance)

    def is_settled(self, now: float) -> bool:
        """Whether a new account would be the same."""
        allowances = self.messages, self._guesses, *self._left_behind
        return not self._clients and all(one.is_full(now) for one in allowances)

    async def pay(self, cost: float) -> None:
        """A busy address is slowed down before it is refused, so that a club loses no message."""
        if wait := self.messages.borrow(cost, monotonic()):
            await asyncio.sleep(wait)

    @asynccontextmanager
    async def trying_password(self) -> AsyncIterator[None]:
        """One at a time, since each takes long to hash and all addresses queue for that."""
        async with self._hashing:
            if self._guesses.level(monotonic()) < 1:
                raise refused("too_many_guesses")
            try:
                yield
            except Refused as refusal:
                if refusal.reason.key == "net.wrong_password":
                    self._guesses.take_if_there(1, monotonic())
                raise


class Accounts:
    """By address. Those that have nothing to remember are dropped."""

    def __init__(self, rate: float) -> None:
        self._rate, self._swept = rate, monotonic()
        self._accounts: dict[str, Account] = {}

    def __len__(self) -> int:
        return len(self._accounts)

    def of(self, address: str) -> Account:
        if (now := monotonic()) - self._swept > ADDRESS_SAVINGS:
            self._accounts = {key: one for key, one in self._accounts.items() if not one.is_settled(now)}
            self._swept = now
        if address not in self._accounts:
            self._accounts[address] = Account(self._rate)
        return self._accounts[address]
