"""Whether a mission can be started and followed."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass, replace
from typing import Any

from components import Catalog, events
from components.missions import Mission, Pattern
from trench_ecs.ai.roster import player_names
from trench_ecs.content.problems import BadInput, Problem, did_you_mean
from trench_ecs.match.commands import as_command
from trench_ecs.match.match import Match

PASSIVE = "passive"


def start(mission: Mission, catalog: Catalog) -> Match:
    """The mission's match. Raises `BadInput` with everything that is wrong with the mission."""
    if problems := list(problems_of(mission, catalog, mission.id)):
        raise BadInput(*problems)
    return Match(Match.from_catalog(catalog, mission.scenario).snapshot)


def problems_of(mission: Mission, catalog: Catalog, file: str) -> Iterator[Problem]:
    try:
        Match.from_catalog(catalog, mission.scenario, file)
    except BadInput as error:
        yield from (replace(one, place=f"scenario.{one.place}".rstrip(".")) for one in error.problems)
    known = ["human", PASSIVE, *player_names(catalog)]
    for seat, player in enumerate(mission.players):
        if player not in known:
            yield Problem(file, f"players[{seat}]", f'unknown player "{player}"{did_you_mean(player, known)}')
    for index, objective in enumerate(mission.objectives):
        yield from _pattern(objective.when, file, f"objectives[{index}].when")
    for index, trigger in enumerate(mission.triggers):
        if trigger.when is not None:
            yield from _pattern(trigger.when, file, f"triggers[{index}].when")
        try:
            if trigger.expect is not None:
                as_command(trigger.expect, file, f"triggers[{index}].expect")
        except BadInput as error:
            yield from error.problems


def _pattern(pattern: Pattern, file: str, place: str) -> Iterator[Problem]:
    kinds: list[Any] = [kind for kind in vars(events).values() if is_dataclass(kind)]
    known = {kind.__dataclass_fields__["event"].default: [one.name for one in fields(kind)] for kind in kinds}
    name = str(pattern.get("event", ""))
    if name not in known:
        hint = did_you_mean(name, known) or f"; expected one of {', '.join(known)}"
        yield Problem(file, f"{place}.event", f'unknown event "{name}"{hint}')
        return
    for key in pattern.keys() - set(known[name]):
        yield Problem(file, f"{place}.{key}", f'"{name}" has no such field{did_you_mean(key, known[name])}')
