"""The soldiers who go on from one mission of a campaign to the next."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from annotated_types import Interval

from components import Catalog, Prefab, Recruit, View, record
from systems.queries.growth import level_of, stars_of

MOST = 12


@record
class Veteran:
    prefab: str
    level: Annotated[int, Interval(ge=1, le=10)] = 1
    stars: Annotated[int, Interval(ge=1, le=5)] = 1


def survivors(view: View, player: int) -> list[Veteran]:
    """Those who have earned a level or a star. A unit that no shop could sell belongs to its mission."""
    army = (Veteran(unit.prefab, level_of(unit), stars_of(unit)) for unit in view.army(player) if Recruit in unit)
    return [one for one in army if one.level > 1 or one.stars > 1]


def ranked(veterans: Iterable[Veteran], catalog: Catalog) -> tuple[Veteran, ...]:
    """The best first, without those whose mod is gone."""
    present = [one for one in veterans if _price(one, catalog) is not None]
    return tuple(sorted(present, key=lambda one: (-strength([one], catalog), one.prefab))[:MOST])


def strength(veterans: Sequence[Veteran], catalog: Catalog) -> int:
    """A rough measure, to tell the better of two."""
    return sum((_price(one, catalog) or 0) * one.level * one.stars**2 for one in veterans)


def _price(veteran: Veteran, catalog: Catalog) -> int | None:
    prefab = catalog.find(Prefab, veteran.prefab)
    recruit = prefab.get(Recruit) if prefab and prefab.kind == "unit" else None
    return recruit.cost if recruit else None
