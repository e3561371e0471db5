"""Finds a server that may be at any of several addresses."""

from collections.abc import Callable

from trench_ecs.net.client import Client
from trench_ecs.net.client_parts.invitations import Invitation
from trench_ecs.net.protocol import Refused


class Search:
    """It dials them all at once, since one that cannot be reached takes long to say so."""

    def __init__(self, invitation: Invitation, connect: Callable[[str], Client]) -> None:
        self._server, self._clients = invitation.server, [connect(url) for url in invitation.urls]

    def found(self) -> Client | None:
        """The first to answer with the right identity, or at last any that answers. Raises `Refused`."""
        for client in self._clients:
            client.poll()
        answered = [one for one in self._clients if one.connected]
        best = next((one for one in answered if one.identity == self._server), None)
        if best is None and any(not (one.connected or one.failure) for one in self._clients):
            return None
        # The room may have been moved to it, or its identity been lost.
        if best := best or next(iter(answered), None):
            self._clients.remove(best)
            self.close()
            return best
        raise Refused(next(one.failure for one in self._clients if one.failure))

    def close(self) -> None:
        for client in self._clients:
            client.close()
