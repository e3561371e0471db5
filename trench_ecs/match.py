"""The match that programs and screens use: made from mods, or read from a save."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, Self

from components import Catalog, Command, Mission, Rules, View
from systems.feature import REGISTRY
from trench_ecs.content.problems import BadInput, Problem
from trench_ecs.content.stored import Unavailable
from trench_ecs.engine.base_match import BaseMatch
from trench_ecs.engine.history import History
from trench_ecs.engine.verifying import verify
from trench_ecs.missions.checking import problems_of
from trench_ecs.missions.opening import bare_opening, briefed
from trench_ecs.missions.veterans import Veteran
from trench_ecs.mods.loading import load_catalog
from trench_ecs.saves.decoding import decode, decode_snapshot
from trench_ecs.saves.envelope import damage_at, read_document, unpack
from trench_ecs.saves.file import Details, summary_in, write_save
from trench_ecs.saves.soundness import sound
from trench_ecs.saves.versions import Document, dated

Mods = Iterable[str | PathLike[str]]


DEFAULT_RULESET = "frontline"


SEEDS = 1_000_000
"""A seed that the game picks is below this, so that a player can note it down."""


class Match(BaseMatch):
    """A match with no window. Make one with `new`, `from_scenario` or `load`."""

    @classmethod
    def new(
        cls,
        ruleset: str = DEFAULT_RULESET,
        seed: int = 0,
        mods: Mods = (),
        map: str | None = None,
        fog: bool = False,
        commanders: Sequence[str | None] | None = None,
    ) -> Self:
        """A match at its start. `commanders` are by seat, and take part if the ruleset lets them."""
        scenario = {"ruleset": ruleset, "seed": seed, "map": map, "fog": fog, "commanders": commanders}
        return cls.from_scenario(scenario, mods)

    @classmethod
    def from_scenario(cls, scenario: Mapping[str, Any], mods: Mods = ()) -> Self:
        """The scenario's position, with its commands played."""
        return cls.from_catalog(load_catalog(mods), scenario)

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "Match":
        """The match in a save. It needs no mods: the save holds the rules that it began with."""
        return read_save(Path(path))[0]

    def save(self, path: str | PathLike[str]) -> None:
        """Write the match to a file. If that fails, an earlier file there is intact."""
        write_save(Path(path), self, Details())


class SavedMatch(Match):
    """A match from a file that has passed its checksum. What grows with play is decoded when first needed."""

    def __init__(self, path: Path, document: Document) -> None:
        self._path, self._document = path, document
        with damage_at(path, "rules"):
            self._rules = decode(Rules, dated(document["rules"], document["rules_version"]))

    def __reduce__(self) -> tuple[type[BaseMatch], tuple[View, History]]:
        return Match, (self.snapshot, self.history.copy())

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


def read_save(path: Path) -> tuple[Match, Details]:
    """A save that was made with a plug-in that is gone opens only if it replays without it."""
    document = read_document(path)
    with damage_at(path, "plugins"):
        missing = [
            name for name in decode(list[str], document.get("plugins", [])) if name not in REGISTRY.plugins
        ]
    try:
        match = SavedMatch(path, document)
        if missing:
            verify(match)
    except BadInput:
        if missing:
            cause = f"the save needs a plug-in that is not installed: {' or '.join(missing)}"
            raise Unavailable(Problem(str(path), "", cause)) from None
        raise
    return match, summary_in(path, document).details


def start_mission(mission: Mission, catalog: Catalog, veterans: Sequence[Veteran] = ()) -> Match:
    """The mission's match. Raises `BadInput` with everything that is wrong with the mission."""
    if problems := list(problems_of(mission, catalog, mission.id)):
        raise BadInput(*problems)
    return Match(briefed(bare_opening(mission, catalog), mission, catalog, veterans[: len(mission.veterans)]))
