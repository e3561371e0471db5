"""How entry points are explained."""

from collections.abc import Iterator

from components import Entity, EntryPoint, Phrase, Prefab, Rules, Tile, View
from systems.entry_points.queries import is_closed, is_near_hq
from systems.frontend.hooks import ADVICE, HINDRANCES, MATCH_RULEBOOK, POWER_LINES, UNIT_LINES, Chapter
from systems.movement.queries import destinations, shortcuts
from systems.queries.board import distance_to
from systems.queries.sides import allies
from systems.queries.turns import has_left
from systems.queries.words import joined, name_of, phrase


def _lines(prefab: Prefab, rules: Rules) -> Iterator[Phrase]:
    if point := prefab.get(EntryPoint):
        yield _where(point, "entry")


def _where(point: EntryPoint, form: str) -> Phrase:
    key = f"{form}.{'beside' if point.within else 'onto'}{'_if_safe' if point.blocked_within else ''}"
    words = phrase(key, within=point.within, near=point.blocked_within)
    return joined("spaced", [words, _hq_words(point)]) if point.blocked_near_hq else words


def _hq_words(point: EntryPoint) -> Phrase:
    return phrase("entry.near_hq", near=point.blocked_near_hq)


UNIT_LINES.add(15)(_lines)
POWER_LINES.add(15)(_lines)


@ADVICE.add(10)
def _way_in(view: View, unit: Entity) -> Iterator[Phrase]:
    if has_left(view, unit, "move") and any(
        tile in destinations(view, unit) for tile in shortcuts(view, unit)
    ):
        yield phrase("guide.entry")


@HINDRANCES.add()
def _closed(view: View, unit: Entity, tile: Tile) -> Iterator[Phrase]:
    for point in view.holding(EntryPoint) if unit.tile in view.zones else ():
        rules, is_own = point[EntryPoint], point.owner in allies(view, unit.player)
        if is_own and point.tiles and distance_to(tile, point) <= rules.within and is_closed(view, point):
            is_by_hq = is_near_hq(view, point)
            yield _hq_words(rules) if is_by_hq else phrase("entry.closed", near=rules.blocked_within)


@MATCH_RULEBOOK.add()
def _chapter(rules: Rules) -> Iterator[Chapter]:
    points = [
        phrase("ability.named", name=name_of(prefab), words=_where(point, "entry_short"))
        for prefab in rules.prefabs.values()
        if (point := prefab.get(EntryPoint))
    ]
    if points:
        yield "entry_points", "move", [phrase("rulebook.entering"), *points]
