"""A referee can put any player out at any time, and nobody else can."""

import json
from pathlib import Path

import pytest

from components import EndTurn, MatchEnded, Mission, NextPhase, PlayerDefeated, Redo, Resign, Undo
from components.phase import Forfeit
from systems.queries.sides import players_left, winners
from trench_ecs import BadInput, Match
from trench_ecs.ai.referee import play_wishes
from trench_ecs.engine.verifying import verify
from trench_ecs.match import start_mission
from trench_ecs.mods.loading import load_catalog
from trench_ecs.replay import Replay

SAMPLE = Path(__file__).parents[1] / "saves" / "samples" / "format_4.trench"


def four(fog=False, teams=(None, None, None, None)):
    return Match.from_scenario(
        {"ruleset": "frontline", "map": "four_corners", "fog": fog, "teams": list(teams)}
    )


@pytest.mark.parametrize("ruleset", ["classic", "frontline", "breakthrough"])
@pytest.mark.parametrize("seat", [0, 1])
def test_of_two_the_other_wins_whoever_is_to_move(ruleset, seat):
    match = Match.new(ruleset)
    assert MatchEnded(1 - seat) in match.referee(Forfeit(seat))
    with pytest.raises(BadInput, match="over"):
        match.referee(Forfeit(1 - seat))


def test_no_player_and_no_bot_may_send_it():
    match = Match.new("classic")
    for wish in (Forfeit(1), {"do": "forfeit", "player": 0}):
        with pytest.raises(BadInput, match="referee"):
            match.apply(wish)
        with pytest.raises(BadInput, match="referee"):
            play_wishes("bot", [wish], match, match.view(0))
    assert not any(isinstance(command, Forfeit) for command in match.legal_commands())
    assert players_left(match.snapshot) == [0, 1]


@pytest.mark.parametrize("fog", [False, True])
def test_the_movers_turn_goes_on_and_neither_undo_nor_redo_crosses_it(fog):
    match = four(fog)
    for command in (NextPhase(), NextPhase(), Undo()):
        match.apply(command)
    turn = match.snapshot.turn
    match.referee(Forfeit(1))
    assert all(match.events_for(seat) == [PlayerDefeated(1)] for seat in range(4))
    assert match.snapshot.turn == turn
    assert match.why_not(Undo()) and match.why_not(Redo())
    for command in (NextPhase(), Undo(), EndTurn()):
        match.apply(command)
    assert (match.snapshot.turn.player, players_left(match.snapshot)) == (2, [0, 2, 3])


def test_the_mover_hands_on_the_turn_and_an_ally_fights_on():
    match = four(teams=(0, 1, 0, 1))
    match.referee(Forfeit(0))
    assert (match.snapshot.turn.player, match.snapshot.outcome) == (1, None)
    match.referee(Forfeit(2))
    assert winners(match.snapshot) == {1, 3}


@pytest.mark.parametrize("seat", [-1, 1, 4])
def test_only_a_player_who_is_still_in_can_be_put_out(seat):
    match = four()
    match.referee(Forfeit(1))
    with pytest.raises(BadInput, match="no longer in"):
        match.referee(Forfeit(seat))


def test_it_decides_a_mission_as_resigning_does():
    catalog = load_catalog()
    mission = next(one for one in catalog.definitions.values() if isinstance(one, Mission) and one.waves)
    resigned, put_out = start_mission(mission, catalog), start_mission(mission, catalog)
    assert put_out.referee(Forfeit(put_out.snapshot.turn.player)) == resigned.apply(Resign())
    assert put_out.snapshot.outcome and put_out.hash() == resigned.hash()


def test_only_a_save_that_holds_it_has_the_new_format(tmp_path):
    match, formats = four(), []
    for command in (EndTurn(), Forfeit(3)):
        match.referee(command)
        match.save(tmp_path / "one.trench")
        formats.append(json.loads((tmp_path / "one.trench").read_bytes())["format"])
    assert formats == [1, 4]


def test_the_sample_of_save_format_4_replays():
    match = Match.load(SAMPLE)
    verify(match)
    replay = Replay(match)
    while replay.position < replay.length:
        replay.step()
    assert replay.match.hash() == match.hash() == "aa37a80af32d5d764014b9d719484ce0"
