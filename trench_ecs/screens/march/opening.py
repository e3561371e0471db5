"""Opens the run where it stands, or the start of a new one."""

from trench_ecs.screens.march.battle import resume_battle
from trench_ecs.screens.march.screen import MarchScreen
from trench_ecs.screens.march.start import MarchStart
from trench_ecs.screens.march.storing import marches_of
from trench_ecs.screens.screen import Game


def open_march(game: Game, resume: bool) -> None:
    """With `resume` it goes straight into a battle under way, or to the end of a run that is over."""
    marches = marches_of(game)
    if resume and marches.run and marches.run.step == "battle":
        if resume_battle(game):
            return
        marches = marches_of(game)
    has_run = marches.run if resume else marches.under_way
    game.show(MarchScreen(game, marches) if has_run else MarchStart(game))
