"""How many rooms and bytes each address has on a server, and whether it may have more."""

import shutil
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from hashlib import blake2b
from math import ceil, inf
from pathlib import Path
from typing import NamedTuple

from trench_ecs.net.gate.peer import Peer
from trench_ecs.net.limits import Limits
from trench_ecs.net.lobby.usage import Usage
from trench_ecs.net.paces import HOUR
from trench_ecs.net.protocol import refused

MOST_SHARES = 8
LEAST_FREE = 32 * 2**20
"""The last bytes of a disk are for the matches that are on."""
OVERDRAFT = 2
"""An address's matches go on until it has so many times its bytes."""

Shares = tuple[tuple[str, int], ...]


class RoomAccount(NamedTuple):
    """Whom a room counts against. Each is a hashed address, or empty for one that is not counted."""

    opener: str
    shares: Shares
    """The bytes of its file, by who caused them. So no guest can use up the opener's quota."""
    payer: str
    """Who acted last, and so answers for what is written next, a computer player's commands too."""

    @property
    def size(self) -> int:
        return sum(share for _, share in self.shares)

    def grown(self, size: int) -> "RoomAccount":
        """With what the file has gained on the payer's share. What it has lost comes off all."""
        if size <= self.size:
            return self.scaled(size)
        shares = Counter(dict(self.shares))
        shares[self.payer] += size - self.size
        return self._replace(shares=tuple(shares.most_common(MOST_SHARES))).scaled(size)

    def scaled(self, size: int) -> "RoomAccount":
        if (before := self.size) == size:
            return self
        shares = [(payer, share * size // before) for payer, share in self.shares if share > 0 < before]
        (first, _), *others = shares or [(self.opener, 0)]
        return self._replace(shares=((first, size - sum(share for _, share in others)), *others))


class Quotas:
    """A limit of 0 is none."""

    def __init__(self, limits: Limits, usage: Usage, folder: Path) -> None:
        self._limits, self._folder = limits, folder
        self._salt, self._opened = usage.salt, dict(usage.opened)
        self.accounts: dict[str, RoomAccount] = {}
        """By code, for every room."""
        self.has_news = False
        """Whether a counted address has opened a room since `noted_in`."""
        self._kept, self._bytes, self._total = Counter[str](), Counter[str](), 0
        self._codes: dict[str, list[str]] = {}

    def payer_for(self, peer: Peer) -> str:
        if peer.is_exempt:
            return ""
        return blake2b(f"{self._salt} {peer.address}".encode(), digest_size=8).hexdigest()

    def rooms_of(self, payer: str) -> list[str]:
        """The codes of those in which it has done anything."""
        return self._codes.get(payer, [])

    def enter(self, code: str, account: RoomAccount | None) -> None:
        """Put this in place of the room's account. With none, the room is gone."""
        before = self.accounts.pop(code, None)
        if before:
            self._count(before, -1)
        if account:
            self.accounts[code] = account
            self._count(account, 1)
        were, are = (
            {payer for payer, _ in one.shares if payer} if one else set() for one in (before, account)
        )
        for payer in are - were:
            self._codes.setdefault(payer, []).append(code)
        for payer in were - are:
            self._codes[payer].remove(code)
            if not self._codes[payer]:
                del self._codes[payer]

    def has_place(self, in_use: Counter[str]) -> bool:
        """Seats can wake rooms past an address's share. Those take no place from others."""
        return sum(min(rooms, self._share(payer)) for payer, rooms in in_use.items()) < self._limits.rooms

    def check_share(self, payer: str, in_use: Counter[str]) -> None:
        if in_use[payer] >= self._share(payer):
            raise refused("quota_awake")

    def check_new_room(self, payer: str, size: int, now: float) -> None:
        limits = self._limits
        is_full = _is_past(limits.kept, len(self.accounts) + 1) or _is_past(limits.disk, self._total + size)
        if is_full or self._is_disk_short(size):
            raise refused("folder_full")
        if not payer:
            return
        if _is_past(limits.kept_per_address, self._kept[payer] + 1):
            raise refused("quota_kept")
        if _is_past(limits.disk_per_address, self._bytes[payer] + size):
            raise refused("quota_bytes")
        if (wait := self._rested_after_one_more(payer, now) - now - HOUR) > 1:
            raise refused("quota_rate", minutes=ceil(wait / 60))

    def check_writing(self, payer: str) -> None:
        if payer and _is_past(OVERDRAFT * self._limits.disk_per_address, self._bytes[payer]):
            raise refused("quota_bytes")

    def note_new_room(self, code: str, payer: str, now: float) -> None:
        self.enter(code, RoomAccount(payer, (), payer))
        if payer:
            self._opened[payer], self.has_news = self._rested_after_one_more(payer, now), True

    def noted_in(self, usage: Usage, now: float) -> Usage:
        self._opened = {payer: rested for payer, rested in self._opened.items() if rested > now}
        self.has_news = False
        return replace(usage, opened=dict(self._opened))

    def _share(self, payer: str) -> float:
        most = self._limits.rooms_per_address
        return min(most, ceil(self._limits.rooms / 2)) if payer and most else inf

    def _rested_after_one_more(self, payer: str, now: float) -> float:
        """Each new room adds its part of an hour. A clock that was put back adds nothing."""
        rate = self._limits.new_rooms_per_address
        return min(max(now, self._opened.get(payer, 0)), now + HOUR) + HOUR / rate if rate else now

    def _is_disk_short(self, size: int) -> bool:
        with suppress(OSError):
            return shutil.disk_usage(self._folder).free < LEAST_FREE + size
        return False

    def _count(self, account: RoomAccount, sign: int) -> None:
        self._total += sign * account.size
        _add(self._kept, account.opener, sign)
        for payer, share in account.shares:
            _add(self._bytes, payer, sign * share)


def _is_past(limit: int, amount: int) -> bool:
    return 0 < limit < amount


def _add(counts: Counter[str], payer: str, amount: int) -> None:
    """An address that has nothing left is forgotten."""
    counts[payer] += amount
    if not counts[payer]:
        del counts[payer]
