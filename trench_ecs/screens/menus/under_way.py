"""What Continue on the title screen goes on with: whatever was played last, and is not finished."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from components import Mission, Phrase
from systems.queries.words import name_of, phrase, verbatim
from trench_ecs.content.problems import BadInput
from trench_ecs.save_folder import SaveEntry, latest, list_saves, unfinished
from trench_ecs.screens.screen import Game


class UnderWay(NamedTuple):
    played_at: float
    title: Phrase
    resume: Callable[[], None]


def newest_under_way(game: Game) -> tuple[UnderWay | None, bool]:
    """That, and whether the player is new to the game."""
    saves: list[SaveEntry] = []
    # Load tells of a folder that cannot be read.
    with suppress(BadInput):
        saves = list_saves()
    found = [*_battle(game, saves), *_march(game)]
    return max(found, key=lambda one: one.played_at, default=None), not (saves or found)


def _march(game: Game) -> Iterator[UnderWay]:
    from trench_ecs.march.pools import march_of
    from trench_ecs.march.stored import battle_file, stored_marches

    marches = game.unwritten.load(stored_marches())
    if run := marches.under_way:
        played_at = float(marches.changed_at)
        # Within a battle, only its own file changes.
        with suppress(OSError):
            played_at = max(played_at, battle_file().stat().st_mtime if run.step == "battle" else 0)
        title = name_of(march_of(run, game.resources.catalog))
        yield UnderWay(played_at, title, partial(game.open.march, resume=True))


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
