"""Decides which connections a crowded server keeps. Seats come first, and no address takes them all.

A new connection waits, and gets a place when it has said hello. If there is none, it may still look
at the rooms and take its own seat again, for a short while.
"""

import logging
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum

from components import Phrase
from systems.queries.words import phrase
from trench_ecs.net.gate.origins import Origin
from trench_ecs.net.limits import Limits

log = logging.getLogger(__name__)
QUIET = 60
"""A client in no room that has been silent for so many seconds gives way to any other."""
FEW = 8
"""So many waiting connections from one address are no sign of a flood."""
SERVER_FULL = phrase("net.server_full")
ADDRESS_FULL = phrase("net.address_full")


class Role(IntEnum):
    BROWSING = 0
    WATCHING = 1
    SEATED = 2


@dataclass(eq=False)
class Visitor:
    origin: Origin
    cut_off: Callable[[], None]
    """Closes its socket at once."""
    send_away: Callable[[Phrase], None] = lambda reason: None
    """Tells it why it must go."""
    role: Role = Role.BROWSING
    heard: float = 0


class _Group:
    """Visitors in the order of their coming, and how many each address has that is not exempt."""

    def __init__(self) -> None:
        self.visitors: dict[Visitor, None] = {}
        self.counts: Counter[Origin] = Counter()

    def add(self, visitor: Visitor) -> None:
        self.visitors[visitor] = None
        if not visitor.origin.is_exempt:
            self.counts[visitor.origin] += 1

    def discard(self, visitor: Visitor) -> None:
        if visitor in self.visitors:
            del self.visitors[visitor]
            self.counts[visitor.origin] -= 1
            if self.counts[visitor.origin] <= 0:
                del self.counts[visitor.origin]


class Places:
    def __init__(self, limits: Limits, sockets: int) -> None:
        """`sockets` is how many the process can have open for clients."""
        self._most_waiting = max(1, min(limits.waiting, sockets // 4))
        self._most_seated = sockets - self._most_waiting
        self.most = min(limits.connections, self._most_seated)
        self.most_per_address = max(1, min(limits.connections_per_address, self.most // 2))
        self._waiting, self._placed = _Group(), _Group()

    def __len__(self) -> int:
        return len(self._waiting.visitors) + len(self._placed.visitors)

    def holds(self, visitor: Visitor) -> bool:
        return visitor in self._placed.visitors

    def arrive(self, visitor: Visitor) -> None:
        """If too many wait, the first of the address with the most is cut off, or else the first of all."""
        self._waiting.add(visitor)
        counts, waiting = self._waiting.counts, self._waiting.visitors
        if counts[visitor.origin] > max(FEW, self.most_per_address):
            crowded: Origin | None = visitor.origin
        elif len(waiting) > self._most_waiting:
            crowded = next((origin for origin, count in counts.most_common(1) if count > FEW), None)
        else:
            return
        first = next(one for one in waiting if crowded in (None, one.origin))
        self.leave(first)
        first.cut_off()
        log.warning("too many connections wait; one from %s is cut off", first.origin.address)

    def identify(self, visitor: Visitor, origin: Origin) -> None:
        """Its request has come, which may say whom a proxy speaks for."""
        if origin != visitor.origin and visitor in self._waiting.visitors:
            self.leave(visitor)
            visitor.origin = origin
            self.arrive(visitor)

    def leave(self, visitor: Visitor) -> None:
        self._waiting.discard(visitor)
        self._placed.discard(visitor)

    def release(self, visitor: Visitor) -> None:
        """Its place is free, though its socket is still open."""
        if self.holds(visitor):
            self._placed.discard(visitor)
            self.arrive(visitor)

    def claim(self, visitor: Visitor, now: float) -> Phrase | None:
        """Give a waiting visitor a place, if need be another's. Returns why it gets none."""
        if visitor not in self._waiting.visitors:
            return None if self.holds(visitor) else SERVER_FULL
        placed, is_at_limit = (
            self._placed.visitors,
            self._placed.counts[visitor.origin] >= self.most_per_address,
        )
        if is_at_limit or len(placed) >= self.most:
            reason = ADDRESS_FULL if is_at_limit else SERVER_FULL
            rivals = [one for one in placed if one.origin == visitor.origin or not is_at_limit]
            if weakest := self._weakest(rivals, visitor, now):
                self._waiting.discard(visitor)
                weakest.send_away(reason)
                self.release(weakest)
            elif is_at_limit or visitor.role is not Role.SEATED or len(placed) >= self._most_seated:
                log.warning("a client from %s finds no free place (%s)", visitor.origin.address, reason.key)
                return reason
        self._waiting.discard(visitor)
        self._placed.add(visitor)
        return None

    def _weakest(self, rivals: list[Visitor], newcomer: Visitor, now: float) -> Visitor | None:
        """Of those who must give way to the newcomer, the one whose going matters least."""
        counts = self._placed.counts
        fair_share = counts[newcomer.origin] + 1

        def gives_way(one: Visitor) -> bool:
            is_idle = one.role is Role.BROWSING and now - one.heard > QUIET
            outranked = newcomer.role is Role.SEATED or is_idle or counts[one.origin] > fair_share
            return one.role is not Role.SEATED and outranked

        return min(
            filter(gives_way, rivals),
            key=lambda one: (one.role, -counts[one.origin], one.heard),
            default=None,
        )
