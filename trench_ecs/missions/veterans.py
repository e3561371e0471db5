"""The soldiers who go on from one mission of a campaign to the next."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from annotated_types import Interval

from components import Catalog, Mission, Prefab, Recruit, View, record
from systems.queries.growth import level_of, stars_of

MOST = 12


@record
class Veteran:
    prefab: str
    level: Annotated[int, Interval(ge=1, le=10)] = 1
    stars: Annotated[int, Interval(ge=1, le=5)] = 1


def after_mission(
    before: Sequence[Veteran], mission: Mission, end: View, player: int, catalog: Catalog
) -> tuple[Veteran, ...]:
    """The survivors who have a level or a star, and those for whom the mission had no place."""
    army = (Veteran(unit.prefab, level_of(unit), stars_of(unit)) for unit in end.army(player))
    proven = [one for one in army if one.level > 1 or one.stars > 1]
    return ranked([*proven, *before[len(mission.veterans) :]], catalog)


def ranked(veterans: Iterable[Veteran], catalog: Catalog) -> tuple[Veteran, ...]:
    """The best first, without those whose mod is gone. A unit with no price belongs to its mission."""
    present = [one for one in veterans if _price(one, catalog) is not None]
    return tuple(sorted(present, key=lambda one: (-strength([one], catalog), one.prefab))[:MOST])


def strength(veterans: Sequence[Veteran], catalog: Catalog) -> int:
    """A rough measure, to tell the better of two."""
    return sum((_price(one, catalog) or 0) * one.level * one.stars**2 for one in veterans)


def _price(veteran: Veteran, catalog: Catalog) -> int | None:
    prefab = catalog.find(Prefab, veteran.prefab)
    recruit = prefab.get(Recruit) if prefab and prefab.kind == "unit" else None
    return recruit.cost if recruit else None
