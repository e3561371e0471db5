"""What Continue on the title screen goes on with: whatever was played last, and is not finished."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from components import Campaign, MarchRules, Mission, Phrase, Puzzle
from systems.queries.words import name_of, phrase, verbatim
from trench_ecs.content.problems import BadInput
from trench_ecs.content.shipped import is_shipped
from trench_ecs.march.stored import battle_file, stored_marches
from trench_ecs.missions.careers import stored_careers
from trench_ecs.missions.succession import career_in
from trench_ecs.puzzles.solved import stored_puzzles
from trench_ecs.records import RECORDS
from trench_ecs.save_folder import SaveEntry, latest, list_saves, unfinished
from trench_ecs.screens.screen import Game


class UnderWay(NamedTuple):
    played_at: float
    title: Phrase
    resume: Callable[[], None]


def way_on(game: Game) -> UnderWay | str:
    """That, or with nothing under way the title's button to try next."""
    saves: list[SaveEntry] = []
    # Load tells of a folder that cannot be read.
    with suppress(BadInput):
        saves = list_saves()
    if found := [*_battle(game, saves), *_run(game), *_campaign(game, saves), *_puzzles(game)]:
        return max(found, key=lambda one: one.played_at)
    if _changed_at(stored_careers().path) or _changed_at(stored_marches().path):
        return "long_march"
    is_taught = any(
        one.details.mission and is_shipped(one.details.mission, game.resources.catalog) for one in saves
    )
    return "campaign" if is_taught or _changed_at(RECORDS.path) else "tutorial"


def _run(game: Game) -> Iterator[UnderWay]:
    marches = game.unwritten.peek(stored_marches())
    if run := marches.under_way:
        march = game.resources.catalog.find(MarchRules, run.march)
        played_at = max(map(_changed_at, (stored_marches().path, battle_file())))
        yield UnderWay(
            played_at, name_of(march) if march else verbatim(run.march), partial(game.open.march, resume=True)
        )


def _campaign(game: Game, saves: list[SaveEntry]) -> Iterator[UnderWay]:
    """The file does not tell which campaign was played last, so it is the first that is not finished."""
    catalog, careers = game.resources.catalog, game.unwritten.peek(stored_careers())
    campaigns = catalog.all(Campaign)
    for campaign in (one for one in campaigns if all(other.replaces != one.id for other in campaigns)):
        career = career_in(careers, campaign.id, catalog)
        run = career.run(career.iron)
        fought = [one.saved_at.timestamp() for one in saves if one.details.campaign == campaign.id]
        if (run.is_begun or fought) and campaign.missions[-1].mission not in run.won:
            # A battle of it that is not finished is at least as new, and comes first.
            played_at = max([_changed_at(stored_careers().path), *fought])
            yield UnderWay(played_at, name_of(campaign), partial(game.open.campaign, campaign.id))


def _puzzles(game: Game) -> Iterator[UnderWay]:
    solved = game.unwritten.peek(stored_puzzles()).solved
    if solved and any(one.id not in solved for one in game.resources.catalog.all(Puzzle)):
        yield UnderWay(_changed_at(stored_puzzles().path), phrase("records.tab.puzzles"), game.open.puzzles)


def _changed_at(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return 0


def _battle(game: Game, saves: list[SaveEntry]) -> Iterator[UnderWay]:
    if entry := next(unfinished(saves), None):
        mission = game.resources.catalog.find(Mission, entry.details.mission)
        title = (
            phrase("title.named_battle", name=name_of(mission), round=entry.round)
            if mission
            else phrase("title.battle", round=entry.round)
        )
        yield UnderWay(
            entry.saved_at.timestamp(),
            verbatim("") if entry.problem else title,
            partial(_resume_battle, game),
        )


def _resume_battle(game: Game) -> None:
    entry, problems = latest()
    for problem in problems[:2]:
        game.notify(verbatim(problem), "warning")
    if entry:
        game.open.save(entry.path)
        if problems:
            game.notify(phrase("notice.older_save", name=entry.path.name))
