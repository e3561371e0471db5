"""Large boards and more than two players: where the board opens, and what a player who is out is told."""

import pytest

from components import EndTurn, Map, Ruleset
from tests.content.making import write
from tests.driver import Driver, QuickThinker, holds, unit
from tests.net.serving import Player, start
from tests.online.fence import fenced
from tests.online.test_screens import connect, join
from tests.online.tour import reach, until
from trench_ecs.mods.library import mods_folder
from trench_ecs.net.content import exported
from trench_ecs.net.requests import Create

LEGEND = {".": {"terrain": {"mud": 1}}} | {str(n): {"terrain": {"camp": 1}, "zone": n} for n in range(4)}
AROUND = [(dx, dy) for dx in range(-1, 2) for dy in range(-1, 4)]
CORNERS = [(2, 2), (124, 124), (124, 2), (2, 124)]


def install_map(user, id, side, hqs):
    zones = {(x + dx, y + dy): str(seat) for seat, (x, y) in enumerate(hqs) for dx, dy in AROUND}
    rows = ["".join(zones.get((x, y), ".") for x in range(side)) for y in range(side)]
    legend = {mark: ground for mark, ground in LEGEND.items() if mark in (".", *zones.values())}
    layout = {"kind": "map", "id": id, "rows": rows, "legend": legend, "sides": [{"hq": hq} for hq in hqs]}
    write(mods_folder(), {f"{id}.json": layout})
    user.game.reload()
    assert user.game.resources.catalog.find(Map, id), user.game.library.mods


@pytest.fixture
def user(home):
    write(home, {"settings.json": {"speed": "instant"}})
    with Driver() as user:
        user.game.thinker = QuickThinker("rush")
        yield user


def content(user, id):
    catalog = user.game.resources.catalog
    return exported(catalog, catalog.get(Ruleset, "classic"), catalog.get(Map, id))


def sees_hq(user, seat):
    return holds(user.screen.camera.area, user.pixel_of(user.view.hqs[seat].tile))


def resign(user):
    user.press("escape")
    user.click("resign")
    user.click("yes")
    user.settle()


def test_a_large_board_opens_on_your_hq_at_the_start_behind_the_curtain_and_on_loading(user):
    install_map(user, "vast", 128, CORNERS)
    user.start(ruleset="frontline", map="vast", fog=True)
    assert sees_hq(user, 0) and not sees_hq(user, 1)
    user.press("e")
    user.settle()
    user.click("ready")
    assert sees_hq(user, 1)
    user.game.open.title()
    user.click("Continue")
    user.click("ready")
    assert sees_hq(user, 1)


def test_each_half_of_a_split_screen_opens_on_its_own_hq(user):
    install_map(user, "wide", 64, [(2, 2), (60, 60)])
    user.start_split(map="wide")
    assert sees_hq(user.half(0), 0) and sees_hq(user.half(1), 1)


def test_an_online_battle_opens_on_your_hq(user):
    install_map(user, "wide", 64, [(2, 2), (60, 60)])
    with fenced() as fence:
        bob = Player(fence.server.url, "Bob")
        join(user, bob, Create("classic", "wide", fog=True), content(user, "wide"))
        assert sees_hq(user, 1)
        user.game.quit()
        bob.close()


@pytest.mark.parametrize("fog", [False, True])
def test_the_only_human_who_loses_the_hq_is_told_and_may_watch(user, fog):
    install_map(user, "three", 20, [(2, 2), (16, 16), (16, 2)])
    units = [unit("gunner", 1, (5, 2))]
    user.start(
        ["human", "easy", "easy"], ruleset="frontline", map="three", fog=fog, units=units, hq=[1, 300, 300]
    )
    user.press("e")
    user.until(lambda: user.top == "KnockedOut")
    assert user.sees("You are out of the battle")
    paused = user.match.hash()
    user.wait(5)
    assert user.match.hash() == paused
    user.click("Watch")
    user.until(lambda: user.view.turn.round > 2)
    assert user.top == "Battle"
    user.game.open.title()
    assert not user.sees("Continue")


def test_a_player_who_is_out_may_leave(user):
    user.start(["human", *["easy"] * 3], ruleset="frontline", map="four_corners")
    resign(user)
    assert user.top == "KnockedOut"
    user.click("Quit to title")
    assert user.top == "Title"


def test_while_another_human_fights_on_the_screen_is_that_ones_alone(user):
    user.start(["human", "easy", "human", "easy"], ruleset="frontline", map="four_corners", fog=True)
    resign(user)
    assert user.top == "Curtain" and user.sees("Blue is out of the battle")
    user.click("ready")
    while user.view.turn.round < 3:
        assert (user.top, user.screen.source.viewer) == ("Battle", 2)
        user.press("e") if user.screen.source.commanding else user.frame(1)


def test_an_online_player_who_is_out_is_told(user):
    install_map(user, "three", 20, [(2, 2), (16, 16), (16, 2)])
    with fenced() as fence:
        bob, cid = (Player(fence.server.url, name) for name in ("Bob", "Cid"))
        code = bob.host(Create("classic", "three"), content(user, "three"))
        connect(user)
        user.fill("code", code)
        user.press("enter")
        reach(user, "WaitingRoom")
        cid.enter(code)
        user.click("ready")
        start(bob, cid)
        bob.order(EndTurn())
        until(user, lambda: user.top == "OnlineBattle" and user.screen.source.commanding)
        resign(user)
        reach(user, "KnockedOut")
        user.click("Watch")
        assert user.top == "OnlineBattle"
        user.game.quit()
        bob.close()
        cid.close()
