"""What a player does to their copy of a match: begin it, join it, end a turn, rule, resign, and note."""

from copy import copy
from dataclasses import replace
from secrets import token_hex
from time import time

from components.phase import Forfeit
from systems.queries.chance import noise
from systems.queries.characters import only_printable
from trench_ecs.engine.encoding import encode
from trench_ecs.post.order import choosing, writer_of
from trench_ecs.post.records import (
    LONGEST_NOTE,
    MOST_NOTES,
    Letter,
    PostMatch,
    PostNote,
    PostSetup,
    Ruling,
    digest_of,
)
from trench_ecs.post.referee import Referee


def now() -> int:
    return int(time())


def begun(setup: PostSetup, content: str, seat: int, id: str = "") -> PostMatch:
    """A match with no letters. Raises `BadInput`."""
    referee, name = Referee(setup, content), setup.seats[seat].name
    post = PostMatch(id or token_hex(6), setup, content, referee.standing, referee.packed(), seat, name)
    return replace(post, sent=False, since=now(), changed=now())


def rematch_id(id: str) -> str:
    return digest_of(("rematch", id))


def rematch_of(post: PostMatch) -> PostMatch:
    """The same players and commanders with other dice. If several players ask, all get the same match."""
    seats = tuple(
        replace(first, name=last.name, commander=last.commander)
        for first, last in zip(post.setup.seats, post.standing.seats, strict=True)
    )
    setup = replace(post.setup, seats=seats, seed=noise(post.setup.seed, post.id), host=None)
    return replace(
        begun(setup, post.content, post.seat, rematch_id(post.id)), name=post.name, looks=post.looks
    )


def joined(post: PostMatch, seat: int, name: str, commander: str) -> PostMatch:
    """An invitation, accepted. Raises `BadInput` if the match cannot be played with this commander."""
    return with_commander_told(replace(post, seat=seat, name=name, commander=commander))


def with_commander_told(post: PostMatch) -> PostMatch:
    """With the letter that names the player's commander, if it is their go."""
    if not choosing(post.standing) or writer_of(post) != post.seat:
        return post
    referee = Referee.after_letters(post)
    referee.appoint(post.seat, post.commander)
    return _with_letter(post, referee, replace(_blank(post), commander=post.commander))


def with_draft(post: PostMatch, referee: Referee) -> PostMatch:
    draft = encode(referee.draft).decode() if referee.draft else ""
    return replace(post, draft=draft, watched=len(referee.match.history.commands), changed=now())


def with_turn(post: PostMatch, referee: Referee) -> PostMatch:
    """With the referee's draft as a letter."""
    return _with_letter(post, referee, _blank(post))


def with_ruling(post: PostMatch, ruling: Ruling) -> PostMatch:
    """Raises `BadInput` if the player may not rule so."""
    referee, letter = Referee.after_letters(post), replace(_blank(post), ruling=ruling)
    referee.rule(letter)
    return _with_letter(post, referee, letter)


def with_resignation(post: PostMatch) -> PostMatch:
    """Out of turn. If others play on it is only announced, so that it crosses none of their turns."""
    trial = copy(Referee.after_letters(post).match)
    trial.referee(Forfeit(post.seat))
    if trial.snapshot.outcome:
        return with_ruling(post, "resign")
    return replace(post, resigned=(*post.resigned, post.seat), sent=False, changed=now())


def with_note(post: PostMatch, typed: str) -> PostMatch:
    return replace(post, note=only_printable(typed)[:LONGEST_NOTE])


def notes_to_send(post: PostMatch) -> tuple[PostNote, ...]:
    """All notes, with the one that has been typed."""
    typed = [PostNote(post.seat, len(post.letters), post.note.strip())] if post.note.strip() else []
    return tuple(dict.fromkeys((*post.notes, *typed)))[-MOST_NOTES:]


def as_sent(post: PostMatch) -> PostMatch:
    """Sending it again does not start the wait again."""
    post = replace(post, notes=notes_to_send(post), note="")
    return post if post.sent else replace(post, sent=True, since=now(), changed=now())


def at_position(post: PostMatch, referee: Referee) -> PostMatch:
    """With the referee's letters, and all that follows from them."""
    standing = referee.standing
    return replace(
        post,
        letters=referee.letters,
        standing=standing,
        position=referee.packed(),
        resigned=tuple(seat for seat in post.resigned if seat in standing.playing),
        draft="",
        since=now(),
        changed=now(),
    )


def _blank(post: PostMatch) -> Letter:
    return Letter(
        post.seat, now(), name="" if post.name == post.standing.seats[post.seat].name else post.name
    )


def _with_letter(post: PostMatch, referee: Referee, letter: Letter) -> PostMatch:
    referee.sealed(letter)
    watched = len(referee.match.history.commands)
    return replace(at_position(post, referee), sent=False, watched=watched)
