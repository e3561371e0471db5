"""`tools.versus`, with this tree in the place of the earlier one."""

import pytest

from tools import versus
from tools.earlier import ROOT
from tools.rival import Side
from tools.versus import Contest, Game, Result
from trench_ecs.ai.baselines import BASELINES


def test_each_seed_is_played_from_both_seats_and_maps_take_turns():
    games = [(game.map, game.seed, game.seat) for game in versus.games_of(5, 7, ["a", "b"])]
    assert games == [("a", 7, 0), ("a", 7, 1), ("b", 8, 0), ("b", 8, 1), ("a", 9, 0)]


def test_two_processes_play_a_game_to_its_end():
    try:
        result = versus.play(Contest("rush", "turtle", ROOT), Game("open", 1, 1))
        with pytest.raises(RuntimeError, match='unknown player "nobody"'):
            versus.play(Contest("rush", "nobody", ROOT), Game("open", 1, 1))
    finally:
        versus._process(ROOT).communicate()
        versus._process.cache_clear()
    assert result.rounds - 1 <= len(result.ours) <= len(result.theirs) <= result.rounds
    assert result.rounds > 3


def test_a_side_notices_other_rules():
    one, other = (
        Side("rush", BASELINES["rush"](), {"ruleset": "classic", "seed": seed}, 0) for seed in (1, 2)
    )
    with pytest.raises(RuntimeError, match="different rules"):
        other.follow({"commands": [], "hash": one.match.hash()})


def test_a_draw_is_not_a_win():
    results = [Result(Game("open", 0, seat), winner, 9, [1], [2]) for seat, winner in ((0, 0), (1, None))]
    text = " ".join(" ".join(versus.summary(Contest("a", "b", ROOT), results)).split())
    assert "Draws: 1 all 1 of 2 50.0%" in text
    assert "seat 1 0 of 1" in text
