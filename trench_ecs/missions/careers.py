"""How far a player has come in each campaign: the stored format, and what wins and defeats do to it."""

from collections.abc import Callable
from dataclasses import field, replace
from pathlib import Path
from typing import Any, Self

from components import Campaign, Catalog, Mission, Phrase, Tally, View, record
from components.base import Amount, Positive
from systems.missions.queries import medals_earned
from trench_ecs.content.stored import StoredFile
from trench_ecs.missions.difficulties import difficulty_in, harder
from trench_ecs.missions.opening import hero
from trench_ecs.missions.survivors import best_of_both, enlisted, kept, outcome_of
from trench_ecs.missions.veterans import Fallen, Veteran, enlist, ranked

VERSION = 2
"""Raise it when the file's layout changes, and add a migration and a sample."""
MIGRATIONS: dict[int, Callable[[dict[str, Any]], dict[str, Any]]] = {1: dict}
"""For each earlier version, the function that turns its data into that of the next.

Version 2 only adds keys. The names that version 1 lacks come from the loaded content: see `with_names`.
"""


@record
class Honours:
    """The best that was ever done in a mission, in either mode."""

    medals: tuple[Amount, ...] = ()
    """Their places in the mission's list."""
    score: int = 0
    difficulty: str = ""
    """The hardest at which it was won."""


@record
class Attempt:
    """An iron battle that is not over."""

    mission: str
    token: str


@record
class Carried:
    """What a run has already taken over from the campaign that its own replaces."""

    missions: tuple[str, ...] = ()
    defeats: Amount = 0


@record
class Run:
    """One way through a campaign."""

    won: dict[str, tuple[Veteran, ...]] = field(default_factory=dict)
    """For each mission that is won, who came out of it."""
    defeats: Amount = 0
    attempt: Attempt | None = None
    fallen: tuple[Fallen, ...] = ()
    picked: tuple[Amount, ...] = ()
    """The numbers of the veterans whom the player has put first."""
    carried: Carried = field(default_factory=Carried)

    @property
    def is_begun(self) -> bool:
        return bool(self.won or self.defeats or self.attempt)

    @property
    def everybody(self) -> list[Veteran]:
        """All who have served in it, some of them several times."""
        return [*(one for some in self.won.values() for one in some), *(one.veteran for one in self.fallen)]


@record
class Career:
    """One campaign's progress. The iron run and the usual one go on side by side."""

    iron: bool = False
    """Which of the two is being played."""
    usual_run: Run = field(default_factory=Run)
    iron_run: Run = field(default_factory=Run)
    honours: dict[str, Honours] = field(default_factory=dict)
    difficulty: str = ""
    """The one that the next mission begins at."""
    bought: tuple[str, ...] = ()
    """The kit that medals are spent on. Both runs share it, as they share the medals."""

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
    """The company that comes to a mission. Those who fight are first: the player's picks, then the best."""
    company = ranked(run.won.get(_last_win_before(campaign, run, mission), ()), catalog)
    places = {number: place for place, number in enumerate(run.picked)}
    return tuple(sorted(company, key=lambda one: places.get(one.number, len(places))))


def with_veteran(campaign: Campaign, run: Run, mission: str, veteran: Veteran) -> Run:
    """The run with a change to one of the company that comes to this mission. A new name holds throughout."""
    source = _last_win_before(campaign, run, mission)

    def changed(id: str, one: Veteran) -> Veteran:
        if one.number != veteran.number:
            return one
        return veteran if id == source else replace(one, name=veteran.name)

    return replace(run, won={id: tuple(changed(id, one) for one in some) for id, some in run.won.items()})


def with_names(run: Run, catalog: Catalog) -> Run:
    """Names the veterans who have none. The best of a kind is taken to be the same soldier in each win."""
    known, people, won = run.everybody, dict[tuple[str, int], Veteran](), {}
    for mission, company in run.won.items():
        named = [one for one in company if one.number]
        nameless = sorted((one for one in company if not one.number), key=lambda v: (-v.stars, -v.level))
        for place, one in enumerate(nameless):
            key = one.prefab, sum(other.prefab == one.prefab for other in nameless[:place])
            if key not in people:
                people[key] = enlist(one.prefab, 0, [*known, *people.values()], catalog)
            named.append(replace(one, number=people[key].number, name=people[key].name))
        won[mission] = tuple(named)
    return replace(run, won=won)


def after_win(
    career: Career, iron: bool, campaign: Campaign, mission: Mission, end: View, catalog: Catalog
) -> Career:
    """Nothing gets worse by winning a mission again: not its medals, its score or any of its veterans."""
    had = career.honours.get(mission.id, Honours())
    difficulty = difficulty_in(end, campaign, mission, catalog)
    honours = Honours(
        tuple(sorted({*had.medals, *medals_earned(end)})),
        max(had.score, end.players[hero(mission)][Tally].score),
        harder(campaign, had.difficulty, difficulty.id if difficulty else ""),
    )
    run = _with_survivors(with_names(career.run(iron), catalog), campaign, mission, end, catalog)
    career = replace(career, honours={**career.honours, mission.id: honours})
    return career.with_run(iron, replace(run, attempt=None))


def _with_survivors(run: Run, campaign: Campaign, mission: Mission, end: View, catalog: Catalog) -> Run:
    before = run.won.get(_last_win_before(campaign, run, mission.id), ())
    fielded = veterans_for(campaign, run, mission.id, catalog)[: len(mission.veterans)]
    outcome = outcome_of(before, fielded, mission, end, catalog)
    seed = end.players[hero(mission)][Tally].score
    if mission.id not in run.won:
        company = *outcome.survivors, *enlisted(outcome.recruits, run.everybody, seed, catalog)
        won = {**run.won, mission.id: kept(company, catalog)}
        return replace(run, won=won, fallen=(*run.fallen, *outcome.fallen))
    improved, saved, recruits = best_of_both(run.won[mission.id], before, outcome)
    # Whoever is new, or lives this time, catches up with the company wherever it is now.
    joining = *saved, *enlisted(recruits, run.everybody, seed, catalog)
    ids, won = [stop.mission for stop in campaign.missions], {**run.won, mission.id: improved}
    for id in won.keys() & ids[ids.index(mission.id) :]:
        there = {one.number for one in won[id]}
        won[id] = kept([*won[id], *(one for one in joining if one.number not in there)], catalog)
    alive = {one.number for one in saved}
    return replace(run, won=won, fallen=tuple(one for one in run.fallen if one.veteran.number not in alive))


def _last_win_before(campaign: Campaign, run: Run, mission: str) -> str:
    ids = [stop.mission for stop in campaign.missions]
    return next((id for id in reversed(ids[: ids.index(mission)]) if id in run.won), "")


def started_over(career: Career, iron: bool) -> Career:
    return career.with_run(iron, Run(carried=career.run(iron).carried))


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
