"""Finds what a mod asks for and never gives: a goal's units, and medals to pay for the stores."""

from collections.abc import Iterator

from components import Campaign, Catalog, Goal, Mission, Prefab, Recruit, View
from trench_ecs.content.problems import BadInput, Fault
from trench_ecs.missions.opening import bare_opening, hero


def absent_units(mission: Mission, catalog: Catalog) -> Iterator[Fault]:
    """Goals that need a unit which their side never gets. A script might bring any, so it is trusted."""
    wanting = [(index, goal) for index, goal in enumerate(mission.goals) if goal.prefab and goal.at_least]
    if mission.script or not wanting:
        return
    try:
        opening = bare_opening(mission, catalog)
    except BadInput:
        return
    for index, goal in wanting:
        seat = hero(mission) if goal.player is None else goal.player
        if seat < len(opening.players) and not _may_have(seat, goal, mission, opening, catalog):
            cause = f'player {seat} starts with no "{goal.prefab}", gets none in a wave, and cannot buy one'
            yield ("goals", index, "prefab"), cause


def _may_have(seat: int, goal: Goal, mission: Mission, opening: View, catalog: Catalog) -> bool:
    rules, unit = opening.ruleset, catalog.under(opening.ruleset.id).get(Prefab, goal.prefab or "")
    coming = (one.prefab for wave in mission.waves if wave.player == seat for one in wave.units)
    if unit.id in coming or any(one.owner == seat and one.prefab == unit.id for one in opening.units):
        return True
    if unit.get(Recruit) is None:
        # A commander's power may summon a unit that has no price.
        return rules.commanders
    is_sold = rules.shop is not None and (rules.roster is None or unit.id in rules.roster)
    return is_sold or (seat == hero(mission) and bool(mission.veterans))


def unpaid_stores(campaign: Campaign, catalog: Catalog) -> Iterator[Fault]:
    missions = (catalog.get(Mission, stop.mission) for stop in campaign.missions)
    if any(campaign.stores.values()) and not any(mission.medals for mission in missions):
        yield ("stores",), "kit costs medals, and none of the campaign's missions has any"
