"""Breaking ties in the same way from every seat. Matches without abilities keep the order of the tiles."""

from collections.abc import Mapping
from typing import TypeVar

from components import Board, Entity, Tile, View
from systems.queries.board import all_tiles
from systems.queries.holders import from_home
from systems.queries.lasting import has_abilities
from systems.queries.memo import reading

T = TypeVar("T")


def in_fair_order(view: View, player: int, things: list[Entity]) -> list[Entity]:
    """The nearest to the player's HQ first."""
    if not has_abilities(view.rules):
        return things
    places = _places(view, player)
    return sorted(things, key=lambda thing: min(places.get(tile, 0) for tile in thing.tiles))


def by_fair_tiles(view: View, player: int, tiles: dict[Tile, T]) -> dict[Tile, T]:
    if not has_abilities(view.rules):
        return tiles
    return {tile: tiles[tile] for tile in sorted(tiles, key=_places(view, player).__getitem__)}


@reading(Board)
def _places(view: View, player: int) -> Mapping[Tile, int]:
    tiles = sorted(all_tiles(view), key=lambda tile: from_home(view, player, tile))
    return {tile: place for place, tile in enumerate(tiles)}
