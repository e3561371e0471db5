"""What keeps a draft from being played."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from components import Catalog, Map, Phrase, Tile
from systems.queries.words import phrase, team_name
from trench_ecs.maps.checking import MapFault, ground_faults, hq_misfits, map_faults
from trench_ecs.maps.ground import usual_hq_size
from trench_ecs.screens.editor.model.draft import NOWHERE, Draft, layout_of
from trench_ecs.screens.editor.model.goals import Slot


class Fault(NamedTuple):
    why: Phrase
    tile: Tile | None = None
    homeless: int | None = None
    """The player whose HQ has yet to be placed."""
    form: Slot | str | None = None
    """The goal, or the tab of the mission's form, in which it is mended."""


def faults_of(draft: Draft, catalog: Catalog) -> list[Fault]:
    layout = layout_of(draft, "draft")
    homeless = [player for player, side in enumerate(draft.sides) if side.hq == NOWHERE]
    found = [Fault(phrase("editor.no_hq", team=team_name(player)), homeless=player) for player in homeless]
    found += _missing_content(layout, catalog)
    found += [
        Fault(fault.why, fault.tile if fault.tile and draft.holds(fault.tile) else None)
        for fault in _map_faults(draft, layout, catalog)
        if fault.keys not in [("sides", player, "hq") for player in homeless]
    ]
    return list(dict.fromkeys(found))


def _map_faults(draft: Draft, layout: Map, catalog: Catalog) -> list[MapFault]:
    """A mission may have an HQ or a flag out of reach, and its scenario's units are checked with it."""
    if draft.plan is None:
        return map_faults(layout, catalog)
    layout = layout if draft.plan.scenario.units is None else replace(layout, units=())
    return [*ground_faults(layout, catalog), *hq_misfits(layout, usual_hq_size(catalog))]


def _missing_content(layout: Map, catalog: Catalog) -> Iterator[Fault]:
    """A draft can outlive the mod whose terrain or units it has."""
    terrains, units = ({one.id for one in catalog.prefabs(kind)} for kind in ("terrain", "unit"))
    for mark, ground in layout.legend.items():
        for id in sorted(ground.terrain.keys() - terrains):
            tile = next(((row.index(mark), y) for y, row in enumerate(layout.rows) if mark in row), None)
            yield Fault(phrase("editor.missing", id=id), tile)
    yield from (
        Fault(phrase("editor.missing", id=u.prefab), u.at) for u in layout.units if u.prefab not in units
    )
