"""The server's half of taking a seat. `entering.py` has the client's, and `credentials.py` the proofs."""

from collections.abc import Callable
from weakref import WeakKeyDictionary

from trench_ecs.net.credentials import new_nonce, server_proof, token_behind
from trench_ecs.net.gate.peer import Peer
from trench_ecs.net.requests import Rejoin
from trench_ecs.net.seat_messages import Challenge, Claim


class Challenges:
    def __init__(self, key_for: Callable[[str, str], str]) -> None:
        """`key_for` gives the key of the member with this room code and handle, or an empty text."""
        self._key_for = key_for
        self._nonces: WeakKeyDictionary[Peer, tuple[str, str]] = WeakKeyDictionary()

    def answer(self, peer: Peer, claim: Claim) -> None:
        self._nonces[peer] = nonces = claim.nonce, new_nonce()
        keys = (self._key_for(seat.code, seat.handle) for seat in claim.seats)
        peer.send(Challenge(tuple(key and server_proof(key, nonces) for key in keys), nonces[1]))

    def token_in(self, peer: Peer, request: Rejoin) -> str:
        """A false proof gives a token that fits no seat. Each challenge is good for one try."""
        if not request.handle:
            return request.token
        nonces, key = self._nonces.pop(peer, None), self._key_for(request.code, request.handle)
        return token_behind(request.proof, key, nonces) if nonces and key else ""
