"""One match in one file. It is whole in itself: opening it needs no catalog, and replays nothing."""

from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path

from components import Command, Rules, View, record
from trench_ecs.match.history import History
from trench_ecs.match.match import Match
from trench_ecs.match.snapshot import entities_of
from trench_ecs.saves.decoding import decode, decode_snapshot
from trench_ecs.saves.envelope import damage_at, pack, read_document, unpack, write_document
from trench_ecs.saves.soundness import sound
from trench_ecs.saves.versions import Document, dated


@record
class Details:
    """What the window knows about a match, and the rules do not."""

    title: str = ""
    players: tuple[str, ...] = ()
    """Who plays each seat: "human", or a computer player's id."""
    thumbnail: bytes = b""
    """A small PNG."""
    mission: str = ""
    campaign: str = ""
    attempt: str = ""
    """In iron mode, which try at the mission this is."""
    split: bool = False
    """Whether two play it on a split screen."""
    battle: str = ""
    """The same in every save of one battle."""
    sitting: str = ""
    """New each time that the battle is opened, so that two copies of the game keep their autosaves apart."""
    finished: bool = False
    """Whether it is over for its humans, even if the rules would play on."""


@record
class Summary:
    """What a list of saves shows, so that it need not decode any match."""

    details: Details
    round: int
    ruleset: str
    over: bool
    saved_at: datetime


class SavedMatch(Match):
    """A match from a file that has passed its checksum. What grows with play is decoded when first needed."""

    def __init__(self, path: Path, document: Document) -> None:
        self._path, self._document = path, document
        with damage_at(path, "rules"):
            self._rules = decode(Rules, dated(document["rules"], document["rules_version"]))

    @cached_property
    def snapshot(self) -> View:  # type: ignore[override]
        with damage_at(self._path, "latest"):
            return self._position(unpack(self._document["latest"]))

    @cached_property
    def history(self) -> History:  # type: ignore[override]
        with damage_at(self._path, "history"):
            data = unpack(self._document["history"])
            return History(
                opening=self._position(data["opening"]),
                commands=decode(list[Command], data["commands"]),
                anchor=self._position(data["anchor"]),
                anchored_at=decode(int, data["anchored_at"]),
                undone=decode(list[Command], data["undone"]),
            )

    def _position(self, data: object) -> View:
        return sound(decode_snapshot(data, self._rules))


def write_save(path: Path, match: Match, details: Details) -> None:
    """Raises `BadInput` if the file cannot be written. An earlier file at `path` is then intact."""
    now, history = match.snapshot, match.history
    summary = Summary(details, now.turn.round, now.ruleset.id, now.outcome is not None, datetime.now(UTC))
    past = {
        "opening": entities_of(history.opening),
        "commands": history.commands,
        "anchor": entities_of(history.anchor),
        "anchored_at": history.anchored_at,
        "undone": history.undone,
    }
    write_document(
        path,
        {"summary": summary, "rules": now.rules, "latest": pack(entities_of(now)), "history": pack(past)},
    )


def read_save(path: Path) -> tuple[Match, Details]:
    document = read_document(path)
    return SavedMatch(path, document), _summary(path, document).details


def read_summary(path: Path) -> Summary:
    return _summary(path, read_document(path))


def _summary(path: Path, document: Document) -> Summary:
    with damage_at(path, "summary"):
        return decode(Summary, document["summary"])
