import json
import math
from dataclasses import replace

import pytest

from components import Brittle, Commander, EndTurn, Health, Owner, Velocity
from components.inputs import KeyPressed, KeyReleased, PointerPressed, PointerReleased
from components.physics import Leader, Thrown
from components.screen import Drawn
from systems.frontend.camera import lens_of
from tests.systems.field import battle, drop, having, part, run


def figure(screen, seat=0):
    return next(entity for entity in having(screen, Leader) if part(screen, entity, Owner).player == seat)


def place(screen, seat=0):
    pose = having(screen)[figure(screen, seat)]
    return pose.x, pose.y


def right_click(screen, x, y):
    left, top, tile = lens_of(screen.camera)
    for gesture in (PointerPressed, PointerReleased):
        screen.handle(gesture(left + x * tile, top + y * tile, "right"))


def test_each_commander_starts_by_the_hq_in_team_colours_and_behind_the_pieces():
    screen = battle()
    pieces = [part(screen, entity, Drawn) for entity in having(screen, Health)]
    for seat in (0, 1):
        assert min(math.dist(place(screen, seat), tile) for tile in screen.view.hqs[seat].tiles) < 2
        (quad,) = screen.devices.surface.quads[figure(screen, seat)]
        assert (quad.art.team, quad.width) == (seat, 0.5)
        drawn = part(screen, figure(screen, seat), Drawn)
        assert all((drawn.layer, drawn.order) < (piece.layer, piece.order) for piece in pieces)


@pytest.mark.parametrize("goal", [(2.6, 5.5), (4, 7), (19, 1), (0.5, 11.5)])
def test_a_commander_runs_to_a_right_click_and_stops_there(goal):
    screen = battle()
    start = place(screen)
    right_click(screen, *goal)
    for _ in range(180):
        screen.frame(1 / 60)
        assert math.dist(start, place(screen)) < math.dist(start, goal) + 0.05
    assert place(screen) == pytest.approx(goal, abs=0.02)
    assert not having(screen, Velocity)


def test_a_new_click_at_full_speed_does_not_end_in_an_orbit():
    screen = battle()
    right_click(screen, 19, 5.5)
    run(screen, 0.8)
    goal = place(screen)[0], 7
    right_click(screen, *goal)
    run(screen, 3)
    assert place(screen) == pytest.approx(goal, abs=0.02)
    assert not having(screen, Velocity)


def test_a_commander_gives_up_on_a_place_that_it_cannot_stand_on():
    screen = battle()
    right_click(screen, 6, 0.02)
    run(screen, 4)
    assert place(screen) == pytest.approx((6, 0.25), abs=0.15)
    assert not having(screen, Velocity)


def test_a_key_thrusts_at_600_pixels_a_second_squared_against_a_friction_of_one_percent():
    screen = battle()
    screen.handle(KeyPressed("l"))
    run(screen, 0.5)
    speed = part(screen, figure(screen), Velocity).x * 32
    assert speed == pytest.approx(sum(600 / 60 * 0.99**step for step in range(1, 31)))
    assert having(screen)[figure(screen)].clip == "run"
    screen.handle(KeyReleased("l"))
    run(screen, 1)
    assert not having(screen, Velocity)
    assert having(screen)[figure(screen)].clip == "idle"


@pytest.mark.parametrize(("keys", "corner"), [("ij", (0.25, 0.25)), ("kl", (21.75, 11.75))])
def test_a_commander_stays_on_the_board(keys, corner):
    screen = battle()
    for key in keys:
        screen.handle(KeyPressed(key))
    run(screen, 4)
    assert place(screen) == pytest.approx(corner, abs=0.01)


def test_keys_do_not_steer_under_a_panel():
    screen = battle()
    start = place(screen)
    screen.handle(KeyPressed("escape"))
    screen.handle(KeyPressed("l"))
    run(screen, 0.5)
    assert place(screen) == start


@pytest.mark.parametrize(
    ("players", "moved"),
    [(("human", "human"), [1]), (("human", "easy"), [0]), (("easy", "human"), [1]), (("easy", "easy"), [])],
)
def test_a_human_steers_on_their_own_turn_and_the_first_human_otherwise(players, moved, monkeypatch):
    monkeypatch.setattr("trench_ecs.screens.battle.computer.Computer.next_command", lambda *_: None)
    screen = battle(players)
    screen.source.play(EndTurn())
    run(screen, 0.1)
    right_click(screen, 11, 2)
    run(screen, 3)
    assert [seat for seat in (0, 1) if math.dist(place(screen, seat), (11, 2)) < 0.1] == moved


def test_a_commander_kicks_debris_aside_and_breaks_it():
    screen = battle()
    x, y = place(screen)
    drop(screen, "debris", x + 3, y + 0.05)
    run(screen, 0.1)
    right_click(screen, x + 8, y)
    run(screen, 4)
    assert not having(screen, Brittle)
    assert [pose.y > y + 0.3 for pose in having(screen, Thrown).values()] == [True, True]
    assert place(screen) == pytest.approx((x + 8, y), abs=0.02)


def test_a_commander_shoves_another():
    screen = battle()
    x, y = place(screen, 1)
    right_click(screen, x + 2, y)
    run(screen, 4)
    assert place(screen, 1)[0] > x + 0.1
    assert not having(screen, Velocity)


def test_a_commander_follows_a_new_profile_without_breaking_stride():
    screen = battle()
    right_click(screen, 9, 3)
    run(screen, 0.3)
    chosen = screen.resources.catalog.all(Commander)[3]
    screen.game.change_settings(commander=chosen.id, palette="red_green")
    run(screen, 3)
    assert len(having(screen, Leader)) == 2
    assert screen.devices.surface.quads[figure(screen)][0].art.picture == chosen.idle
    assert place(screen) == pytest.approx((9, 3), abs=0.02)


def test_a_commander_follows_reloaded_content(tmp_path):
    mod = tmp_path / "boots.json"
    mod.write_text(json.dumps({"id": "commander_body", "components": {"Thrust": {"acceleration": 600}}}))
    screen = battle(mods=[mod])
    mod.write_text(json.dumps({"id": "commander_body", "components": {"Thrust": {"acceleration": 60}}}))
    screen.game.reload(edited=True)
    screen.handle(KeyPressed("l"))
    screen.frame(1 / 60)
    assert part(screen, figure(screen), Velocity).x * 32 == pytest.approx(0.99)


def test_a_hole_bars_the_way():
    screen = battle()
    match = screen.view.entities[0]
    rows = tuple((*row[:6], None, *row[7:]) for row in screen.view.board.terrain)
    screen.jump_to(screen.view.having(match.having(replace(screen.view.board, terrain=rows))))
    right_click(screen, 15, 3)
    run(screen, 8)
    assert place(screen)[0] == pytest.approx(5.75, abs=0.01)
    assert not having(screen, Velocity)
