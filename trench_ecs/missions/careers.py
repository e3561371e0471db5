"""How far a player has come in each campaign: the stored format, and what wins and defeats do to it."""

from collections.abc import Callable
from dataclasses import field, replace
from pathlib import Path
from typing import Any, Self

from components import Campaign, Catalog, Mission, Phrase, Tally, View, record
from components.base import Amount, Positive
from systems.missions.queries import medals_earned
from trench_ecs.content.stored import StoredFile
from trench_ecs.missions.opening import hero
from trench_ecs.missions.veterans import Veteran, after_mission, ranked, strength

VERSION = 1
"""Raise it when the file's layout changes, and add a migration and a sample."""
MIGRATIONS: dict[int, Callable[[dict[str, Any]], dict[str, Any]]] = {}
"""For each earlier version, the function that turns its data into that of the next."""


@record
class Honours:
    """The best that was ever done in a mission, in either mode."""

    medals: tuple[Amount, ...] = ()
    """Their places in the mission's list."""
    score: int = 0


@record
class Attempt:
    """An iron battle that is not over."""

    mission: str
    token: str


@record
class Run:
    """One way through a campaign."""

    won: dict[str, tuple[Veteran, ...]] = field(default_factory=dict)
    """For each mission that is won, who came out of it."""
    defeats: Amount = 0
    attempt: Attempt | None = None


@record
class Career:
    """One campaign's progress. The iron run and the usual one go on side by side."""

    iron: bool = False
    """Which of the two is being played."""
    usual_run: Run = field(default_factory=Run)
    iron_run: Run = field(default_factory=Run)
    honours: dict[str, Honours] = field(default_factory=dict)

    def run(self, iron: bool) -> Run:
        return self.iron_run if iron else self.usual_run

    def with_run(self, iron: bool, run: Run) -> Self:
        return replace(self, iron_run=run) if iron else replace(self, usual_run=run)


@record
class Careers:
    """The file. A campaign whose mod is gone stays in it."""

    version: Positive = VERSION
    campaigns: dict[str, Career] = field(default_factory=dict)


def is_open(campaign: Campaign, run: Run, mission: str) -> bool:
    """The first mission is, those that are won, and those that follow one that is."""
    ids = [stop.mission for stop in campaign.missions]
    return mission in ids and (
        mission == ids[0] or mission in run.won or ids[ids.index(mission) - 1] in run.won
    )


def lives_left(campaign: Campaign, career: Career) -> int:
    return max(0, campaign.lives - career.iron_run.defeats)


def veterans_for(campaign: Campaign, run: Run, mission: str, catalog: Catalog) -> tuple[Veteran, ...]:
    ids = [stop.mission for stop in campaign.missions]
    earlier = (run.won[id] for id in reversed(ids[: ids.index(mission)]) if id in run.won)
    return ranked(next(earlier, ()), catalog)


def after_win(
    career: Career, iron: bool, campaign: Campaign, mission: Mission, end: View, catalog: Catalog
) -> Career:
    """Nothing gets worse by winning a mission again: not its medals, its score or its veterans."""
    run, had, seat = career.run(iron), career.honours.get(mission.id, Honours()), hero(mission)
    veterans = after_mission(veterans_for(campaign, run, mission.id, catalog), mission, end, seat, catalog)
    best = max(veterans, run.won.get(mission.id, ()), key=lambda some: strength(some, catalog))
    honours = Honours(
        tuple(sorted({*had.medals, *medals_earned(end)})), max(had.score, end.players[seat][Tally].score)
    )
    career = replace(career, honours={**career.honours, mission.id: honours})
    return career.with_run(iron, replace(run, won={**run.won, mission.id: best}, attempt=None))


def after_iron_defeat(career: Career) -> Career:
    return replace(
        career, iron_run=replace(career.iron_run, defeats=career.iron_run.defeats + 1, attempt=None)
    )


def stored_careers() -> StoredFile[Careers]:
    return StoredFile("campaigns.json", "campaigns", Careers, VERSION, MIGRATIONS)


def careers_file() -> Path:
    return stored_careers().path


def load_careers() -> tuple[Careers, Phrase | None]:
    """The progress, or else a fresh start and a note."""
    return stored_careers().load()


def save_careers(careers: Careers) -> None:
    """Replace all progress. Raises `OSError` or `BadInput`."""
    stored_careers().change(lambda _: careers)
