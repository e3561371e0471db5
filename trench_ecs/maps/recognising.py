"""Telling which map a match is played on, for its look. A match holds only the board."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from components import Camp, Catalog, Map, Mission, View
from components.scenery import MapLook
from trench_ecs.content.definitions import build
from trench_ecs.maps.ground import grounds

TAG = "@"
LEAST_ALIKE = 0.85
"""The share of tiles that must be as the map has them. Shells and tanks change the others."""


def recognised_look(view: View, catalog: Catalog, mission: str = "") -> MapLook:
    """That of the map which is most like this board. Of equals, this mission's, or else the oldest."""
    size = view.board.width, view.board.height
    likeness, look = 0.0, MapLook()
    for layout in _maps_of(size, catalog, mission):
        if (score := _likeness(layout, view)) > likeness:
            likeness, look = score, layout.look or MapLook()
    return look


def look_to_keep(layout: Map, opening: View, catalog: Catalog) -> MapLook | None:
    """The map's look, unless its board tells that. A save holds only such a look."""
    look = layout.look or MapLook()
    return None if look == recognised_look(opening, catalog) else look


def with_look_in_id(layout: Map) -> Map:
    """For a room. Its upload holds no looks, but every client is told its map's id."""
    look = layout.look
    return (
        replace(layout, id=TAG.join((layout.id, look.landscape, look.sky or "")))
        if look and look.landscape
        else layout
    )


def look_in_id(id: str, view: View, catalog: Catalog) -> MapLook | None:
    """The landscape and sky that a room's map names, unless a loaded map has those and more."""
    _, *names = id.rsplit(TAG, 2)
    if len(names) != 2:
        return None
    told, known = MapLook(names[0], names[1] or None), recognised_look(view, catalog)
    return None if (known.landscape, known.sky) == (told.landscape, told.sky) else told


def written_map(data: Any) -> Map | None:
    """The map that is written inside a scenario, if one is."""
    if not isinstance(data, dict):
        return data if isinstance(data, Map) else None
    layout, _ = build("", "map", {key: value for key, value in data.items() if key != "kind"})
    return layout if isinstance(layout, Map) else None


def _maps_of(size: tuple[int, int], catalog: Catalog, mission: str) -> Iterator[Map]:
    named = {one.id: one.scenario.get("map") for one in catalog.all(Mission)}
    first = catalog.find(Map, own) if isinstance(own := named.get(mission), str) else written_map(own)
    for layout in (first, *catalog.all(Map), *map(written_map, named.values())):
        if layout and (len(layout.rows[0]), len(layout.rows)) == size:
            yield layout


def _likeness(layout: Map, view: View) -> float:
    """0 if it is another map. Else how likely the map is to give these tiles."""
    tiles = grounds(layout)
    zones = {tile: player for player, seat in enumerate(view.players) for tile in seat[Camp].zone}
    if zones != {tile: ground.zone for tile, ground in tiles.items() if ground.zone is not None}:
        return 0
    shares = [
        ground.terrain.get(terrain or "", 0) / sum(ground.terrain.values()) if ground else terrain is None
        for y, row in enumerate(view.board.terrain)
        for x, terrain in enumerate(row)
        for ground in [tiles.get((x, y))]
    ]
    return sum(shares) if sum(map(bool, shares)) >= LEAST_ALIKE * len(shares) else 0
