import itertools
import math
from random import Random

import esper
import pytest

from components import Attack, Brittle, Collider, Health, Velocity
from components.physics import Blast, Flight, Thrown
from components.screen import Drawn, Layer, Lifetime
from components.spectacle import Scars
from systems.frontend.bodies import collisions
from systems.frontend.bodies.grid import Grid
from tests.systems.field import battle, drop, having, part, run

DUEL = {
    "phase": "attack",
    "units": [
        {"prefab": "grenadier", "player": 0, "at": [5, 4]},
        {"prefab": "gunner", "player": 0, "at": [5, 9]},
        {"prefab": "gunner", "player": 1, "at": [10, 6]},
    ],
}
SHELLING = Attack((5, 4), (10, 6))


def blast(screen, x=11, y=6, percent=100):
    with screen.world:
        esper.create_entity(Blast(x, y, percent))
    screen.frame(0)


def scorched(screen):
    with screen.world:
        return [scar.at for _, scars in esper.get_component(Scars) for scar in scars.left]


def shell_in_flight(screen):
    screen.source.play(SHELLING)
    for _ in range(60):
        screen.frame(1 / 60)
        for shell in having(screen, Flight).values():
            return shell
    raise AssertionError("no shell was fired")


@pytest.mark.parametrize("speed", ["slow", "normal", "fast"])
def test_a_shell_follows_a_parabola_onto_its_target(speed):
    screen = battle(**DUEL)
    screen.game.change_settings(speed=speed)
    shell, start, end = shell_in_flight(screen), (5.95, 4.5), (10.5, 6.5)
    height = 0.3 * math.dist(start, end)
    while having(screen, Flight):
        share = (shell.x - start[0]) / (end[0] - start[0])
        assert shell.lift == pytest.approx(4 * height * share * (1 - share))
        assert not scorched(screen)
        screen.frame(1 / 60)
    assert (shell.x, shell.y, shell.lift) == pytest.approx((*end, 0))
    assert scorched(screen) == [(10, 6)]


def test_a_skipped_shell_bursts_on_its_target_too():
    screen = battle(**DUEL)
    shell_in_flight(screen)
    screen.jump_to(screen.view)
    screen.frame(0)
    assert scorched(screen) == [(10, 6)]
    assert not having(screen, Flight)


def test_debris_leaves_the_match_alone():
    screen = battle(**DUEL)
    screen.source.play(SHELLING)
    state = screen.source.match.state()
    run(screen, 4)
    assert having(screen, Thrown)
    assert screen.source.match.state() == state


def test_the_frame_rate_makes_no_difference():
    def landed(rate):
        screen = battle()
        blast(screen)
        run(screen, 1, rate)
        return [(pose.x, pose.y, pose.lift) for pose in having(screen, Thrown, Collider).values()]

    assert landed(20) == landed(60) == landed(144) != []


def test_a_stall_is_not_caught_up_with():
    screen = battle()
    stone = drop(screen, "debris", 5, 5, lift=100, east=60)
    screen.frame(30)
    assert having(screen)[stone].x == pytest.approx(5 + 6 / 32)


def test_debris_bounces_lower_each_time_and_settles():
    screen = battle()
    stone, lifts = drop(screen, "debris", 5, 5, lift=2), []
    for _ in range(120):
        screen.frame(1 / 60)
        lifts.append(having(screen)[stone].lift)
    peaks = [b for a, b, c in zip(lifts, lifts[1:], lifts[2:], strict=False) if a < b >= c]
    assert peaks[0] == pytest.approx(2 * 0.45**2, rel=0.02)
    assert peaks[1] < peaks[0]
    assert part(screen, stone, Velocity) is None


def test_debris_from_a_corner_stays_on_the_board_and_then_costs_nothing():
    screen = battle()
    blast(screen, 0.5, 0.5)
    run(screen, 5)
    debris = having(screen, Thrown)
    assert len(debris) >= 36
    assert all(pose.x > 0 and pose.y > 0 and pose.lift == 0 for pose in debris.values())
    assert not having(screen, Velocity)
    screen.devices.surface.painted.clear()
    run(screen, 1)
    assert not screen.devices.surface.painted & debris.keys()


@pytest.mark.parametrize(("east", "whole", "pieces"), [(30, 2, 2), (200, 0, 4)])
def test_debris_splits_only_when_hit_hard(east, whole, pieces):
    screen = battle()
    drop(screen, "debris", 5.2, 5)
    run(screen, 0.1)
    assert not having(screen, Velocity)
    drop(screen, "debris", 5, 5, east=east)
    run(screen, 2)
    assert (len(having(screen, Brittle)), len(having(screen, Thrown))) == (whole, pieces)
    assert max(pose.x for pose in having(screen, Thrown).values()) > 5.21


def test_a_collision_is_counted_once(monkeypatch):
    hits = []
    monkeypatch.setitem(collisions.HANDLERS, ("debris", "debris"), lambda hit, random: hits.append(hit))
    screen = battle()
    # They pass through each other, over several steps, at the corner of four cells.
    pair = drop(screen, "debris", 4.7, 5, lift=50, east=30), drop(screen, "debris", 5.3, 5, lift=50, east=-30)
    run(screen, 1)
    assert [(hit.first, hit.second) for hit in hits] == [pair]


def test_the_broad_phase_misses_no_pair_and_spares_most():
    random, grid = Random(1), Grid()
    for _ in range(2):
        circles = [
            (random.uniform(-4, 4), random.uniform(-4, 4), random.uniform(0.05, 0.4)) for _ in range(150)
        ]
        for entity, circle in enumerate(circles):
            grid.place(entity, *circle)
    everyone = list(itertools.combinations(range(150), 2))
    touching = {
        (a, b)
        for a, b in everyone
        if math.dist(circles[a][:2], circles[b][:2]) < circles[a][2] + circles[b][2]
    }
    found = grid.pairs(list(range(150)))
    assert touching
    assert touching <= found
    assert len(found) < len(everyone) / 10


def test_smoke_drifts_with_the_wind_and_goes():
    screen = battle(**DUEL)
    blast(screen)
    run(screen, 1)
    smoke = having(screen, Thrown, Lifetime).values()
    assert sum(pose.x for pose in smoke) / len(smoke) > 11.3
    run(screen, 2)
    assert not having(screen, Lifetime)


def test_a_scorch_lies_under_the_trenches_and_outlasts_a_change_of_colours():
    screen = battle(**DUEL)
    screen.source.play(SHELLING)
    run(screen, 1.5)
    screen.game.change_settings(palette="red_green")
    with screen.world:
        ((_, (drawn, _)),) = esper.get_components(Drawn, Scars)
    assert (scorched(screen), drawn.layer) == ([(10, 6)], Layer.TRENCHES)
    assert drawn.order < 0


def test_particles_are_capped():
    screen = battle()
    physics = screen.resources.theme.physics
    for index in range(12):
        blast(screen, 3 + index / 4)
        run(screen, 1 / 30)
        assert len(having(screen, Thrown)) <= physics.most_particles
    assert len(having(screen, Thrown)) == physics.most_particles
    assert len(having(screen, Health)) == 2
