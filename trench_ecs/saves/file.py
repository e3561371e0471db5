"""One match in one file. It is whole in itself: opening it needs no catalog, and replays nothing."""

from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from components import record
from components.scenery import MapLook
from systems.feature import REGISTRY
from trench_ecs.engine.base_match import BaseMatch
from trench_ecs.engine.encoding import entities_of
from trench_ecs.saves.additions import format_for
from trench_ecs.saves.decoding import decode
from trench_ecs.saves.envelope import damage_at, pack, read_document, write_document
from trench_ecs.saves.versions import Document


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
    look: MapLook | None = None
    """How the map looks, if that is not told by its board."""


@record
class Summary:
    """What a list of saves shows, so that it need not decode any match."""

    details: Details
    round: int
    ruleset: str
    over: bool
    saved_at: datetime


def write_save(path: Path, match: BaseMatch, details: Details) -> None:
    """Raises `BadInput` if the file cannot be written. An earlier file at `path` is then intact."""
    now, history = match.snapshot, match.history
    # The look has a key of its own, which older games pass over.
    look, details = details.look, replace(details, look=None)
    summary = Summary(details, now.turn.round, now.ruleset.id, now.outcome is not None, datetime.now(UTC))
    latest, opening = entities_of(now), entities_of(history.opening)
    past = {
        "opening": opening,
        "commands": history.commands,
        "anchor": entities_of(history.anchor),
        "anchored_at": history.anchored_at,
        "undone": history.undone,
    }
    write_document(
        path,
        {"summary": summary, "rules": now.rules, "latest": pack(latest), "history": pack(past)}
        | ({"plugins": REGISTRY.plugins} if REGISTRY.plugins else {})
        | ({"look": look} if look else {}),
        format_for(now.rules, (latest, opening, history.commands, history.undone)),
    )


def read_summary(path: Path) -> Summary:
    return summary_in(path, read_document(path))


def summary_in(path: Path, document: Document) -> Summary:
    with damage_at(path, "summary"):
        summary = decode(Summary, document["summary"])
    with damage_at(path, "look"):
        look = decode(MapLook, document["look"]) if "look" in document else None
    return replace(summary, details=replace(summary.details, look=look))
