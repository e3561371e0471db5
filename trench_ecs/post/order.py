"""Who writes the next letter, and from when the others may go on without them."""

from collections.abc import Collection, Sequence

from components import Phrase
from systems.queries.words import team_name, verbatim
from trench_ecs.post.records import Letter, PostMatch, Standing


def choosing(standing: Standing) -> list[int]:
    """The seats whose players have yet to choose a commander. Nobody plays before they have."""
    return [index for index, seat in enumerate(standing.seats) if seat.commander == ""]


def people_in(standing: Standing, resigned: Collection[int] = ()) -> list[int]:
    """The seats that people still play, in the order in which their turns come."""
    seats = standing.seats
    people = [seat for seat in standing.playing if not seats[seat].computer and seat not in resigned]
    return sorted(people, key=lambda seat: (seats[seat].skipped, (seat - standing.player) % len(seats)))


def next_writer(standing: Standing, resigned: Collection[int] = ()) -> int | None:
    """The next person to move, who also plays the computers and skipped turns before that. `None` at the end.

    Commanders are chosen from the last seat to the first, whose player can then go straight on.
    """
    return next(iter(choosing(standing)[::-1] or people_in(standing, resigned)), None)


def writer_of(post: PostMatch) -> int | None:
    return next_writer(post.standing, post.resigned)


def is_over_for(post: PostMatch) -> bool:
    """Whether the player has nothing more to play, even if others have."""
    return post.seat not in people_in(post.standing, post.resigned)


def allowance(standing: Standing, seat: int, time: int) -> int | None:
    """The seconds that this player must wait: the agreed time for each who comes before their own turn."""
    people = people_in(standing)
    return time * people.index(seat) if time and seat in people[1:] and not choosing(standing) else None


def due_at(post: PostMatch) -> int | None:
    """From when the player may act on an absence. The wait begins when their own letter has been sent."""
    wait = allowance(post.standing, post.seat, post.setup.time)
    if wait is None or not post.sent or writer_of(post) == post.seat or is_over_for(post):
        return None
    return max(post.since, written_at(post.letters)) + wait


def written_at(letters: Sequence[Letter]) -> int:
    return letters[-1].at if letters else 0


def name_at(standing: Standing, seat: int) -> Phrase:
    """A player's name, or their colour until they have given one."""
    name = standing.seats[seat].name if seat < len(standing.seats) else ""
    return verbatim(name) if name else team_name(seat)


def turns_played(post: PostMatch) -> int:
    return sum(bool(letter.commands) for letter in post.letters)
