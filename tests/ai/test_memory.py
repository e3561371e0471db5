"""What computer players remember under fog."""

import pickle
from copy import copy

from components import Attack, EndTurn, Health, Move, NextPhase, Position, Undo
from tests.ai.positions import front, play, turn, unit
from tests.driver import Driver, QuickThinker
from trench_ecs import Match
from trench_ecs.ai.memory import SPAN, Sighting, noticed, remembered, reminded
from trench_ecs.ai.recall import sightings_of, view_with_memory
from trench_ecs.ai.referee import play_answer
from trench_ecs.ai.thinker import think
from trench_ecs.mods.loading import load_catalog
from trench_ecs.net import jobs
from trench_ecs.screens.battle.computer import Computer


def ghosts(view):
    return [(one.unit.prefab, one.unit.tile, one.unit[Health].current, one.round) for one in remembered(view)]


def recalled(match):
    return ghosts(view_with_memory(match))


def plain(sightings):
    return {uid: (one.unit.parts, one.round) for uid, one in sightings.items()}


def played(match, *commands):
    for command in commands:
        match.apply(command)
    return match


def facing(*more):
    """Blue's rifleman just sees a wounded one."""
    match = front(unit("rifleman", 0, 7, 3), unit("rifleman", 1, 11, 3, hp=7), *more, fog=True)
    assert (11, 3) in match.view(0).occupants and (13, 3) not in match.view(0).seen
    return match


STEP_BACK = Move((7, 3), (4, 3))
RED_MOVES = EndTurn(), NextPhase()


def test_a_unit_is_remembered_as_it_was_until_it_is_seen_again_or_long_ago():
    match = facing()
    assert recalled(match) == []
    assert recalled(played(match, STEP_BACK)) == [("rifleman", (11, 3), 7, 1)]
    assert recalled(played(copy(match), EndTurn(), *RED_MOVES, Move((4, 3), (7, 3)))) == []
    assert len(recalled(played(match, *[EndTurn()] * 2 * SPAN))) == 1
    assert recalled(played(match, EndTurn(), EndTurn())) == []


def test_a_unit_that_walks_out_of_sight_is_put_just_beyond_it():
    match = played(facing(), *RED_MOVES, Move((11, 3), (14, 3)), EndTurn())
    [(_, (x, y), hp, round)] = recalled(match)
    assert (hp, round) == (7, 1)
    assert (x, y) not in match.view(0).seen and abs(x - 12) + abs(y - 3) <= 1


def test_a_unit_that_cannot_have_reached_the_fog_is_dropped():
    view = facing().view(0)
    stuck = view.occupants[11, 3].having(Position(7, 4))
    view = view.without(stuck.uid)
    everywhere = view.having()
    everywhere.seen = frozenset((x, y) for x in range(16) for y in range(12))
    assert ghosts(reminded(everywhere, {stuck.uid: Sighting(stuck, 1)})) == []


def test_a_unit_that_was_seen_to_die_or_to_vanish_is_forgotten():
    match = front(unit("rifleman", 0, 7, 3), unit("scout", 1, 8, 3, hp=1), fog=True)
    before = match.view(0)
    assert noticed({}, 0, before, [], before.without(before.occupants[8, 3].uid)) == {}
    played(match, NextPhase(), Attack((7, 3), (8, 3)))
    assert (match.snapshot.army(1), sightings_of(match, 0)) == ([], {})


def test_nothing_hidden_changes_a_memory():
    one = played(facing(unit("tank", 1, 18, 9)), STEP_BACK, *RED_MOVES, Move((11, 3), (14, 3)), EndTurn())
    other = played(facing(unit("mortar", 1, 17, 1)), STEP_BACK, *RED_MOVES, Move((17, 1), (16, 1)), EndTurn())
    assert recalled(one) == recalled(other) == [("rifleman", (11, 3), 7, 1)]
    assert plain(sightings_of(one, 0)) == plain(sightings_of(other, 0))


def test_undo_and_a_new_opening_take_a_memory_back():
    match = front(unit("rifleman", 0, 7, 3), unit("rifleman", 1, 11, 3), fog=True)
    match.apply(STEP_BACK)
    match.history.anchor, match.history.anchored_at = match.history.opening, 0
    assert len(recalled(match)) == 1
    assert sightings_of(played(match, Undo()), 0) == {}
    assert len(recalled(played(match, STEP_BACK, EndTurn(), EndTurn()))) == 1
    match.restore(match.snapshot)
    assert recalled(match) == []


def test_a_loaded_save_and_a_server_remember_what_the_match_did(tmp_path):
    match = Match.new("frontline", seed=3, fog=True)
    play(["gunline", "greed"], match, SPAN + 4)
    match.save(tmp_path / "fog.trench")
    loaded, again = Match.load(tmp_path / "fog.trench"), Match(match.history.opening)
    result = jobs.JobResult(jobs.trail_of(again), again, {})
    for command in match.history.commands:
        result = jobs.advance(result.trail, result.match, command, False, result.memories)
    kept = [plain(sightings_of(match, seat)) for seat in (0, 1)]
    assert any(kept)
    assert [plain(sightings_of(loaded, seat)) for seat in (0, 1)] == kept
    assert [plain(result.memories[seat]) for seat in (0, 1)] == kept
    assert turn("normal", loaded) == turn("normal", match)


def test_a_history_that_does_not_replay_leaves_nothing_remembered():
    match = played(facing(), STEP_BACK, EndTurn(), EndTurn())
    match.history.commands[0] = Move((9, 9), (9, 8))
    assert recalled(match) == []


class Witness:
    saw = None

    def play(self, view, seed):
        Witness.saw = ghosts(view)
        return [EndTurn()]


def test_a_bot_gets_its_memory_from_the_referee_and_in_another_process():
    match = played(facing(), STEP_BACK)
    think(f"{__name__}:Witness", pickle.loads(pickle.dumps(view_with_memory(match))), load_catalog(), 0)
    far, Witness.saw = Witness.saw, None
    play_answer("witness", Witness(), match, 0)
    assert far == Witness.saw == [("rifleman", (11, 3), 7, 1)]


def test_a_memory_changes_no_state_and_is_not_the_next_player_s():
    match = played(facing(), STEP_BACK)
    trial = Match.from_view(view_with_memory(match))
    assert remembered(match.view(0)) == []
    assert trial.state() == Match.from_view(match.view(0)).state()
    assert len(remembered(trial.view(0))) == 1
    assert remembered(played(trial, EndTurn()).view(1)) == []


class Scouts:
    """Plans two moves, of which the first finds an enemy, and ends its turn once it knows."""

    def play(self, view, seed):
        return [EndTurn()] if view.army(1) else [Move((7, 5), (10, 5)), Move((3, 1), (3, 2))]


def scouting():
    return front(unit("rifleman", 0, 7, 5), unit("rifleman", 0, 3, 1), unit("scout", 1, 13, 5), fog=True)


def test_the_window_asks_again_when_a_move_reveals_a_unit():
    game, match = Driver().game, scouting()
    game.thinker = QuickThinker()
    computer = Computer(game)
    match.apply(computer.next_command(f"{__name__}:Scouts", match, 60))
    assert computer.next_command(f"{__name__}:Scouts", match, 60) == EndTurn()


def test_a_server_learns_when_a_move_reveals_a_unit():
    trail, moves = jobs.trail_of(scouting()), Scouts().play(scouting().view(0), 0)
    assert [jobs.advance(trail, None, move).news for move in moves] == [True, False]
