"""What the screens of play by post say about a match."""

import re

from components import Owner, Phrase
from systems.frontend.interface.nodes import Node
from systems.frontend.interface.widgets import column, icon, row, text
from systems.queries.words import phrase, team_name, verbatim
from trench_ecs.net.paces import spoken_time
from trench_ecs.post.order import choosing, due_at, is_over_for, name_at, people_in, turns_played, writer_of
from trench_ecs.post.records import PostMatch
from trench_ecs.post.writing import now

_MARKDOWN = re.compile(r"[_*~`|\\<>\[\]@#]")


def agreed_time(seconds: int) -> Phrase:
    return spoken_time(seconds) if seconds else phrase("post.no_limit")


def reader_of(post: PostMatch) -> Phrase:
    """Whom the player's message is for."""
    others = [seat for seat, one in enumerate(post.setup.seats) if not one.computer and seat != post.seat]
    writer = writer_of(post)
    if len(others) == 1:
        name = post.standing.seats[others[0]].name
        return verbatim(name) if name else phrase("post.your_friend")
    if writer is None or writer == post.seat:
        return phrase("post.everybody")
    name = post.standing.seats[writer].name
    return verbatim(name) if name else phrase("post.whoever", side=team_name(writer))


def is_group(post: PostMatch) -> bool:
    return sum(not seat.computer for seat in post.setup.seats) > 2


def occasion(post: PostMatch) -> str:
    """What the player's message is: a word of the texts' keys."""
    if post.seat in post.resigned:
        return "resignation"
    if writer_of(post) is None:
        return "result"
    if not any(letter.commands or letter.ruling for letter in post.letters):
        if post.setup.host is None:
            return "rematch"
        return "answer" if post.letters and post.setup.host == writer_of(post) else "invitation"
    return "turn"


def heading(post: PostMatch) -> Phrase:
    """What stands before the line, for whoever gets it."""
    sender = verbatim(post.name) if post.name else name_at(post.standing, post.seat)
    what = phrase(f"post.line.{occasion(post)}", turn=turns_played(post))
    key = "post.line.unnamed" if (reader := reader_of(post)).key == "post.your_friend" else "post.line"
    return phrase(key, what=what, sender=sender, reader=reader)


def without_markdown(words: str) -> str:
    return _MARKDOWN.sub(" ", words)


def situation(post: PostMatch) -> Phrase | None:
    """Why the player cannot play just now."""
    writer = writer_of(post)
    if writer == post.seat:
        return None
    if not post.sent:
        return phrase(f"post.send.{occasion(post)}", name=reader_of(post))
    if writer is None or is_over_for(post):
        return phrase("post.ended" if writer is None else "post.out")
    return phrase("post.choosing" if choosing(post.standing) else "post.waiting", name=reader_of(post))


def absent_name(post: PostMatch) -> Phrase:
    return name_at(post.standing, people_in(post.standing)[0])


def is_overdue(post: PostMatch) -> bool:
    return (due := due_at(post)) is not None and due <= now()


def time_left(post: PostMatch) -> Phrase | None:
    if (due := due_at(post)) is None:
        return None
    return phrase("post.overdue") if due <= now() else phrase("post.time_left", time=spoken_time(due - now()))


def conversation(post: PostMatch, since: int = 0) -> list[tuple[int, Phrase]]:
    """Each note and ruling from when there were so many letters on, with whose it is."""
    lines = [(note.after, 1, note.seat, verbatim(note.text)) for note in post.notes]
    lines += [
        (count, 0, letter.seat, phrase(f"post.ruled.{letter.ruling}"))
        for count, letter in enumerate(post.letters, 1)
        if letter.ruling
    ]
    lines += [(len(post.letters), 2, seat, phrase("post.ruled.resign")) for seat in post.resigned]
    return [(seat, words) for at, _, seat, words in sorted(lines, key=lambda one: one[:2]) if at >= since]


def news_between(before: PostMatch, after: PostMatch) -> list[Phrase]:
    """What a message has brought that the battle would not show by itself."""
    kept = after.letters[: len(before.letters)]
    is_dropped = any(one.seat == before.seat and one not in kept for one in before.letters[-8:])
    if is_dropped or (before.draft and not after.draft):
        return [phrase("post.overruled")]
    known = conversation(before)
    return [said(after, *one) for one in conversation(after) if one not in known and after.draft][-2:]


def said(post: PostMatch, seat: int, words: Phrase) -> Phrase:
    return phrase("post.said", name=name_at(post.standing, seat), text=words)


def spoken(post: PostMatch, seat: int, words: Phrase, narrow: bool = False) -> Node:
    name = verbatim(post.name) if seat == post.seat and post.name else name_at(post.standing, seat)
    if narrow:
        return column(text("small", name, Owner(seat)), text("note", words), gap=0)
    return row(text("small", name, Owner(seat), width=110), text("note", words, grow=1), align="start")


def trust() -> Node:
    return row(icon("fog", "big_icon"), text("post_aside", phrase("post.trust"), grow=1), gap=10)
