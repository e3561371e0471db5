"""How far a mission has come. It follows from the commands played, so undo and loading need nothing more."""

from collections.abc import Sequence
from typing import NamedTuple

from components import Command, Event, TurnBegan
from components.missions import Mission, Pattern, Trigger
from trench_ecs.engine.base_match import BaseMatch
from trench_ecs.engine.commands import as_command

Played = tuple[Command, Sequence[Event]]


class Progress(NamedTuple):
    trigger: Trigger | None
    """The last one that fired."""
    speaking: bool
    """Whether its words still stand. They go with the turn, unless its command is still to come."""
    expected: Command | None
    counts: tuple[int, ...]
    """For each objective, how often its event has happened, up to what it asks for."""
    complete: bool
    """Whether all objectives are met."""


def played_in(match: BaseMatch) -> list[Played]:
    again = BaseMatch(match.history.opening)
    return [(command, again.referee(command)) for command in match.history.commands]


def progress(mission: Mission, played: Sequence[Played]) -> Progress:
    waiting, trigger, speaking, expected = list(mission.triggers), None, False, None
    for command, events in [(None, ()), *played]:
        expected = None if command == expected else expected
        speaking &= expected is not None or not any(isinstance(event, TurnBegan) for event in events)
        while waiting and not expected and _fires(waiting[0], events):
            trigger, speaking = waiting.pop(0), True
            expected = as_command(trigger.expect) if trigger.expect else None
    counts = tuple(
        min(goal.times, sum(fits(event, goal.when) for _, events in played for event in events))
        for goal in mission.objectives
    )
    return Progress(
        trigger, speaking, expected, counts, counts == tuple(goal.times for goal in mission.objectives)
    )


def fits(event: Event, pattern: Pattern) -> bool:
    return all(
        getattr(event, name, None) == (tuple(value) if isinstance(value, list) else value)
        for name, value in pattern.items()
    )


def _fires(trigger: Trigger, events: Sequence[Event]) -> bool:
    return trigger.when is None or any(fits(event, trigger.when) for event in events)
