"""Every panel of the split screen and of the gamepad."""

from tests.driver import unit

ARMY = [unit("tank", 0, (9, 4), morale=100), unit("gunner", 0, (1, 4)), unit("gunner", 1, (12, 4))]


def tour(user):
    user.click("settings")
    yield user.click("gamepad")
    user.click("back")
    user.click("keys")
    for _ in range(2):
        yield user.click("key_set", 1)
    user.game.open.title()
    user.click("profile")
    user.hover("nickname")
    yield user.push("a")
    user.game.open.title()
    user.click("together")
    yield user.click("split_screen")
    yield user.click("start")
    yield user.press("r")
    yield user.start_split(ruleset="frontline", map="open", units=ARMY, flags=[0, 0, 1], gold=[999, 999])
    user.half(0).click("log")
    yield user.half(1).hover_tile((9, 4))
    user.press("e", "e")
    yield user.settle()
    yield user.push("x")
    yield user.press("escape")
