"""The message that brings the other players up to a player's copy of a match."""

from systems.feature import REGISTRY
from trench_ecs.post.order import writer_of
from trench_ecs.post.records import PostMatch, PostMessage, chain
from trench_ecs.post.writing import notes_to_send


def message_of(post: PostMatch, with_rules: bool = False, whole: bool = False) -> PostMessage:
    """It serves every other player. Only `with_rules` has it pictures, or the game's own rules."""
    readers = _readers(post)
    known = [_known_to(post, seat) for seat in readers]
    has_setup = whole or None in known
    has_rules = has_setup and (whole or with_rules)
    first = 0 if has_setup else min((count or 0 for count in known), default=0)
    return PostMessage(
        post.id,
        post.seat,
        chain(post, first),
        first,
        post.letters[first:],
        tuple(one for one in notes_to_send(post) if one.after >= first and (whole or readers != [one.seat])),
        post.resigned,
        post.setup if has_setup else None,
        post.content if has_rules or (has_setup and not post.setup.stock) else "",
        post.looks if has_rules else "",
        whole,
        tuple(REGISTRY.plugins),
    )


def _readers(post: PostMatch) -> list[int]:
    """Whoever has stopped playing is written to for one more round, and again at the end."""
    seats, is_last = post.standing.seats, writer_of(post) is None
    others = [seat for seat, first in enumerate(post.setup.seats) if not first.computer and seat != post.seat]
    recent = len(post.letters) - len(seats)
    readers = [seat for seat in others if is_last or (left := seats[seat].left_at) is None or left >= recent]
    return readers or others


def _known_to(post: PostMatch, seat: int) -> int | None:
    """How many letters a player surely has, or `None` if they may lack even the set-up."""
    own = (count for count in range(len(post.letters), 0, -1) if post.letters[count - 1].seat == seat)
    return next(own, 0 if seat == post.setup.host else None)
