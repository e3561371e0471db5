"""A unit's cover as the sum of its parts."""

from components import (
    Entity,
    Headquarters,
    Owner,
    Phrase,
    Tile,
    Trench,
    Vehicle,
    View,
)
from systems.combat.queries import cover
from systems.queries.board import fits_trench, is_flying, terrain_at
from systems.queries.breakdown import Breakdown, starting
from systems.queries.modifiers import unit_grants
from systems.queries.naming import name_in
from systems.queries.words import phrase


def gets_no_cover(view: View, thing: Entity) -> Phrase | None:
    if Headquarters in thing or Vehicle in thing:
        return phrase("part.no_cover.hq" if Headquarters in thing else "part.no_cover.vehicle")
    return phrase("part.no_cover.flying") if is_flying(view, thing) else None


def cover_parts(view: View, tile: Tile, unit: Entity) -> Breakdown:
    """The cover that this unit has, or would have, on a tile."""
    if reason := gets_no_cover(view, unit):
        return starting("cover", reason, 0).to(cover(view, tile, unit))
    grants, trench = unit_grants(view, unit), view.trenches.get(tile)
    if trench and fits_trench(view, unit):
        found = starting("cover", name_in(trench.prefab, view.rules), trench[Trench].cover)
        found = found.granted(view, unit, grants, "trench_cover")
    else:
        # Nobody's unit has no bonuses, which leaves what the ground gives.
        ground = name_in(terrain_at(view.board, tile) or "", view.rules)
        found = starting("cover", ground, cover(view, tile, unit.without(Owner)))
    return capped(view, found.granted(view, unit, grants, "cover")).to(cover(view, tile, unit))


def capped(view: View, shelter: Breakdown) -> Breakdown:
    most = view.ruleset.combat.max_cover
    return shelter.to(min(shelter.total, most), phrase("part.most_cover", percent=most))
