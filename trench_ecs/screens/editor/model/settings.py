"""A mission's rules and seats, as its forms read and change them."""

from dataclasses import replace
from typing import Any

from components import Catalog, Ruleset, Side
from trench_ecs.content.definitions import Body
from trench_ecs.missions.opening import HUMAN, hero
from trench_ecs.screens.editor.model.draft import Draft, with_side
from trench_ecs.screens.editor.model.plan import Plan, changed, with_scenario, without
from trench_ecs.sim.schedule import USUAL

LISTS = ("goals", "duties", "medals")
STORIES = ("briefing", "debriefing")
LAST_ROUND = 99


def has_shop(plan: Plan, catalog: Catalog) -> bool:
    return plan.mission.rules.get("shop", plan.ruleset(catalog).shop) is not None


def with_shop(plan: Plan, catalog: Catalog, on: bool) -> Plan:
    """With the shop go its phase, the reserve and the doctrines."""
    if on == has_shop(plan, catalog):
        return plan
    closing, rules = _closing(plan.ruleset(catalog)), plan.mission.rules
    opened = without(rules, *(key for key in closing if rules.get(key) == closing[key]))
    return changed(plan, rules=opened if on else closing | rules | {"shop": None})


def with_ruleset(plan: Plan, catalog: Catalog, id: str) -> Plan:
    other = with_scenario(with_shop(plan, catalog, True), ruleset=id)
    return with_shop(other, catalog, has_shop(plan, catalog))


def round_limit(plan: Plan, catalog: Catalog) -> int | None:
    limit = plan.mission.rules.get("round_limit", plan.ruleset(catalog).round_limit)
    return limit if isinstance(limit, int) else None


def with_round_limit(plan: Plan, limit: int | None) -> Plan:
    return changed(plan, rules=plan.mission.rules | {"round_limit": limit})


def own_rules(plan: Plan, catalog: Catalog) -> Body:
    """The changes to the ruleset that are neither the round limit nor a closed shop."""
    return without(with_shop(plan, catalog, True).mission.rules, "round_limit")


def players_of(draft: Draft) -> tuple[str, ...]:
    """Humans take the seats that the mission names nobody for."""
    assert draft.plan
    return _fitted(draft.plan.mission.players, len(draft.sides), HUMAN)


def side_of(draft: Draft, seat: int) -> Side:
    """With the gold and team that count: a scenario's go before its map's."""
    side, scenario = draft.sides[seat], draft.plan.scenario if draft.plan else None
    if scenario and seat < len(scenario.gold or ()):
        side = replace(side, gold=(scenario.gold or ())[seat])
    if scenario and seat < len(scenario.teams or ()):
        side = replace(side, team=(scenario.teams or ())[seat])
    return side


def with_terms(draft: Draft, seat: int, **terms: Any) -> Draft:
    """Another `gold` or `team` for a seat. They are all the map's from then on."""
    assert draft.plan
    sides = tuple(side_of(draft, one) for one in range(len(draft.sides)))
    draft = replace(draft, sides=sides, plan=with_scenario(draft.plan, gold=None, teams=None))
    return with_side(draft, seat, replace(sides[seat], **terms))


def foes(draft: Draft) -> list[int]:
    """The seats that are against the mission's own. There is always one."""
    assert draft.plan
    own = min(hero(draft.plan.mission), len(draft.sides) - 1)
    team, others = side_of(draft, own).team, [seat for seat in range(len(draft.sides)) if seat != own]
    return [seat for seat in others if team is None or side_of(draft, seat).team != team] or others


def with_seats(plan: Plan, count: int) -> Plan:
    """Every list that goes by seat gets this length. A side that leaves takes its reinforcements along."""
    mission, scenario = plan.mission, plan.scenario
    fillers = {"teams": None, "commanders": None, "doctrines": (), "handicaps": 100}
    fillers |= {key: (getattr(scenario, key) or (0,))[-1] for key in ("gold", "hq")}
    lists = {key: _fitted(old, count, new) for key, new in fillers.items() if (old := getattr(scenario, key))}
    return changed(
        with_scenario(plan, **lists),
        players=_fitted(mission.players, count, USUAL),
        income=mission.income and _fitted(mission.income, count, 100),
        waves=tuple(wave for wave in mission.waves if wave.player < count),
    )


def _closing(ruleset: Ruleset) -> Body:
    phases = [phase for phase in ruleset.phases if phase != "buy"]
    fewer: Body = {"phases": phases} if 0 < len(phases) < len(ruleset.phases) else {}
    return fewer | {key: None for key in ("shop", "reserve", "doctrines") if getattr(ruleset, key)}


def _fitted(values: tuple[Any, ...], count: int, filler: object) -> tuple[Any, ...]:
    return (*values, *[filler] * count)[:count]
