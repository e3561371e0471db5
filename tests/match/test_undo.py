"""Undo and seeking go back to kept positions. They must end where playing the commands again does."""

from copy import copy
from functools import cache
from unittest import mock

import pytest

from components import Command, Redo, Undo
from systems.rules.agenda import settle
from trench_ecs import Match
from trench_ecs.ai.referee import play_turn
from trench_ecs.ai.roster import make_bot
from trench_ecs.mods.loading import load_catalog
from trench_ecs.replay import STRIDE, Replay

UNITS = [
    {"prefab": "rifleman", "player": player, "at": (x, y)}
    for player, x in ((0, 8), (1, 13))
    for y in range(1, 11)
]
BATTLE = {"ruleset": "breakthrough", "map": "no_mans_land", "gold": (0, 0), "units": UNITS}


@cache
def turn() -> list[Command]:
    """A long one, without its end."""
    match = Match.from_scenario(BATTLE)
    play_turn("normal", make_bot("normal", load_catalog()), match, 0)
    return match.history.commands[:-1]


def played() -> Match:
    match = Match.from_scenario(BATTLE | {"commands": turn()})
    assert len(turn()) - match.history.anchored_at > STRIDE + 1
    return match


def position(match: Match) -> tuple[str, list[int]]:
    return match.hash(), list(match.snapshot.entities)


def counting():
    return mock.patch("trench_ecs.engine.base_match.settle", wraps=settle)


def test_undo_plays_nothing_and_ends_where_playing_from_the_anchor_does():
    match = played()
    while not match.why_not(Undo()):
        again = copy(match)
        again.apply(Undo())
        with counting() as settling:
            match.apply(Undo())
        assert (settling.call_count, position(match)) == (0, position(again))
        assert match.apply(Redo()) == again.apply(Redo())
        match.apply(Undo())


@pytest.mark.parametrize("more", [0, 2])
def test_after_loading_only_the_first_undo_plays_the_turn_again(more, tmp_path):
    match, kept = played(), len(turn()) - more
    Match.from_scenario(BATTLE | {"commands": turn()[:kept]}).save(tmp_path / "match.trench")
    loaded = Match.load(tmp_path / "match.trench")
    for command in turn()[kept:]:
        loaded.apply(command)
    for is_first in (True, False, False, False):
        match.apply(Undo())
        with counting() as settling:
            loaded.apply(Undo())
        assert (settling.called, loaded.hash()) == (is_first, match.hash())


def test_a_seek_into_a_long_turn_plays_few_commands_and_can_be_taken_back():
    replay = Replay(played())
    seen = [(position(replay.match), [], 0)]
    while events := replay.step():
        seen.append((position(replay.match), events, replay.match.history.anchored_at))
    assert len(seen) == replay.length + 1
    for place, (expected, events, anchored_at) in reversed(list(enumerate(seen))):
        with counting() as settling:
            replay.seek(place)
        assert settling.call_count <= STRIDE
        assert (position(replay.match), replay.match.history.anchored_at) == (expected, anchored_at)
        if place > anchored_at:
            assert replay.match.events_for(0) == events
            match = replay.play_on()
            match.apply(Undo())
            assert position(match) == seen[place - 1][0]
