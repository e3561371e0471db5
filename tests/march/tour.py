"""Reaches every panel and page of a run, in the game's own march."""

from dataclasses import replace

from components import MarchRules
from tests.march.making import at
from trench_ecs.march.playing import begin
from trench_ecs.march.stored import stored_marches
from trench_ecs.screens.march.screen import MarchScreen
from trench_ecs.screens.march.storing import store_new_run


def tour(user):
    """From the title screen."""
    catalog = user.game.resources.catalog
    march = catalog.all(MarchRules)[0]
    try:
        yield user.click("long_march")
        run = begin(march, catalog, next(iter(march.companies)), 1, "tour")
        yield show(user, at("depot", "depot", run, stash=("kit_rum",)))
        yield user.click("kit", "kit_rum")
        yield user.press("escape", "escape")
        yield show(user, run)
        yield user.hover("stop", (len(run.map) - 1, 0))
        yield show(user, at("event", "event", run))
        yield show(user, at("hard", "reward", run))
        yield show(user, replace(at("final", "over", run), ending="won"))
        yield show(user, at("hard", "briefing", run))
    finally:
        stored_marches().path.unlink(missing_ok=True)


def show(user, run):
    store_new_run(user.game, run)
    user.game.open.march(resume=True)
    assert isinstance(user.screen, MarchScreen)
