"""Between a mission's JSON and a draft. What has not been edited is written as it was read."""

from contextlib import suppress
from dataclasses import replace

from components import Catalog, Map, Phrase, Ruleset
from systems.queries.words import phrase
from trench_ecs.content.definitions import Body
from trench_ecs.content.problems import BadInput, Problem
from trench_ecs.content.wording import unknown
from trench_ecs.engine.scenario_check import checked_scenario
from trench_ecs.maps.ground import flag_areas
from trench_ecs.screens.editor.model.draft import Draft, draft_of, layout_of, with_cells
from trench_ecs.screens.editor.model.plan import Plan, plain, plan_of, without
from trench_ecs.screens.editor.model.settings import own_rules
from trench_ecs.screens.editor.model.stock import Stock

IN_FORMS = (
    *("description", "players", "scenario", "rules", "goals", "duties", "medals", "waves", "veterans"),
    *("briefing", "debriefing"),
)
IN_FORMS_OF_SCENARIO = (
    "ruleset",
    "version",
    "map",
    "units",
    "trenches",
    "gold",
    "teams",
    "commanders",
    "fog",
)
WITH_WORDS = ("triggers", "script", "objectives")
"""The lists with no form that have a text `editor.kept.KEY`."""


def opened(body: Body, catalog: Catalog, file: str = "") -> Draft:
    """Raises `BadInput` if the mission cannot be read, or its map is not loaded."""
    plan = plan_of(without(body, "name"), file)
    return replace(_board(plan, catalog, file), plan=plan)


def body_of(draft: Draft, name: str, stock: Stock, catalog: Catalog) -> Body:
    """The mission as a file has it. A map that it names is written into it once the ground has changed."""
    assert draft.plan
    scenario, before = dict(draft.plan.body["scenario"]), None
    with suppress(BadInput):
        before = _board(draft.plan, catalog)
    has_own_units = draft.plan.scenario.units is not None

    def ground(one: Draft) -> Draft:
        return replace(one, plan=None, units=() if has_own_units else one.units)

    if has_own_units and draft.units != draft.plan.scenario.units:
        scenario["units"] = plain(draft.units)
    if before is None or ground(before) != ground(draft):
        layout = plain(layout_of(ground(draft), "", known=stock.legend))
        scenario = without(scenario, "trenches") | {"map": without(layout, "id")}
        if before and (owners := draft.plan.scenario.flags):
            scenario["flags"] = _flag_owners(owners, before, draft)
    return {"name": name} | draft.plan.body | {"scenario": scenario}


def kept_parts(plan: Plan, catalog: Catalog) -> list[Phrase]:
    """What the mission has, and the editor has no form for."""
    body = {key: value for key, value in without(plan.body, *IN_FORMS).items() if value}
    found = [phrase(f"editor.kept.{key}", count=len(body[key])) for key in WITH_WORDS if key in body]
    for key, names in (
        ("rules", own_rules(plan, catalog)),
        ("scenario", without(plan.body["scenario"], *IN_FORMS_OF_SCENARIO)),
        ("other", without(body, *WITH_WORDS)),
    ):
        found += [phrase(f"editor.kept.{key}", keys=", ".join(names))] if names else []
    return found


def _flag_owners(owners: tuple[int | None, ...], before: Draft, draft: Draft) -> list[int | None]:
    """A scenario lists them in order. If a flag has come or gone, each of the others keeps its owner."""
    old, new = (flag_areas(layout_of(one, "")) for one in (before, draft))
    by_tile = {tile: owner for tiles, owner in zip(old, owners, strict=False) for tile in tiles}
    found = [next((by_tile[tile] for tile in tiles if tile in by_tile), None) for tiles in new]
    is_moved = len(old) == len(new) and (before.size != draft.size or found.count(None) > owners.count(None))
    seats = range(len(draft.sides))
    return [owner if owner in seats else None for owner in (owners if is_moved else found)]


def _board(plan: Plan, catalog: Catalog, file: str = "") -> Draft:
    """The map with the scenario's own units and trenches on it."""
    scenario = checked_scenario(plan.body["scenario"], file)
    ruleset = catalog.find(Ruleset, scenario.ruleset)
    named = scenario.map or (ruleset.map if ruleset else "")
    layout = named if isinstance(named, Map) else catalog.find(Map, named)
    if layout is None:
        kind, id = ("map", str(named)) if named else ("ruleset", scenario.ruleset)
        raise BadInput(Problem(file, f"scenario.{kind}", unknown(kind, id, ())))
    draft = draft_of(layout)
    if scenario.trenches is not None:
        dug = set(scenario.trenches)
        draft = with_cells(draft, {at: one._replace(trench=at in dug) for at, one in draft.tiles() if one})
    return draft if scenario.units is None else replace(draft, units=scenario.units)
