"""A frozen Breakthrough match under fog, with a handicap and a ban, saved in the mist of round 7."""

import json
from pathlib import Path

from components import Move, UsePower
from components.changes import Relocated
from trench_ecs import Match

SAVE = Path(__file__).parents[1] / "samples" / "format_2.trench"
REST = Path(__file__).with_name("samples") / "rest_of_format_2.json"
HASH = "ae9c69fe3730757a7ecdfaad54c85dc5"


def test_it_replays_with_a_power_an_entry_by_a_flag_and_weather():
    history = Match.load(SAVE).history
    match, entered = Match(history.opening), set()
    for command in history.commands:
        events = match.apply(command)
        if isinstance(command, Move) and any(isinstance(event, Relocated) for event in events):
            entered.add(command.to)
    assert match.hash() == HASH
    assert any(isinstance(command, UsePower) for command in history.commands)
    assert entered & {tile for flag in match.snapshot.flags for tile in flag.tiles}
    assert match.state()["counters"] == {"sky": 2, "sky_ahead": 0}


def test_it_opens_and_plays_on_to_its_end():
    match = Match.load(SAVE)
    assert match.hash() == HASH
    for command in json.loads(REST.read_bytes()):
        match.apply(command)
    assert (match.state()["winner"], match.hash()) == (1, "e74e60a1f45dad2627f1ba2994d78188")
