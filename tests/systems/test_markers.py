from components import Attack, Move
from components.inputs import Selection
from components.screen import Gauge, Redraw, Situation
from systems import MarkerSystem
from systems.queries.options import legal_commands
from tests.driver import unit
from trench_ecs.testing import ScreenSandbox

ARMIES = [unit("gunner", 0, (5, 4)), unit("gunner", 1, (9, 4)), unit("gunner", 1, (15, 4))]


def marked(phase, **selection):
    """A screen with Blue's gunner selected, after one frame."""
    screen = ScreenSandbox(phase=phase, units=ARMIES)
    select(screen, unit=screen.single(Situation).view.occupants[5, 4].uid, **selection)
    return screen


def select(screen, **fields):
    for name, value in fields.items():
        setattr(screen.single(Selection), name, value)
    screen.run(MarkerSystem)


def test_the_marked_tiles_are_exactly_the_legal_moves():
    screen = marked("move")
    legal = {move.to for move in legal_commands(screen.single(Situation).view) if isinstance(move, Move)}
    assert screen.marks("move") | screen.marks("sprint") == legal
    assert (5, 8) in screen.marks("move") - screen.marks("sprint")
    assert (5, 9) in screen.marks("sprint") - screen.marks("move")
    assert screen.marks("selected") == {(5, 4)}


def test_a_hovered_move_shows_its_path_and_the_targets_from_there():
    screen = marked("move", cursor=(8, 4))
    assert (screen.marks("path"), screen.marks("reachable")) == ({(6, 4), (7, 4), (8, 4)}, {(9, 4)})


def test_a_sprint_leaves_no_action_points_and_so_no_targets():
    screen = marked("move", cursor=(10, 4))
    assert (10, 4) in screen.marks("path") and not screen.marks("reachable")


def test_only_enemies_in_range_are_in_the_crosshairs():
    screen = marked("attack")
    assert screen.marks("attack") == {(9, 4)}
    assert (11, 4) in screen.marks("range") and (12, 4) not in screen.marks("range")


def test_a_hovered_target_shows_on_its_bar_what_it_would_lose():
    screen = marked("attack", cursor=(9, 4))
    gauge = screen.get(screen.at((9, 4)), Gauge)
    assert gauge.forecast == 50
    select(screen, cursor=(15, 4))
    assert {gauge.forecast for gauge in screen.all(Gauge)} == {0}


def test_a_hint_is_marked():
    assert marked("move", hint=Move((5, 4), (7, 4))).marks("hint") == {(7, 4)}
    assert marked("attack", hint=Attack((5, 4), (9, 4))).marks("hint") == {(9, 4)}


def test_no_plan_is_marked_while_the_picture_catches_up():
    screen = marked("move", cursor=(6, 4))
    screen.post((), screen.single(Situation).view)
    screen.run(MarkerSystem)
    assert (screen.marks("move"), screen.marks("cursor")) == (set(), {(6, 4)})


def test_nothing_is_touched_while_nothing_changes():
    screen = marked("move", cursor=(6, 4))
    screen.single(Redraw).entities.clear()
    screen.run(MarkerSystem)
    assert not screen.single(Redraw).entities
