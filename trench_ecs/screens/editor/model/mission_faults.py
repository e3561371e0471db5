"""What `check` would say of a draft's mission, in the editor's words."""

import re
from collections.abc import Iterator

from components import Catalog, Phrase
from systems.queries.words import phrase, verbatim
from trench_ecs.content.problems import BadInput, Problem
from trench_ecs.content.shapes import references_in
from trench_ecs.missions.checking import problems_of
from trench_ecs.screens.editor.model.draft import Draft
from trench_ecs.screens.editor.model.faults import Fault, faults_of
from trench_ecs.screens.editor.model.goals import Slot, label
from trench_ecs.screens.editor.model.missions import body_of
from trench_ecs.screens.editor.model.plan import Plan, mission_of
from trench_ecs.screens.editor.model.settings import LISTS
from trench_ecs.screens.editor.model.stock import Stock

CAUSES = {
    "nothing wins this mission": "no_goal",
    "won at once": "won_at_once",
    "lost at once": "lost_at_once",
    r"there are only (?P<count>\d+) flags": "few_flags",
    r"the mission ends after round (?P<count>\d+)": "too_late",
    "that turn has already begun": "too_early",
    "the players are 0 to": "no_such_side",
    "is not on the field": "off_the_field",
    "is off the board": "off_the_board",
    "no unit can be at|can(not)? be on the": "no_footing",
    "a veteran cannot relieve": "cannot_relieve",
    "is already occupied": "occupied",
    r"units; the limit is (?P<count>\d+)": "crowd",
    "all the players are in one team": "one_team",
}
"""The check speaks English, and of keys. What the editor can get wrong has a text `editor.cause.NAME`."""
TABS = {"players": "sides", "rules": "rules", "waves": "waves", **dict.fromkeys(LISTS, "goals")}


def all_faults(draft: Draft, stock: Stock, catalog: Catalog) -> list[Fault]:
    """A mission is judged once its ground is sound, as it has no opening position until then."""
    found = faults_of(draft, catalog)
    return found or (list(dict.fromkeys(_of_mission(draft, stock, catalog))) if draft.plan else [])


def _of_mission(draft: Draft, stock: Stock, catalog: Catalog) -> Iterator[Fault]:
    assert draft.plan
    try:
        mission = mission_of(body_of(draft, "", stock, catalog))
        missing = [id for _, id in references_in(mission) if id not in catalog.definitions]
        yield from (Fault(phrase("editor.missing", id=id)) for id in missing)
        problems = [] if missing else list(problems_of(mission, catalog, ""))
    except BadInput as error:
        problems = list(error.problems)
    yield from (_worded(problem, draft, draft.plan) for problem in problems)


def _worded(problem: Problem, draft: Draft, plan: Plan) -> Fault:
    key, index = re.findall(r"^(\w*)(?:\[(\d+)\])?", problem.place)[0]
    tiles = ((int(x), int(y)) for x, y in re.findall(r"\[(-?\d+), (-?\d+)\]", problem.message))
    tile, slot = (
        next(filter(draft.holds, tiles), None),
        Slot(key, int(index)) if key in LISTS and index else None,
    )
    known = ((name, re.search(pattern, problem.message)) for pattern, name in CAUSES.items())
    why = next((phrase(f"editor.cause.{name}", **found.groupdict()) for name, found in known if found), None)
    if why is None:
        why = verbatim(problem)
    elif subject := _subject(problem.place, key, index, plan):
        why = phrase("editor.fault_of", subject=subject, cause=why)
    return Fault(why, tile, form=slot or TABS.get(key))


def _subject(place: str, key: str, index: str, plan: Plan) -> Phrase | None:
    if key in LISTS:
        return label(Slot(key, int(index))) if index else None
    if key == "waves" and index:
        return phrase("editor.one_of.waves", round=plan.mission.waves[int(index)].round)
    if key == "veterans":
        return phrase("editor.ink.veteran")
    return None if key == "scenario" else verbatim(place)
