import random

import pytest

from components import Buy, EndTurn, Purse, Undo
from tests.match.playing import SEEDS, played, whole_match
from trench_ecs import BadInput, Match
from trench_ecs.engine.verifying import verify
from trench_ecs.replay import Replay


@pytest.mark.parametrize("seed", SEEDS)
def test_a_replay_tells_the_same_events_and_ends_in_the_saved_state(seed, tmp_path):
    match = Match.new("classic", seed=seed)
    events = [match.apply(command) for command in whole_match(seed)[0]]
    match.save(tmp_path / "match.trench")
    replay = Replay(Match.load(tmp_path / "match.trench"))
    assert [replay.step() for _ in range(replay.length)] == events
    assert (replay.step(), replay.position) == ([], replay.length)
    assert replay.match.state() == match.state()


def test_seeking_goes_either_way_and_stops_at_the_ends():
    replay, hashes = Replay(played(0)), whole_match(0)[1]
    for position in [*random.Random(0).choices(range(len(hashes)), k=60), 31, 30, 29, 30, 0]:
        replay.seek(position)
        assert (replay.position, replay.match.hash()) == (position, hashes[position])
    for beyond, end in ((10**6, replay.length), (-1, 0)):
        replay.seek(beyond)
        assert replay.position == end


def test_rounds_are_marked_where_they_begin():
    match = played(0)
    replay = Replay(match)
    assert list(replay.rounds) == list(range(1, match.state()["round"] + 1))
    for round, position in list(replay.rounds.items())[1:]:
        replay.seek(position - 1)
        assert replay.match.state()["round"] == round - 1
        replay.step()
        assert replay.match.state()["round"] == round


def test_playing_on_gives_a_match_of_its_own_with_the_history_so_far():
    replay, (commands, hashes) = Replay(played(0)), whole_match(0)
    position = next(index for index in range(50, replay.length) if isinstance(commands[index - 1], Buy))
    replay.seek(replay.length)
    replay.seek(position)
    match = replay.play_on()
    match.apply(Undo())
    assert match.hash() == hashes[position - 1]
    match.apply(EndTurn())
    assert match.history.commands == [*commands[: position - 1], EndTurn()]
    verify(match)
    replay.step()
    assert replay.match.hash() == hashes[position + 1]


def test_a_match_without_commands_is_a_replay_of_length_0():
    replay = Replay(Match.new("classic"))
    assert (replay.length, replay.step(), replay.rounds) == (0, [], {1: 0})


def test_verify_notices_a_state_that_the_commands_do_not_lead_to():
    match = played(0, 30)
    richer = match.snapshot.having(match.snapshot.players[0].having(Purse(9999)))
    with pytest.raises(BadInput, match=f"^x: the replay does not match: it ends at hash {match.hash()}"):
        verify(Match(richer, match.history), "x")


@pytest.mark.parametrize("open_it", [verify, Replay])
def test_a_command_that_is_refused_the_second_time_is_named(open_it):
    match = played(0, 30)
    match.history.commands[2] = Buy(9)
    with pytest.raises(BadInput, match=r"^x: commands\[2\]: the replay does not match"):
        open_it(match, "x")
