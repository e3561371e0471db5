"""The quads of a landscape's tiles. The screen and the minimap both draw these."""

from collections import deque
from collections.abc import Callable, Iterator
from functools import cache, cached_property
from math import pi

from components import Board, Sprite, Tile
from components.scenery import MapLook, Scenery
from systems.frontend.acting.joining import NEIGHBOURS, Joiner
from systems.frontend.graphics.quads import PLAIN, Cel, Quad
from systems.frontend.land.country import Country
from systems.frontend.land.survey import Survey
from systems.frontend.painters.ground import SHAPES, tile_cels
from systems.frontend.resources import NOBODY, Resources, for_team
from systems.queries.board import terrain_at
from systems.queries.chance import noise

CHECKER = (0.972, 0.972, 0.972, 1.0)
"""Every other tile of the board is this much darker, so that tiles can be counted."""
QUARTERS = ((-1, -1), (0, -1), (0, 0), (-1, 0))
"""The four tiles at a tile's top left corner, in the order of a patch's shapes."""
OVERHANG = 0.25
"""How far a large picture reaches below its tile, at most."""
LONGEST_REACH = 6


class Pictures:
    def __init__(self, country: Country) -> None:
        self.country, self.survey = country, country.survey
        self._resources = country.survey.resources
        self.flat, self.upright, self.moving = map(_kept, (self._flat, self._upright, self._moving))

    def _flat(self, tile: Tile) -> Iterator[Quad]:
        """Its ground, then the patches at its top left corner. So draw row by row, from the left."""
        (x, y), luck, fill = tile, noise(*tile), self.survey.fill
        tint = CHECKER if (x + y) % 2 and self.survey.holds(tile) else PLAIN
        patches: dict[str, tuple[int, int]] = {}
        for bit, (dx, dy) in enumerate(QUARTERS):
            for scenery in self.country.layers((x + dx, y + dy)):
                if scenery.patch:
                    patches[scenery.patch] = scenery.level, patches.get(scenery.patch, (0, 0))[1] | 1 << bit
        yield Quad(Cel(fill, luck % self._resources.gallery.frames(fill), NOBODY), x, y, 1, 1, tint)
        for picture in sorted(patches, key=patches.__getitem__):
            yield Quad(self._shape(picture, patches[picture][1], luck), x - 0.5, y - 0.5, 1, 1)

    def _upright(self, tile: Tile) -> Iterator[Quad]:
        """What stands on it. It is drawn over all that is flat, and under every unit."""
        luck, layers = noise(*tile), self.country.layers(tile)
        if (terrain := terrain_at(self.survey.board, tile)) and not self.survey.scenery(terrain):
            yield from (Quad(cel._replace(team=NOBODY), *tile, 1, 1) for cel in self._own_cels(terrain, tile))
        for scenery in layers[-1:]:
            if scenery.joined:
                yield self.standing(self._shape(scenery.joined, self._joins(tile, scenery), luck), tile)
            if scenery.props and (luck >> 16) % 100 < scenery.share and tile not in self.survey.landmarks:
                frame = (luck >> 32) % self._resources.gallery.frames(scenery.props)
                yield self.standing(Cel(scenery.props, frame), tile)

    def _moving(self, tile: Tile) -> Iterator[Quad]:
        """Its ripples, with the frame that they start from."""
        for water in self.country.layers(tile)[-1:]:
            if water.ripples or water.current:
                across, down = (self._reach(tile, water, *way) for way in ((1, 0), (0, 1)))
                flows = water.current and max(across, down) > min(across, down) + 2
                picture, luck = (flows and water.current) or water.ripples, noise(*tile, "ripple")
                # The middle of a lake is livelier than it need be, and its banks must stay dry.
                if picture and (flows or luck % 3):
                    dx, dy = ((luck >> shift) % 9 - 4 for shift in (8, 16))
                    angle = -pi / 2 if flows and across > down else 0
                    cel = Cel(picture, (luck >> 24) % self._resources.gallery.frames(picture))
                    yield Quad(cel, tile[0] + dx / 32, tile[1] + dy / 32, 1, 1, angle=angle)

    def landmark(self, tile: Tile) -> Iterator[Quad]:
        if picture := self.survey.landmarks[tile].props:
            yield self.standing(Cel(picture, noise(*tile) % self._resources.gallery.frames(picture)), tile)

    def standing(self, cel: Cel, tile: Tile) -> Quad:
        """A picture at its own size, with its foot on a tile."""
        side = max(1, self._resources.gallery.size(cel.picture)[1] / self._resources.theme.tile)
        foot = tile[1] + 1 + min(OVERHANG, (side - 1) / 2)
        return Quad(cel, tile[0] + (1 - side) / 2, foot - side, side, side)

    def _shape(self, picture: str, mask: int, luck: int) -> Cel:
        sets = max(1, self._resources.gallery.frames(picture) // SHAPES)
        return Cel(picture, (luck >> 8) % sets * SHAPES + mask)

    def _joins(self, tile: Tile, scenery: Scenery) -> int:
        is_crossing, mask = self._is_wet(tile), 0
        for side, (dx, dy) in enumerate(NEIGHBOURS):
            beside = tile[0] + dx, tile[1] + dy
            if scenery in self.country.layers(beside) or (is_crossing and not self._is_wet(beside)):
                mask |= 1 << side
        return mask

    def _is_wet(self, tile: Tile) -> bool:
        return any(scenery.runs == "river" for scenery in self.country.layers(tile))

    def _reach(self, tile: Tile, water: Scenery, dx: int, dy: int) -> int:
        """How far the water goes on along a row or a column."""
        reach = 0
        for way in (-1, 1):
            for step in range(1, LONGEST_REACH):
                layers = self.country.layers((tile[0] + way * step * dx, tile[1] + way * step * dy))
                if not any(one is water for one in layers):
                    break
                reach += 1
        return reach

    def _own_cels(self, terrain: str, tile: Tile) -> Iterator[Cel]:
        """Terrain with no scenery shows its own pictures, but lies on the landscape's ground."""
        sprite, tiling = self._resources.look(terrain, Sprite), self.survey.tiling(terrain)
        assert sprite
        for cel in tile_cels(sprite, tiling, self._joiner.shape(tile), self._resources):
            if cel.picture == for_team(sprite.image, 0) or cel.picture not in self._replaced:
                yield cel

    @cached_property
    def _joiner(self) -> Joiner:
        return Joiner(self.survey.board, self._resources)

    @cached_property
    def _replaced(self) -> set[str | None]:
        """The pictures of the open ground that the landscape draws in its own way."""
        pictures: set[str | None] = set()
        for terrain in self.survey.landscape.scenery:
            scenery, sprite = self.survey.scenery(terrain), self._resources.look(terrain, Sprite)
            if scenery and scenery.fill and sprite:
                pictures |= {for_team(sprite.image, 0), self.survey.tiling(terrain).under}
        return pictures


def _kept(paint: Callable[[Tile], Iterator[Quad]]) -> Callable[[Tile], tuple[Quad, ...]]:
    return cache(lambda tile: tuple(paint(tile)))


_LATEST: deque[Pictures] = deque(maxlen=6)


def pictures_of(board: Board, look: MapLook, resources: Resources) -> Pictures:
    """The last few are kept, as a map is shown again by its thumbnail, a rematch or the other half."""
    for pictures in _LATEST:
        survey = pictures.survey
        if survey.resources.catalog is resources.catalog and (survey.board, survey.look) == (board, look):
            _LATEST.remove(pictures)
            break
    else:
        pictures = Pictures(Country(Survey(board, look, resources)))
    _LATEST.appendleft(pictures)
    return pictures
