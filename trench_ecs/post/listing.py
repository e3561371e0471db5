"""How each of the user's matches by post stands, for a list."""

from typing import Literal, NamedTuple

from components import Phrase
from systems.queries.words import phrase, verbatim
from trench_ecs.content.stored import Unavailable, cause_of
from trench_ecs.net.paces import WEEK
from trench_ecs.post.order import due_at, is_over_for, writer_of
from trench_ecs.post.records import PostMatch, PostSetup
from trench_ecs.post.store import load, stored_ids
from trench_ecs.post.writing import now
from trench_ecs.unwritten import Unwritten

State = Literal["yours", "unsent", "theirs", "over"]


class PostGame(NamedTuple):
    id: str
    title: Phrase
    rivals: tuple[str, ...] = ()
    """The names of the other people, as far as they are known."""
    round: int = 0
    state: State = "theirs"
    changed: int = 0
    """In seconds since 1970."""
    waits_for: str = ""
    seconds_left: int | None = None
    """Until the player may go on without them."""
    seen: bool = False
    """Whether it is over, and the player has seen that."""
    trouble: Phrase | None = None
    """Why its file does not open."""


def games_under_way(unwritten: Unwritten | None = None) -> list[PostGame]:
    """The latest first. One whose end has been seen and sent stays for a week, to be sent again."""
    games, unwritten = [], Unwritten() if unwritten is None else unwritten
    for id in stored_ids():
        try:
            if post := load(id, unwritten):
                games.append(_summary(post))
        except Unavailable as error:
            games.append(PostGame(id, phrase("stored.post"), trouble=verbatim(cause_of(error))))
    listed = (game for game in games if not (game.seen and game.changed < now() - WEEK))
    return sorted(listed, key=lambda game: -game.changed)


def state_of(post: PostMatch) -> State:
    if writer_of(post) == post.seat:
        return "yours"
    if not post.sent:
        return "unsent"
    return "over" if is_over_for(post) else "theirs"


def title_of(setup: PostSetup) -> Phrase:
    return Phrase(f"name.{setup.map}", default=setup.title or setup.map)


def _summary(post: PostMatch) -> PostGame:
    seats, state, writer, due = post.standing.seats, state_of(post), writer_of(post), due_at(post)
    others = (seat for index, seat in enumerate(seats) if index != post.seat)
    return PostGame(
        post.id,
        title_of(post.setup),
        tuple(seat.name for seat in others if seat.name),
        post.standing.round,
        state,
        post.changed,
        "" if writer is None or writer == post.seat else seats[writer].name,
        None if due is None else max(0, due - now()),
        state == "over" and post.seen_end,
    )
