"""One match in one file. It is whole in itself: opening it needs no catalog, and replays nothing."""

import zlib
from datetime import UTC, datetime
from pathlib import Path

import orjson

from components import Command, Rules, record
from trench_ecs.match.history import History
from trench_ecs.match.match import Match
from trench_ecs.match.snapshot import encode, entities_of
from trench_ecs.saves.decoding import decode, decode_snapshot
from trench_ecs.saves.envelope import damage_at, read_document, write_document
from trench_ecs.saves.versions import Document

LARGEST_HISTORY = 64 * 2**20


@record
class Details:
    """What the window knows about a match, and the rules do not."""

    title: str = ""
    players: tuple[str, ...] = ()
    """Who plays each seat: "human", or a computer player's id."""
    thumbnail: bytes = b""
    """A small PNG."""
    mission: str = ""


@record
class Summary:
    """What a list of saves shows, so that it need not decode any match."""

    details: Details
    round: int
    ruleset: str
    over: bool
    saved_at: datetime


def write_save(path: Path, match: Match, details: Details) -> None:
    """Raises `BadInput` if the file cannot be written. An earlier file at `path` is then intact."""
    now = match.snapshot
    summary = Summary(details, now.turn.round, now.ruleset.id, now.outcome is not None, datetime.now(UTC))
    write_document(
        path,
        {"summary": summary, "rules": now.rules, "latest": entities_of(now), "history": _pack(match.history)},
    )


def read_save(path: Path) -> tuple[Match, Details]:
    document = read_document(path)
    with damage_at(path, "rules"):
        rules = decode(Rules, document["rules"])
    with damage_at(path, "latest"):
        latest = decode_snapshot(document["latest"], rules)
    return Match(latest, lambda: _unpack(path, document, rules)), _summary(path, document).details


def read_summary(path: Path) -> Summary:
    return _summary(path, read_document(path))


def _summary(path: Path, document: Document) -> Summary:
    with damage_at(path, "summary"):
        return decode(Summary, document["summary"])


def _pack(history: History) -> bytes:
    """Only the history grows with a match. Packed, it costs a load next to nothing until it is needed."""
    return zlib.compress(
        encode(
            {
                "opening": entities_of(history.opening),
                "commands": history.commands,
                "anchor": entities_of(history.anchor),
                "anchored_at": history.anchored_at,
                "undone": history.undone,
            }
        )
    )


def _unpack(path: Path, document: Document, rules: Rules) -> History:
    with damage_at(path, "history"):
        packed = decode(bytes, document["history"])
        data = orjson.loads(zlib.decompressobj().decompress(packed, LARGEST_HISTORY))
        return History(
            opening=decode_snapshot(data["opening"], rules),
            commands=decode(list[Command], data["commands"]),
            anchor=decode_snapshot(data["anchor"], rules),
            anchored_at=decode(int, data["anchored_at"]),
            undone=decode(list[Command], data["undone"]),
        )
