"""The country around a board: its roads and rivers run on, among fields, woods or the sea."""

from functools import cache, cached_property
from math import sin

from components import Tile
from components.scenery import Scenery
from systems.frontend.acting.joining import NEIGHBOURS
from systems.frontend.land.survey import Layers, Survey
from systems.queries.board import terrain_at
from systems.queries.chance import by_weight, noise

WIDEST_RIVER = 5
"""Water that meets more of the board's edge is a lake, and has a far shore."""
SHORTEST_ROAD = 3
DEEPEST_CAMP = 6
PLOT = (4, 3)
"""The size of a field or a wood."""


class Country:
    """What lies on any tile, on the board or off it."""

    def __init__(self, survey: Survey) -> None:
        self.survey, self.layers = survey, cache(self._layers)
        self._right, self._bottom = survey.board.width - 1, survey.board.height - 1
        self._roads: dict[tuple[Tile, Tile], Scenery] = {}
        """By the tile at the edge, and the way out."""
        self._through_camps: dict[Tile, Scenery] = {}
        for x in range(self._right + 1):
            self._follow_road((x, 0), (0, -1))
            self._follow_road((x, self._bottom), (0, 1))
        for y in range(self._bottom + 1):
            self._follow_road((0, y), (-1, 0))
            self._follow_road((self._right, y), (1, 0))

    @cached_property
    def outline(self) -> object:
        """All that the country off the board depends on."""
        columns, rows = range(self._right + 1), range(self._bottom + 1)
        edge = [(x, y) for x in columns for y in (0, self._bottom)]
        edge += [(x, y) for x in (0, self._right) for y in rows]
        sunken = [self._sunken(tile) for tile in edge]
        return self.survey.fill, self.survey.open_ground, self._roads, self._through_camps, sunken

    def _follow_road(self, edge: Tile, out: Tile) -> None:
        """A road leaves the board if it leads straight to the edge, or to a spawn zone at the edge."""
        survey = self.survey
        inward = [(edge[0] - out[0] * n, edge[1] - out[1] * n) for n in range(DEEPEST_CAMP + SHORTEST_ROAD)]
        depth = 0
        while depth < DEEPEST_CAMP and terrain_at(survey.board, inward[depth]) == survey.landscape.camp:
            depth += 1
        road = survey.on(inward[depth])
        if (
            road
            and road.runs == "road"
            and all(survey.on(one) is road for one in inward[depth:][:SHORTEST_ROAD])
        ):
            self._roads[edge, out] = road
            self._through_camps.update(dict.fromkeys(inward[:depth], road))

    def _layers(self, tile: Tile) -> Layers:
        survey = self.survey
        if survey.holds(tile):
            road = self._through_camps.get(tile)
            return (road, *survey.layers(tile)) if road else survey.layers(tile)
        edge = self._nearest(tile)
        dx, dy = tile[0] - edge[0], tile[1] - edge[1]
        far, sunken = max(abs(dx), abs(dy)), self._sunken_beyond(tile, dx, dy)
        if road := self._roads.get((edge, (_sign(dx), _sign(dy)))):
            crossing = sunken and sunken.runs == "river" and survey.find(road.crossing)
            return (road, sunken, crossing) if sunken and crossing else (road,)
        if sunken:
            return (sunken,)
        if far == 1 or tile in self._clearings:
            return survey.open_ground
        return self._grown(tile)

    def _nearest(self, tile: Tile) -> Tile:
        return min(max(tile[0], 0), self._right), min(max(tile[1], 0), self._bottom)

    def _sunken(self, tile: Tile) -> Scenery | None:
        """The water or the pit on a tile of the board."""
        layers = self.survey.layers(tile) if self.survey.holds(tile) else ()
        return next((one for one in layers if one.runs == "river" or one is self.survey.pit), None)

    def _sunken_beyond(self, tile: Tile, dx: int, dy: int) -> Scenery | None:
        (x, y), far, survey = tile, max(abs(dx), abs(dy)), self.survey
        shore = 2.6 + 0.7 * sin(x * 0.7 + y * 0.5) + 0.6 * sin(x * 0.23 - y * 0.37)
        is_near, own = dx * dx + dy * dy < shore * shore, self._sunken(edge := self._nearest(tile))
        if tile in self._clearings and not (own and far == 1):
            return None
        if (sea := survey.find(survey.landscape.sea)) and (not is_near or own is sea):
            return sea
        if own and (own is survey.pit or self._is_lake(edge, dx)):
            return own if is_near or far == 1 else None
        # Two steps of its bends together, so that a narrow river stays in one piece.
        for step in () if dx and dy else (far, far - 1):
            bend = round(1.4 * sin(max(0, step - 1) * 0.35) ** 2 + 1.2 * sin(max(0, step - 1) * 0.17))
            source = (edge[0], y + bend * _sign(dx)) if dx else (x + bend * _sign(dy), edge[1])
            if (river := self._sunken(source)) and river is not survey.pit and not self._is_lake(source, dx):
                return river
        return None

    def _is_lake(self, edge: Tile, dx: int) -> bool:
        """`dx` is not 0 at the left and right edges. Water in a corner of the board is a lake too."""
        width = 1
        for way in (-1, 1):
            for step in range(1, WIDEST_RIVER + 1):
                tile = (edge[0], edge[1] + way * step) if dx else (edge[0] + way * step, edge[1])
                if not self.survey.holds(tile):
                    return True
                if not self._sunken(tile):
                    break
                width += 1
        return width > WIDEST_RIVER

    @cached_property
    def _clearings(self) -> set[Tile]:
        standing = (tile for tile, scenery in self.survey.landmarks.items() if not scenery.afloat)
        return {(x + dx, y + dy) for x, y in standing for dx, dy in ((0, 0), (-1, -1), (1, -1), *NEIGHBOURS)}

    def _grown(self, tile: Tile) -> Layers:
        """Plots lie like bricks. Fields fill theirs, and what only stands on it strays over the border."""
        own = self._planted(tile)
        if not (own and own.patch):
            luck = noise(*tile, "stray")
            other = self._planted((tile[0] + luck % 3 - 1, tile[1] + luck // 3 % 3 - 1))
            own = other if not (other and other.patch) else own
        return (own,) if own and not own.fill else self.survey.open_ground

    def _planted(self, tile: Tile) -> Scenery | None:
        row, weights = tile[1] // PLOT[1], self.survey.landscape.beyond
        luck = noise((tile[0] + row * 3) // PLOT[0], row, "plot")
        return self.survey.find(by_weight(weights, luck)) if weights else None


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
