"""`marches.json` as the screens use it: read afresh each time, with what is still to be written."""

from time import time

from trench_ecs.march.state import MarchRun
from trench_ecs.march.stored import Marches, battle_file, stored_marches, with_new_run, with_step
from trench_ecs.saves.file import Details
from trench_ecs.screens.battle.timeline import Timeline
from trench_ecs.screens.screen import Game


def marches_of(game: Game) -> Marches:
    """If the file cannot be used, the player is told, and this is a fresh start."""
    return game.unwritten.load(stored_marches())


def certain_marches(game: Game) -> Marches:
    """Raises `Unavailable` in place of a guess."""
    return game.unwritten.certain(stored_marches())


def store_new_run(game: Game, run: MarchRun) -> None:
    now = int(time())
    game.unwritten.forget(battle_file())
    game.unwritten.change(stored_marches(), lambda marches: with_new_run(marches, run, now))


def store_step(game: Game, before: MarchRun, after: MarchRun) -> None:
    """It counts at once, and is written when it can be."""
    now = int(time())
    game.unwritten.change(stored_marches(), lambda marches: with_step(marches, before, after, now))


def timeline_of(game: Game) -> Timeline:
    """The save of the run's battle."""

    def counts(details: Details) -> bool:
        run = certain_marches(game).under_way
        return run is not None and run.step == "battle" and run.attempt == details.attempt

    return Timeline(game, battle_file(), "run_battle", counts)
