"""The field remembers the battle, as far as the viewer witnessed it."""

import esper
import pytest

from components import Attack, Destroyed, EndTurn, Move, Moved, NextPhase, Undo
from components.spectacle import Scars
from systems import RenderSystem
from systems.frontend.acting.scars import MOST_TRACKS, leave_scars
from tests.breakthrough.field import battle
from tests.driver import Driver, unit
from trench_ecs.match import Match
from trench_ecs.saves.file import Details
from trench_ecs.testing import ScreenSandbox

TANKS = {
    "ruleset": "frontline",
    "map": "classic_field",
    "phase": "move",
    "units": [unit("tank", 0, (5, 4)), unit("armoured_car", 1, (9, 4), hp=1), unit("rifleman", 1, (18, 9))],
}
DRIVE, FIRE = Move((5, 4), (7, 4)), Attack((7, 4), (9, 4))
TRACKS = {("track", (5, 4)), ("track", (6, 4))}
ALL = TRACKS | {("scorch", (9, 4)), ("wreck", (9, 4))}


def scars(screen):
    with screen.world:
        return {(scar.kind, scar.at) for _, some in esper.get_component(Scars) for scar in some.left}


def play(user, *commands):
    for command in commands:
        user.screen.source.play(command)
    user.settle()


@pytest.fixture
def user():
    with Driver() as user:
        user.game.change_settings(auto_phase_end=False)
        yield user


@pytest.mark.parametrize("speed", ["normal", "instant"])
def test_scars_stay_and_are_not_painted_again(user, speed):
    user.game.change_settings(speed=speed)
    user.start(**TANKS)
    play(user, DRIVE, NextPhase(), FIRE, EndTurn())
    surface = user.screen.devices.surface
    surface.painted.clear()
    user.wait(1)
    assert scars(user.screen) == ALL
    with user.screen.world:
        entities = {entity for entity, _ in esper.get_component(Scars)}
    assert sum(len(surface.quads[entity]) for entity in entities) == 4
    assert not entities & surface.painted


@pytest.mark.parametrize("waits", [True, False])
def test_undo_takes_them_back_even_while_the_move_is_playing(user, waits):
    user.start(**TANKS)
    user.screen.source.play(DRIVE)
    user.settle() if waits else user.frame(0.01)
    assert scars(user.screen) == (TRACKS if waits else set())
    play(user, Undo())
    assert scars(user.screen) == set()


def test_they_come_back_after_loading_and_follow_a_replay(user, tmp_path):
    match = Match.from_catalog(user.game.resources.catalog, TANKS)
    for command in (DRIVE, NextPhase(), FIRE):
        match.apply(command)
    match.save(path := tmp_path / "tanks.trench")
    user.game.open.match(Match.load(path), Details())
    user.until(lambda: scars(user.screen) == ALL, frames=50)
    user.game.open.replay(match, Details())
    user.slide("timeline", 1)
    user.until(lambda: scars(user.screen) == ALL, frames=50)
    for share, expected in ((0.34, TRACKS), (0, set()), (1, ALL)):
        user.slide("timeline", share)
        assert scars(user.screen) == expected


def test_under_fog_each_player_has_only_what_they_saw(user):
    user.start(**TANKS | {"fog": True, "units": TANKS["units"][::2]})
    if user.top == "Curtain":
        user.press("enter")
    play(user, DRIVE, EndTurn())
    user.press("enter")
    assert (user.screen.source.viewer, scars(user.screen)) == (1, set())
    play(user, EndTurn())
    user.press("enter")
    assert (user.screen.source.viewer, scars(user.screen)) == (0, TRACKS)


def test_the_oldest_go_and_water_keeps_none():
    screen = ScreenSandbox(battle(ground={(5, 11): "water", (6, 11): "ford"}).view(0))
    rows = [Moved(1, "tank", 0, tuple((x, y) for x in range(40))) for y in range(12)]
    deaths = [Destroyed(1, "tank", 0, (x, y)) for y in range(12) for x in range(40)]
    with screen.world:
        leave_scars([*rows, *deaths, rows[-1]])
    screen.run(RenderSystem)
    left = {some.kind: [scar.at for scar in some.left] for some in screen.all(Scars)}
    assert len(left["track"]) == MOST_TRACKS
    assert len(left["scorch"]) == screen.resources.theme.physics.most_scorches
    for tiles in left.values():
        assert (7, 11) in tiles and not {(7, 0), (5, 11), (6, 11)} & {*tiles}
