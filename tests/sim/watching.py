"""Turns that a test dictates, as the simulator would see them."""

from trench_ecs.sim.blows import WatchedMatch
from trench_ecs.sim.game import PlayedTurn

END = {"do": "end_turn"}


def attack(unit, target):
    return {"do": "attack", "unit": list(unit), "target": list(target)}


def watched(position, *turns):
    """Each turn is a list of commands."""
    match = WatchedMatch(position.snapshot)
    for commands in turns:
        before, events = match.snapshot, [event for command in commands for event in match.apply(command)]
        yield PlayedTurn(before, match.snapshot, events, match.take_blows())
