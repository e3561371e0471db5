"""Whether a mission's script and goals fit its board, players and rules."""

from dataclasses import fields, is_dataclass

from components import Goal, View
from components.base import json_key
from components.goals import Newcomer
from systems.queries.board import terrain_at
from trench_ecs.engine.scenario_check import Faults


def script_faults(value: object, place: str, opening: View) -> Faults:
    """The seats and tiles that are not there, in a script or any part of one."""
    if isinstance(value, Goal):
        yield from goal_faults(value, place, opening)
    elif isinstance(value, Newcomer):
        if terrain_at(opening.board, value.at) is None or value.at in opening.zones:
            yield f"{place}.at", f"{list(value.at)} is not on the field"
    elif isinstance(value, tuple):
        for index, part in enumerate(value):
            yield from script_faults(part, f"{place}[{index}]", opening)
    elif is_dataclass(value):
        yield from _seats_and_areas(value, place, opening)
        for field in fields(value):
            yield from script_faults(getattr(value, field.name), f"{place}.{json_key(field.name)}", opening)


def goal_faults(goal: Goal, place: str, opening: View) -> Faults:
    if goal.at_least is None and goal.at_most is None:
        yield place, 'expected "at_least" or "at_most"'
    if goal.at_most is not None and goal.at_most < (goal.at_least or 0):
        yield f"{place}.at_most", f"expected at least the {goal.at_least} of at_least"
    for key, count in (("prefab", "units"), ("area", "units"), ("counter", "counter")):
        if goal.count != count and getattr(goal, key):
            yield f"{place}.{key}", f'this is only for "count": "{count}"'
    if goal.count == "counter" and not goal.counter:
        yield place, 'expected "counter", with the id of the one to count'
    yield from _seats_and_areas(goal, place, opening)
    if goal.count == "flags" and max(1, goal.at_least or 0) > len(opening.flags):
        yield place, f"there are only {len(opening.flags)} flags in this scenario"
    limit = opening.ruleset.round_limit
    if goal.count == "rounds" and limit and (goal.at_least or 0) > limit - opening.turn.round + 1:
        yield f"{place}.at_least", f"the mission ends after round {limit}"


def _seats_and_areas(record: object, place: str, opening: View) -> Faults:
    if (getattr(record, "player", None) or 0) >= len(opening.players):
        yield f"{place}.player", f"the players are 0 to {len(opening.players) - 1}"
    for key in ("area", "inside"):
        for index, corner in enumerate(getattr(record, key, None) or ()):
            if terrain_at(opening.board, corner) is None:
                yield f"{place}.{key}[{index}]", f"{list(corner)} is off the board"
