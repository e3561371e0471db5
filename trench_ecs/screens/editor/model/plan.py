"""The mission of a draft, kept as the JSON that was written, so that an edit changes only its own keys."""

from dataclasses import fields
from typing import Any

from components import Catalog, Mission, Ruleset, record
from trench_ecs.content.definitions import Body, build, written
from trench_ecs.content.offering import first_ruleset
from trench_ecs.content.problems import BadInput, Problem, key_path
from trench_ecs.content.shapes import default_of, shape_of
from trench_ecs.engine.scenario import Scenario
from trench_ecs.engine.scenario_check import checked_scenario

UNSAVED = "mission in the editor"
"""Its id until it is saved. No file's mission is likely to have it, nor a language its name."""


@record
class Plan:
    body: Body
    """The scenario's `map`, `units` and `trenches` are as they were opened. The draft has today's."""
    mission: Mission
    scenario: Scenario
    """These two are the body as records, for reading."""

    def ruleset(self, catalog: Catalog) -> Ruleset:
        """The one that it starts from, before its own `rules`."""
        return catalog.find(Ruleset, self.scenario.ruleset) or first_ruleset(catalog)


def plan_of(body: Body, file: str = "") -> Plan:
    """Raises `BadInput` if a key is unknown or has the wrong kind of value."""
    mission = mission_of(body, file)
    return Plan(body, mission, checked_scenario(without(mission.scenario, "map"), file))


def mission_of(body: Body, file: str = "") -> Mission:
    """Raises `BadInput`."""
    mission, faults = build(UNSAVED, "mission", body)
    if not isinstance(mission, Mission):
        raise BadInput(*(Problem(file, key_path(keys), cause) for keys, cause in faults))
    return mission


def changed(plan: Plan, **values: object) -> Plan:
    """The plan with other values for some keys of the mission. One that is empty is left out."""
    return plan_of(_with(plan.body, values))


def with_scenario(plan: Plan, **values: object) -> Plan:
    return changed(plan, scenario=_with(plan.body["scenario"], values))


def most(key: str) -> int:
    """How many items one of a mission's lists may have."""
    return shape_of(Mission).fields[key].length[1] or 100


def plain(value: object) -> Any:
    """A record as JSON data, without what is as usual."""

    def unusual(one: Any) -> list[str]:
        shape, usual = shape_of(type(one)), {field.name: default_of(field) for field in fields(one)}
        names = {key: shape.attributes[key] for key in shape.settable}
        return [key for key, name in names.items() if getattr(one, name) != usual[name]]

    return written(value, unusual)


def without(data: Body, *keys: str) -> Body:
    return {key: value for key, value in data.items() if key not in keys}


def _with(data: Body, values: dict[str, object]) -> Body:
    emptied = (key for key, value in values.items() if not value)
    return without(data | {key: plain(value) for key, value in values.items()}, *emptied)
