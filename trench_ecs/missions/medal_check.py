"""Finds the medals that a player forfeits by winning quickly."""

from collections.abc import Iterator

from components import Catalog, Goal, Mission, View
from systems.queries.sides import are_enemies
from trench_ecs.content.problems import BadInput, Fault
from trench_ecs.content.shipped import shipped
from trench_ecs.missions.opening import bare_opening, hero


def forfeits(mission: Mission, catalog: Catalog) -> Iterator[Fault]:
    """Of the medals that a mod has written. It is not blamed for those that it inherits from the game."""
    inherited = {medal for one in shipped().catalog.all(Mission) for medal in one.medals}
    own = [(index, medal) for index, medal in enumerate(mission.medals) if medal not in inherited]
    try:
        opening = bare_opening(mission, catalog) if any(medal.at_least for _, medal in own) else None
    except BadInput:
        return
    for index, medal in own:
        if opening and (cause := why_forfeited(medal, mission, opening)):
            yield ("medals", index), f"a quick win forfeits this medal: {cause}"


def why_forfeited(medal: Goal, mission: Mission, opening: View) -> str | None:
    """Only the units of the opening, and of the waves that come before any win can, are sure to be there."""
    wanted, seat = medal.at_least or 0, hero(mission) if medal.player is None else medal.player
    rounds = max((goal.at_least or 0 for goal in mission.goals if goal.count == "rounds"), default=0)
    if medal.count == "rounds" and wanted > max(1, rounds):
        return f"it needs {wanted} rounds, and the mission can be won in fewer"
    last = opening.turn.round + rounds - 1
    sure = [(one, unit.prefab) for one in range(len(opening.players)) for unit in opening.army(one)]
    sure += [(wave.player, one.prefab) for wave in mission.waves if wave.round <= last for one in wave.units]
    if medal.count == "kills" and seat < len(opening.players):
        enemies = sum(are_enemies(opening, seat, owner) for owner, _ in sure)
        if wanted > enemies:
            return f"it needs {wanted} kills, and only {enemies} enemies are sure to have come"
    if medal.count == "units" and medal.prefab and wanted > sure.count((seat, medal.prefab)):
        late = (one.prefab for wave in mission.waves if wave.player == seat for one in wave.units)
        if medal.prefab in late and not opening.ruleset.shop:
            return f'it needs a "{medal.prefab}" that may not have come'
    return None
