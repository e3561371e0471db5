"""What keeps a draft from being played."""

from collections.abc import Iterator
from typing import NamedTuple

from components import Catalog, Map, Phrase, Tile
from systems.queries.words import phrase, team_name
from trench_ecs.maps.checking import map_faults
from trench_ecs.screens.editor.model.draft import NOWHERE, Draft, layout_of


class Fault(NamedTuple):
    why: Phrase
    tile: Tile | None = None
    homeless: int | None = None
    """The player whose HQ has yet to be placed."""


def faults_of(draft: Draft, catalog: Catalog) -> list[Fault]:
    layout = layout_of(draft, "draft")
    homeless = [player for player, side in enumerate(draft.sides) if side.hq == NOWHERE]
    found = [Fault(phrase("editor.no_hq", team=team_name(player)), homeless=player) for player in homeless]
    found += _missing_content(layout, catalog)
    found += [
        Fault(fault.why, fault.tile if fault.tile and draft.holds(fault.tile) else None)
        for fault in map_faults(layout, catalog)
        if fault.keys not in [("sides", player, "hq") for player in homeless]
    ]
    return list(dict.fromkeys(found))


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
