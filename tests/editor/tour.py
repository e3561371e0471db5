from unittest.mock import patch

from components import Resign
from tests.driver import middle
from tests.editor.standins import IdleWorkers
from trench_ecs.screens.editor.model.mirrors import MIRRORS


def tour(user):
    """From the title screen to every panel of the editor. No worker process starts, and no map is large."""
    workers = IdleWorkers()
    with (
        patch("trench_ecs.screens.editor.fairness_games.Workers", workers),
        patch("trench_ecs.screens.editor.forms.SIZES", range(6, 31)),
    ):
        yield user.click("editor")
        yield from painting(user)
        yield from forms(user)
        yield from trying(user, workers)
        yield from files(user)
        yield from mission(user)


def page_to(user, name):
    """Turns the palette's pages until it shows this."""
    for _ in range(10):
        if user.sees(name):
            return
        user.click("page", 1)
    raise AssertionError(f"no page has {name}")


def painting(user):
    for _ in MIRRORS:
        yield user.click("mirror")
    for shelf in ("things", "units", "terrain"):
        yield user.click("shelf", shelf)
        if shelf == "units":
            yield user.click("page", 1)
    yield user.point(middle(user.control("ink").rect))
    yield user.hover("save_map")
    yield user.press("down", "enter")
    user.click("undo")
    yield user.click("select")
    user.click("brush")


def forms(user):
    yield user.click("new_map")
    yield user.click("generate")
    user.press("escape", "escape")
    yield user.click("resize")
    user.click("back")
    yield user.click("look")
    yield user.click("landscape", 1)
    user.click("back")
    user.click("players")
    user.click("count", -1)
    user.click("team", (0, 1))
    yield user.click("gold", (0, 1))
    yield user.click("apply")
    user.click("undo")


def trying(user, workers):
    yield user.click("fairness")
    workers.finish(*[0] * 12, None)
    yield user.frame()
    yield user.click("stop")
    user.click("back")
    yield user.click("next_phase")
    yield user.press("escape")
    user.click("back")
    with user.screen.world:
        user.screen.source.play(Resign())
    yield user.settle()
    user.click("editor")


def files(user):
    user.click("eraser")
    user.click_tile((0, 5))
    yield user.click("back")
    user.click("save")
    user.click("editor")
    yield user.click("open_map")
    yield user.click("delete")
    user.press("escape", "escape")
    user.fill("name", "Wipers")
    user.game.open.title()
    yield user.click("editor")
    yield user.click("recover")


def mission(user):
    yield user.click("edit_mission")
    user.click("aim", "hold")
    yield user.click("shelf", "units")
    user.click("select")
    user.click_tile(user.screen.work.draft.units[0].at)
    yield user.click("kit", (0, 1))
    user.click("back")
    user.click("save_map")
    user.fill("name", "Ridge")
    yield user.click("save_map")
    user.click("back")
    yield user.click("edit_mission")
    for tab in ("sides", "waves", "briefing", "goals"):
        yield user.click("tab", tab)
    user.click("goal", ("goals", 1))
    yield user.click("kind", "reach")
