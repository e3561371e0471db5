"""The option `--mission`."""

from collections.abc import Mapping
from typing import Annotated

import typer

from components import Catalog, Mission
from trench_ecs.content.problems import BadInput, Problem, did_you_mean

MissionOption = Annotated[str | None, typer.Option(metavar="ID", help="Play this mission.")]


def chosen_mission(id: str | None, catalog: Catalog, others: Mapping[str, object]) -> Mission | None:
    """`others` are the options, by name, that a mission decides for itself."""
    if id is None:
        return None
    if clashing := [name for name, value in others.items() if value]:
        raise typer.BadParameter(f"a mission does not go with {clashing[0]}", param_hint="--mission")
    if (mission := catalog.find(Mission, id)) is None:
        known = [one.id for one in catalog.all(Mission)]
        hint = did_you_mean(id, known) or f"; expected one of {', '.join(known)}"
        raise BadInput(Problem("", "--mission", f'unknown mission "{id}"{hint}'))
    return mission
