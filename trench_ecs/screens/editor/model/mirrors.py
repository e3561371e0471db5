"""Symmetry: where a tile's images are, and whose they are."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import permutations
from typing import NamedTuple

from components import Tile
from systems.queries.board import distance
from trench_ecs.screens.editor.model.draft import (
    NOWHERE,
    Cell,
    Draft,
    moved,
    with_cells,
    with_flags_numbered,
    with_side,
)
from trench_ecs.screens.editor.model.painting import Ink, painted
from trench_ecs.screens.editor.model.placing import with_newcomer
from trench_ecs.screens.editor.model.plan import changed
from trench_ecs.screens.editor.model.stock import Stock

Flip = tuple[bool, bool]
"""Whether left and right change places, and whether top and bottom do."""
MIRRORS: dict[str, tuple[Flip, ...]] = {
    "off": (),
    "half_turn": ((True, True),),
    "left_right": ((True, False),),
    "top_bottom": ((False, True),),
    "four_ways": ((True, False), (False, True)),
}
CORNER_SWAPS = {(True, False): 1, (True, True): 2, (False, True): 3}
"""With four seats clockwise in the corners, a flip gives seat `p` the corner of seat `p ^ this`."""
UNPLACED, OWN_IMAGE = 2, 4
"""In pairing players: the cost of a missing HQ, and how many times a miss counts in a pair of one."""


class Reflection(NamedTuple):
    flip: Flip
    size: tuple[int, int]
    players: tuple[int, ...]
    """Who gets the image of each player's things."""

    def tile(self, tile: Tile) -> Tile:
        (x, y), (width, height) = tile, self.size
        return width - 1 - x if self.flip[0] else x, height - 1 - y if self.flip[1] else y

    def tiles(self, tiles: Iterable[Tile]) -> list[Tile]:
        return [self.tile(tile) for tile in tiles]

    def player(self, player: int) -> int:
        return self.players[player] if player < len(self.players) else player


def reflections(draft: Draft, stock: Stock, mirror: str) -> list[Reflection]:
    """The first is the one that changes nothing."""
    found = [Reflection((False, False), draft.size, tuple(range(len(draft.sides))))]
    for flip in MIRRORS[mirror]:
        pairs = _pairing(draft, stock, flip, is_first=len(found) == 1)
        found += [
            Reflection(
                (one.flip[0] ^ flip[0], one.flip[1] ^ flip[1]), one.size, tuple(pairs[p] for p in one.players)
            )
            for one in found
        ]
    return found


def painted_in(
    images: list[Reflection], draft: Draft, stock: Stock, ink: Ink, player: int, tiles: Collection[Tile]
) -> Draft:
    """Paint these tiles and their images. Where they overlap, the tiles themselves win."""
    if ink.kind in ("area", "veteran"):
        return painted(draft, stock, ink, player, tiles)
    if not ink.is_owned:
        return painted(draft, stock, ink, player, {tile for image in images for tile in image.tiles(tiles)})
    for image in reversed(_one_for_each(images, player) if ink.kind == "hq" else images):
        draft = painted(draft, stock, ink, image.player(player), image.tiles(tiles))
    return draft


def symmetric(draft: Draft, stock: Stock, mirror: str, player: int) -> Draft:
    """The part of the map that has this player's HQ, copied over the rest."""
    images, rank = reflections(draft, stock, mirror), _Rank.towards(draft, stock, player)
    cells: dict[Tile, Cell | None] = {}
    for tile, _ in draft.tiles():
        source = min(images, key=lambda image: rank.of(image.tile(tile)))
        cell = draft.at(source.tile(tile))
        if cell and cell.zone is not None:
            owner = source.player(cell.zone)
            cell = stock.unzoned(cell) if _is_shared(images, tile, owner) else cell._replace(zone=owner)
        cells[tile] = cell
    units = {
        image.tile(unit.at): replace(unit, at=image.tile(unit.at), player=image.player(unit.player))
        for unit in draft.units
        if unit.at == min((image.tile(unit.at) for image in images), key=rank.of)
        and not _is_shared(images, unit.at, unit.player)
        for image in images
    }
    result = with_flags_numbered(with_cells(replace(draft, units=tuple(units.values())), cells))
    placed = [seat for seat, side in enumerate(draft.sides) if side.hq != NOWHERE]
    # The last to be copied decides, so the HQs of the part that is kept come last.
    for seat in sorted(
        placed, key=lambda seat: (seat != player, rank.of(draft.sides[seat].hq)), reverse=True
    ):
        for image in _one_for_each(images, seat):
            hq, side = (
                min(image.tiles(stock.under_hq(draft.sides[seat].hq))),
                result.sides[image.player(seat)],
            )
            result = with_side(result, image.player(seat), side if side.hq == hq else moved(side, hq))
    return _with_mirrored_waves(result, images, rank)


def _with_mirrored_waves(draft: Draft, images: list[Reflection], rank: "_Rank") -> Draft:
    """Reinforcements are copied as units are."""
    if draft.plan is None or not (waves := draft.plan.mission.waves):
        return draft
    draft = replace(draft, plan=changed(draft.plan, waves=()))
    for wave in waves:
        for unit in wave.units:
            is_kept = unit.at == min((image.tile(unit.at) for image in images), key=rank.of)
            for image in reversed(images) if is_kept else ():
                copy = replace(unit, at=image.tile(unit.at))
                draft = with_newcomer(draft, wave.round, image.player(wave.player), copy)
    return draft


class _Rank(NamedTuple):
    """Orders tiles so that, of a tile and its images, the one in the part that is kept comes first."""

    signs: tuple[int, int]
    by_rows: bool

    @classmethod
    def towards(cls, draft: Draft, stock: Stock, player: int) -> "_Rank":
        (x, y), (width, height) = draft.sides[player].hq, draft.size
        across, down = (2 * x + stock.hq.width) / width - 1, (2 * y + stock.hq.height) / height - 1
        return cls((-1 if across > 0 else 1, -1 if down > 0 else 1), abs(down) > abs(across))

    def of(self, tile: Tile) -> Tile:
        x, y = tile[0] * self.signs[0], tile[1] * self.signs[1]
        return (y, x) if self.by_rows else (x, y)


def _is_shared(images: list[Reflection], tile: Tile, player: int) -> bool:
    """Whether the tile is its own image, and would have to be another player's too."""
    return any(image.tile(tile) == tile and image.player(player) != player for image in images)


def _one_for_each(images: list[Reflection], player: int) -> list[Reflection]:
    """The first image that goes to each player, as nobody has two HQs."""
    first: dict[int, Reflection] = {}
    for image in images:
        first.setdefault(image.player(player), image)
    return list(first.values())


def _pairing(draft: Draft, stock: Stock, flip: Flip, is_first: bool) -> tuple[int, ...]:
    """Each player is paired with the one whose HQ is nearest to the image of their own."""
    seats, image = range(len(draft.sides)), Reflection(flip, draft.size, ())
    swap = 1 if len(seats) == 2 and is_first else CORNER_SWAPS[flip]

    def miss(seat: int, other: int) -> int:
        own, theirs = draft.sides[seat].hq, draft.sides[other].hq
        if NOWHERE in (own, theirs):
            return UNPLACED
        return distance(min(image.tiles(stock.under_hq(own))), theirs) * (OWN_IMAGE if seat == other else 1)

    def cost(pairs: tuple[int, ...]) -> tuple[int, int]:
        return sum(map(miss, seats, pairs)), sum(pairs[seat] != seat ^ swap for seat in seats)

    return min((pairs for pairs in permutations(seats) if all(pairs[pairs[p]] == p for p in seats)), key=cost)
