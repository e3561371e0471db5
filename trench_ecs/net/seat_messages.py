"""Taking a seat by challenge and response, and changing the name that it has."""

from typing import Annotated, Literal

from annotated_types import Len

from components import record
from trench_ecs.net.limits import LONGEST_NICKNAME
from trench_ecs.net.versions import since

WITH_CHALLENGES = 3
"""The protocol that brought them."""
MOST_CLAIMED = 50
Word = Annotated[str, Len(0, 100)]


@record
class ClaimedSeat:
    code: Word
    handle: Word


@record
class Claim:
    """Asks the server to prove which of these seats it has."""

    seats: Annotated[tuple[ClaimedSeat, ...], Len(1, MOST_CLAIMED)]
    nonce: Word
    type: Literal["claim"] = since(3, "claim")


@record
class Challenge:
    proofs: tuple[Word, ...]
    """One for each seat that was claimed. It is empty for one that the server lacks."""
    nonce: Word
    """For the client's own proof, which comes in `Rejoin`."""
    type: Literal["challenge"] = since(3, "challenge")


@record
class Rename:
    nickname: Annotated[str, Len(1, LONGEST_NICKNAME)]
    type: Literal["rename"] = since(3, "rename")
