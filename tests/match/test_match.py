from collections import Counter

import pytest

from components import MATCH_UID, Buy, Dice, Move, Moved
from systems import EconomySystem
from trench_ecs import BadInput, IllegalCommand, Match

BUY, UNDO, REDO = {"do": "buy", "offer": 0}, {"do": "undo"}, {"do": "redo"}


def after(*commands):
    return Match.from_scenario({"ruleset": "classic", "seed": 1, "commands": list(commands)})


def test_the_classic_board():
    view = Match.new("classic").view(0)
    assert (view.board.width, view.board.height) == (22, 12)
    assert view.zones == {(x, y) for x in (0, 1, 20, 21) for y in range(12)}
    assert sorted(view.hqs[0].tiles) == [(0, 5), (0, 6), (1, 5), (1, 6)]
    assert sorted(view.hqs[1].tiles) == [(20, 5), (20, 6), (21, 5), (21, 6)]


def test_field_tiles_are_mud_four_times_in_six():
    rows = [row for seed in range(30) for row in Match.new("classic", seed=seed).view(0).board.terrain]
    counts = Counter(tile for row in rows for tile in row[2:20])
    sixths = {terrain: 6 * count / counts.total() for terrain, count in counts.items()}
    assert sixths == pytest.approx({"mud": 4, "stone": 1, "clay": 1}, abs=0.15)


def test_a_view_has_no_seed_and_no_hash_of_the_truth():
    match = Match.new("classic", seed=5)
    assert Dice not in match.view(0).entities[MATCH_UID]
    assert match.state(viewer=0)["hash"] != match.state()["hash"]
    with pytest.raises(BadInput, match="no player 2"):
        match.state(viewer=2)


def test_undo_crosses_phases_and_gives_the_gold_back():
    match = after(BUY, {"do": "next_phase"}, {"do": "move", "unit": [1, 4], "to": [2, 4]}, UNDO, UNDO, UNDO)
    assert match.state() == after().state()


@pytest.mark.parametrize("final", ["reroll", "extra_offer", "end_turn"])
def test_undo_stops_at_a_draw_and_at_the_start_of_the_turn(final):
    match = after(BUY, {"do": final}, {"do": "next_phase"}, UNDO)
    with pytest.raises(IllegalCommand, match="nothing to undo"):
        match.apply(UNDO)


def test_undo_cannot_be_used_to_draw_a_different_shop():
    assert after(BUY, UNDO, {"do": "reroll"}).state() == after({"do": "reroll"}).state()


def test_a_new_command_ends_redo_and_a_refused_one_does_not():
    match = after(BUY, UNDO)
    with pytest.raises(IllegalCommand):
        match.apply(Buy(9))
    match.apply(REDO)
    assert match.state() == after(BUY).state()
    with pytest.raises(IllegalCommand, match="nothing to redo"):
        after(BUY, UNDO, {"do": "next_phase"}, REDO)


def test_a_command_object_may_hold_lists_for_tiles():
    [event] = after(BUY, {"do": "next_phase"}).apply(Move([1, 4], [2, 4]))
    assert isinstance(event, Moved) and event.path == ((1, 4), (2, 4))


@pytest.mark.parametrize(
    "command",
    [
        None,
        "end_turn",
        {},
        {"do": []},
        {"do": "fly"},
        {"do": "buy"},
        {"do": "buy", "offer": 0, "x": 1},
        Buy("first"),
        Buy((0, 1)),
        Buy(0, do="move"),
        Move(5, 6),
        Move((1, 4), "up"),
        Move((1, 4), (2, 4, 1)),
    ],
)
def test_a_malformed_command_is_illegal(command):
    match = after(BUY) if isinstance(command, Move) else after()
    if isinstance(command, Move):
        match.apply({"do": "next_phase"})
    with pytest.raises(IllegalCommand) as caught:
        match.apply(command)
    assert caught.value.reason is None


def test_a_fault_in_a_system_leaves_no_half_command(monkeypatch):
    def faulty(system, step):
        yield from EconomySystem.buy(system, step)
        raise RuntimeError

    match = after()
    with monkeypatch.context() as patch, pytest.raises(RuntimeError):
        patch.setitem(EconomySystem.rules, Buy, faulty)
        match.apply(BUY)
    assert match.state() == after().state()
    match.apply(BUY)
    assert match.state() == after(BUY).state()
