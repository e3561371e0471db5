from pathlib import Path

import pytest

from components import Health
from components.screen import Pose
from systems.frontend.markers import MarkerSystem
from systems.frontend.render import RenderSystem
from tests.driver import Driver
from tests.frontline import unit
from trench_ecs import Match
from trench_ecs.ai.referee import play_turn
from trench_ecs.ai.roster import make_bot
from trench_ecs.mods.loading import load_catalog
from trench_ecs.testing import ScreenSandbox

MOD = Path(__file__).parents[2] / "examples" / "cookbook" / "big_tank"


def test_it_is_bought_dragged_driven_and_fired_by_any_of_its_tiles():
    with Driver(mods=[MOD]) as user:
        user.start(ruleset="frontline", offers=["big_tank"], units=[unit("rifleman", 1, (8, 2))])
        assert "big_tank" in user.view.rules.rosters[0]
        user.click("offer_1")
        user.settle()
        user.drag(user.pixel_of((1, 4)), user.pixel_of((1, 1)))
        user.settle()
        assert user.view.army(0)[0].tile == (0, 1)
        user.click("next_phase")
        user.click_tile((1, 2))
        user.click_tile((4, 2))
        user.settle()
        assert user.view.army(0)[0].tiles == ((3, 1), (4, 1), (3, 2), (4, 2))
        if user.view.turn.phase == "move":
            user.click("next_phase")
        user.click_tile((4, 2))
        user.click_tile((8, 2))
        user.settle()
        health = user.view.occupants[8, 2][Health]
        assert health.max - health.current == 85


def test_it_is_drawn_on_all_its_tiles():
    screen = ScreenSandbox(mods=[MOD], ruleset="frontline", phase="move", units=[unit("big_tank", 0, (3, 1))])
    screen.run(MarkerSystem)
    screen.run(RenderSystem)
    tank = screen.at((4, 2))
    assert (screen.get(tank, Pose).x, screen.get(tank, Pose).y) == (4, 2)
    assert tuple(screen.recorder.quads[tank][0])[1:5] == (3 + 1.5 / 32, 1 + 1 / 32, 2 - 3 / 32, 2 - 3 / 32)


@pytest.mark.parametrize("player", ["normal", "rush", "turtle", "random"])
@pytest.mark.parametrize("ruleset", ["frontline", "classic"])
def test_computer_players_drive_it(player, ruleset):
    units = [unit("big_tank", side, (20 * side, y)) for side in (0, 1) for y in (0, 2)]
    catalog = load_catalog([MOD])
    match = Match.from_catalog(
        catalog, {"ruleset": ruleset, "units": units, "offers": ["big_tank"], "fog": True}
    )
    for _ in range(6):
        play_turn(player, make_bot(player, catalog), match, 1)
        view = match.snapshot
        assert len(view.occupants) == sum(len(one.tiles) for one in (*view.units, *view.hqs.values()))
    assert any(one.prefab == "big_tank" and one.tile not in view.zones for one in view.units)
