"""Takes a message into a player's copy of a match, or refuses it by name."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from components import Phrase
from components.rulesets import RULES_VERSION
from systems.feature import REGISTRY
from systems.queries.characters import only_printable
from systems.queries.words import phrase, team_name, verbatim
from trench_ecs.content.problems import BadInput
from trench_ecs.engine.errors import refusal
from trench_ecs.post.errors import PostRefusal, first_cause
from trench_ecs.post.opening import look_of, stock_content
from trench_ecs.post.order import choosing, is_over_for, name_at, writer_of
from trench_ecs.post.records import (
    MOST_LETTERS,
    MOST_NOTES,
    Letter,
    PostMatch,
    PostMessage,
    PostSetup,
    chain,
    digest_of,
)
from trench_ecs.post.referee import Referee, commands_in, forfeited
from trench_ecs.post.writing import at_position, begun, now, with_commander_told


def invitation_in(message: PostMessage) -> PostMatch:
    """The match that a first message brings, for `joined`. Raises `PostRefusal`."""
    if not (setup := message.setup):
        raise PostRefusal("other_match")
    known = message.sender < len(setup.seats) and only_printable(setup.seats[message.sender].name)
    sender = verbatim(known) if known else team_name(message.sender)
    if setup.rules_version > RULES_VERSION:
        raise PostRefusal("newer")
    if not (content := message.content or stock_content(setup)):
        raise PostRefusal("other_rules", name=sender)
    with _faults_of(message):
        if not _is_sound(setup, content, message):
            raise refusal(phrase("post.fault.setup"))
        look_of(setup)
        referee = Referee(setup, content)
        post = replace(begun(setup, content, message.sender, message.id), sent=True)
        for letter in message.letters:
            referee.follow(letter)
        post = _with_extras(at_position(post, referee), message)
        if message.follows != chain(post, 0):
            raise refusal(phrase("post.fault.setup"))
    if not free_seats(post, message):
        raise PostRefusal("other_match")
    return post


def free_seats(post: PostMatch, message: PostMessage) -> list[int]:
    """The seats that the receiver of a first message may have."""
    people = [
        seat for seat, one in enumerate(post.setup.seats) if not one.computer and seat != message.sender
    ]
    taken = {post.setup.host, *message.resigned, *(letter.seat for letter in post.letters)}
    return [seat for seat in people if message.whole or seat not in taken]


def received(post: PostMatch, message: PostMessage) -> PostMatch:
    """Raises `PostRefusal`."""
    try:
        return _taken_in(post, message)
    except PostRefusal as error:
        if error.kind in ("own", "other_version", "illegal"):
            _refuse_second_player(post, message)
        raise


def _refuse_second_player(post: PostMatch, message: PostMessage) -> None:
    """Two friends can answer one invitation for the same seat. Their names tell them apart."""
    holders = {one.seat: post.standing.seats[one.seat].name for one in post.letters} | {post.seat: post.name}
    for letter in message.letters:
        name = only_printable(letter.name).strip()
        if name and holders.get(letter.seat, name) != name and letter not in post.letters:
            kind = "own_side_taken" if letter.seat == post.seat else "side_taken"
            holder = name_at(post.standing, letter.seat)
            raise PostRefusal(kind, name=verbatim(name), side=team_name(letter.seat), holder=holder)


def _taken_in(post: PostMatch, message: PostMessage) -> PostMatch:
    if message.sender == post.seat:
        raise PostRefusal("own")
    sender = name_at(post.standing, message.sender)
    if message.first > len(post.letters):
        raise PostRefusal("out_of_order", name=sender)
    if message.follows != chain(post, message.first):
        raise PostRefusal("other_version", name=sender)
    pairs = zip(post.letters[message.first :], message.letters, strict=False)
    shared = message.first + next((at for at, (own, other) in enumerate(pairs) if own != other), MOST_LETTERS)
    shared = min(shared, len(post.letters))
    new, after = message.letters[shared - message.first :], post
    if new and shared < len(post.letters):
        _settle_crossing(post, post.letters[shared:], new[0])
    with _faults_of(message):
        _refuse_own_play(post, new, message)
        after = _with_extras(_with_letters(post, shared, new) if new else post, message)
        if after == post:
            raise PostRefusal("repeated", name=sender)
        if post.letters[-1:] == after.letters[-1:] and writer_of(after) not in (writer_of(post), post.seat):
            # The player to whom it was sent has resigned, so the next one needs it.
            after = replace(
                after, sent=after.sent and not (post.letters and post.letters[-1].seat == post.seat)
            )
        return with_commander_told(replace(after, changed=now()))


def _is_sound(setup: PostSetup, content: str, message: PostMessage) -> bool:
    words = [setup.title, *(seat.name for seat in setup.seats)]
    return (
        digest_of(content) == setup.digest
        and setup.rules_version > 0
        and message.first == 0
        and message.sender < len(setup.seats)
        and all(only_printable(one) == one for one in words)
        and not any(one.skipped or (one.computer and one.commander == "") for one in setup.seats)
    )


def _settle_crossing(post: PostMatch, own: Sequence[Letter], other: Letter) -> None:
    """Raises `PostRefusal`, unless the other letter takes the place of these.

    Every player decides alike: a ruling comes before a turn, and the earlier of two rulings before the later.
    """
    first, name = own[0], name_at(post.standing, other.seat)
    if first.ruling and first.seat != other.seat and _rank(first) < _rank(other):
        kind = "crossed" if first.ruling == "resign" or other.ruling else "late"
        raise PostRefusal(kind, name=name, ruler=name_at(post.standing, first.seat))
    # Whoever has played on from a turn cannot overrule it afterwards.
    if not other.ruling or any(letter.seat == other.seat for letter in own):
        raise PostRefusal("other_version", name=name)


def _rank(letter: Letter) -> tuple[bool, int, int]:
    return not letter.ruling, letter.at, letter.seat


def _refuse_own_play(post: PostMatch, letters: Sequence[Letter], message: PostMessage) -> None:
    """Nobody else may write for this player, or say that they have resigned."""
    resigned = set(message.resigned).union(
        *(forfeited(commands_in(letter.commands)) for letter in letters if not letter.ruling)
    )
    is_made_up = post.seat in resigned and not is_over_for(post)
    if is_made_up or any(letter.seat == post.seat for letter in letters):
        raise refusal(phrase("post.fault.yours"))


def _with_letters(post: PostMatch, shared: int, new: Sequence[Letter]) -> PostMatch:
    if shared + len(new) > MOST_LETTERS:
        raise refusal(phrase("post.fault.long", count=MOST_LETTERS))
    if shared == len(post.letters):
        referee = Referee.after_letters(post)
    else:
        referee = Referee(post.setup, post.content)
        for letter in post.letters[:shared]:
            referee.follow(letter)
    watched = min(post.watched, len(referee.match.history.commands))
    for letter in new:
        referee.follow(letter)
    after = replace(at_position(post, referee), watched=watched)
    is_news = not is_over_for(post) or writer_of(after) is None
    return replace(
        after, sent=post.sent or post.seat not in after.resigned, seen_end=post.seen_end and not is_news
    )


def _with_extras(post: PostMatch, message: PostMessage) -> PostMatch:
    """With the message's notes, resignations and pictures."""
    standing, notes = post.standing, list(post.notes)
    for note in message.notes:
        text = only_printable(note.text)
        is_others = note.seat < len(standing.seats) and (
            note.seat != post.seat or note.seat == message.sender
        )
        if text and is_others and note.after <= len(post.letters):
            notes.append(replace(note, text=text))
    playing = [] if choosing(standing) else standing.playing
    resigned = dict.fromkeys(seat for seat in (*post.resigned, *message.resigned) if seat in playing)
    in_order = sorted(dict.fromkeys(notes), key=lambda note: note.after)[-MOST_NOTES:]
    return replace(post, notes=tuple(in_order), resigned=tuple(resigned), looks=post.looks or message.looks)


@contextmanager
def _faults_of(message: PostMessage) -> Iterator[None]:
    """What cannot be played here may well be sound with the sender's plug-ins."""
    try:
        yield
    except PostRefusal:
        raise
    except BadInput as error:
        if missing := [only_printable(name) for name in message.plugins if name not in REGISTRY.plugins]:
            raise PostRefusal("plugin", names=", ".join(missing[:5])) from None
        reason: Phrase | None = getattr(error, "reason", None)
        raise PostRefusal("illegal", cause=reason or first_cause(error)) from None
