"""How near an army is to bringing down an HQ."""

from collections.abc import Iterable

from components import Entity, Health, View
from systems.combat.queries import damage, hq_range
from systems.movement.threats import striking_distance
from systems.queries.board import distance_to
from systems.queries.memo import per_view
from systems.queries.modifiers import stats
from trench_ecs.ai.valuation import weapon_of

RUN_UP = 5
"""A unit that is no more than this many tiles short of a shot at an HQ in its next turn takes part."""


def siege_distance(view: View, unit: Entity) -> int:
    """From how far away it could hit an HQ in its next turn, if nothing were in its way."""
    return max(0, striking_distance(view, unit) - stats(view, unit).range + hq_range(view, unit))


def besiegers(view: View, units: Iterable[Entity], hq: Entity) -> dict[Entity, int]:
    """The units that could hit the HQ within about two turns, and how hard."""
    if "destroy_hq" not in view.ruleset.victory:
        return {}
    near = (unit for unit in units if _shortfall(view, unit, hq) <= RUN_UP and unit.tile not in view.zones)
    return {unit: damage(view, unit, hq.tile) for unit in near if weapon_of(unit)}


def volley_percent(view: View, units: Iterable[Entity], hq: Entity) -> int:
    """One shot from each besieger, in percent of the HQ's HP."""
    return 100 * sum(besiegers(view, units, hq).values()) // max(1, hq[Health].current)


def grip_percent(view: View, units: Iterable[Entity], hq: Entity) -> int:
    """The same, with less for each step that a besieger has yet to go."""
    hits = (
        hit * (RUN_UP + 2 - max(0, _shortfall(view, unit, hq))) // (RUN_UP + 2)
        for unit, hit in besiegers(view, units, hq).items()
    )
    return 100 * sum(hits) // max(1, hq[Health].current)


@per_view
def _shortfall(view: View, unit: Entity, hq: Entity) -> int:
    return distance_to(unit.tile, hq) - siege_distance(view, unit)
