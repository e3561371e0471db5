from random import Random

import pytest

from components import Attack, Dig, Health, Move
from components.screen import Camera, Cues, Gauge, Inbox, Lifetime, Number, Pose, Situation, TileShape
from components.theme import Settings
from systems import AnimationSystem
from tests.driver import unit
from tests.match.playing import choose
from trench_ecs import Match
from trench_ecs.testing import Sandbox, ScreenSandbox

FRAME = 1 / 60
DUEL = [unit("gunner", 0, (5, 4)), unit("gunner", 1, (9, 4))]


def acting(command, settings=None, **scenario):
    """A screen that has been told of this command, and has yet to show it."""
    world = Sandbox(**scenario)
    screen = ScreenSandbox(world.view, settings=settings)
    screen.post(world.play(command), world.view)
    return screen


def frames(screen):
    """Runs frame by frame until the picture has settled."""
    for frame in range(2000):
        if not screen.single(Inbox).queue:
            return
        screen.run(AnimationSystem, FRAME)
        yield frame
    raise AssertionError("the animation does not end")


def picture(screen):
    """Each piece's place and bar, by uid."""
    situation = screen.single(Situation)
    return {
        uid: (pose.x, pose.y, pose.lift, pose.angle, pose.opacity, pose.busy, screen.get(entity, Gauge))
        for uid, entity in situation.entities.items()
        if Health in situation.shown.entities[uid] and (pose := screen.get(entity, Pose))
    }


def test_a_move_runs_along_its_path_and_ends_on_its_tile():
    screen = acting(Move((5, 4), (2, 4)), phase="move", units=DUEL)
    pose = screen.get(screen.at((5, 4)), Pose)
    run = [(pose.x, pose.clip, pose.left) for _ in frames(screen)]
    places = [x for x, _, _ in run]
    assert places == sorted(places, reverse=True) and len(set(places)) > 10
    assert run[5][1:] == ("run", True)
    assert screen.get(screen.at((2, 4)), Pose).x == 2.5
    assert "steps" in screen.single(Cues).sounds


def test_the_bar_drains_only_after_the_shot_and_a_number_rises():
    screen = acting(Attack((5, 4), (9, 4)), phase="attack", units=DUEL)
    target, sounds = screen.at((9, 4)), screen.single(Cues).sounds
    seen = [(screen.get(target, Gauge).hp, "hit" in sounds) for _ in frames(screen)]
    assert {hp for hp, hit in seen if not hit} == {100}
    assert any(50 < hp < 100 for hp, _ in seen) and seen[-1][0] == 50
    assert sounds.index("rifle") < sounds.index("hit")
    assert [number.text for number in screen.all(Number)] == ["-50"]
    screen.run(AnimationSystem, 60)
    assert screen.all(Lifetime) == []


def test_the_fallen_fade_and_leave_remains():
    screen = acting(Attack((5, 4), (9, 4)), phase="attack", units=[DUEL[0], unit("gunner", 1, (9, 4), hp=1)])
    pose, ground = screen.get(screen.at((9, 4)), Pose), len(screen.all(TileShape))
    assert "fall" in {pose.clip for _ in frames(screen)}
    assert pose.opacity == 0
    assert (len(screen.all(Gauge)), len(screen.all(TileShape))) == (3, ground + 1)


def test_a_unit_that_has_dug_stands_behind_a_parapet_and_is_spent():
    screen = acting(Dig((5, 4)), phase="move", units=DUEL)
    assert screen.get(screen.at((5, 4)), Gauge).stance == "ready"
    list(frames(screen))
    gauge = screen.get(screen.at((5, 4)), Gauge)
    assert (gauge.stance, gauge.parapet is None) == ("spent", False)


def test_each_speed_is_quicker_than_the_last_and_instant_takes_one_frame():
    lengths = [
        len(list(frames(acting(Move((5, 4), (5, 8)), Settings(speed=speed), phase="move", units=DUEL))))
        for speed in ("slow", "normal", "fast", "instant")
    ]
    assert lengths == sorted(set(lengths), reverse=True) and lengths[-1] == 1


@pytest.mark.parametrize("shake", [True, False])
def test_a_falling_hq_shakes_the_screen_unless_that_is_switched_off(shake):
    units = [unit("gunner", 0, (17, 5))]
    screen = acting(Attack((17, 5), (20, 5)), Settings(shake=shake), phase="attack", units=units, hq=[300, 1])
    camera = screen.single(Camera)
    assert ({camera.jolt for _ in frames(screen)} != {(0, 0)}) == shake
    screen.run(AnimationSystem, 5)
    assert (camera.jolt, screen.get(screen.at((20, 5)), Pose).clip) == ((0, 0), "ruined")


@pytest.mark.parametrize("speed", ["normal", "instant"])
def test_after_any_run_of_events_the_picture_is_that_of_the_last_view(speed):
    match, chance = Match.new("classic", seed=2), Random(2)
    screen = ScreenSandbox(match.view(0), settings=Settings(speed=speed))
    for _ in range(6):
        for _ in range(20):
            screen.post(match.apply(choose(match, chance, idler=None)), match.view(0))
        list(frames(screen))
        assert picture(screen) == picture(ScreenSandbox(match.view(0)))
