"""Asks a server how some seats stand, and hangs up. It sends no token and no name, and never waits."""

from collections.abc import Sequence
from time import monotonic
from typing import NamedTuple
from urllib.parse import quote

from trench_ecs.net.client_parts.link import TIMEOUT, Broken, Link
from trench_ecs.net.client_parts.tickets import Ticket
from trench_ecs.net.protocol import VERSION, read_reply, written
from trench_ecs.net.replies import Error, Welcome
from trench_ecs.net.requests import Hello
from trench_ecs.net.status_messages import AskedSeat, SeatStatus, Status, Statuses


class Answer(NamedTuple):
    seats: dict[str, SeatStatus]
    """By handle. Those of which the server said nothing that can be believed are missing."""
    trouble: str = ""
    """`unreachable`, or `other_version`."""


class Asking:
    def __init__(self, tickets: Sequence[Ticket]) -> None:
        """The tickets are of one server. Each of its known addresses is tried in turn."""
        self.tickets, self._urls = tickets, list(tickets[0].urls)
        self._dial()

    def poll(self) -> Answer | None:
        """The answer, once there is one."""
        answer = self._read()
        if answer is not None:
            self.close()
            if not answer.seats and self._urls:
                self._dial()
                return None
        return answer

    def close(self) -> None:
        self._link.close()

    def _dial(self) -> None:
        # The code lets a proxy pick the machine.
        self._link = Link(f"{self._urls.pop(0)}/?room={quote(self.tickets[0].code)}")
        self._identity, self._due = "", monotonic() + 2 * TIMEOUT
        self._link.send(written(Hello(VERSION, "?")))
        self._link.send(written(Status(tuple(AskedSeat(one.code, one.handle) for one in self.tickets))))

    def _read(self) -> Answer | None:
        if not self._link.inbox:
            return Answer({}, "unreachable") if monotonic() > self._due else None
        try:
            arrived = self._link.inbox.popleft()
            reply = None if isinstance(arrived, Broken) else read_reply(arrived)
        except ValueError:
            reply = None
        match reply:
            case Welcome() if not self._identity:
                self._identity = reply.identity
                return None
            case Statuses(seats):
                return self._believed(seats)
            case Error(reason) if reason.key == "net.version":
                return Answer({}, "other_version")
        return Answer({}, "unreachable")

    def _believed(self, seats: Sequence[SeatStatus]) -> Answer:
        """Another server at the address lacks the seats, of course."""
        is_theirs = self._identity == self.tickets[0].server
        known = {one.handle: one for one in seats if is_theirs or one.state != "gone"}
        return Answer(known, "" if known else "unreachable")
