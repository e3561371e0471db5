"""The ground's entities. Each is a short strip of a row, and is made when it first comes near the window."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from heapq import nsmallest
from math import floor

import esper

from components import Animation, Board, Tile
from components.scenery import MapLook
from components.screen import Camera, Drawn, Layer, Looping, Pose
from systems.frontend.camera import lens_of, surroundings
from systems.frontend.graphics.quads import Cel, Quad, Tint
from systems.frontend.land.pictures import LONGEST_REACH, Pictures, pictures_of
from systems.frontend.painters.ground import APRON, Stamps
from systems.frontend.resources import Resources
from systems.frontend.screen_world import remove, set_components
from systems.world import single

STRIP = 6
STRIPS_A_FRAME = 100
"""A change to much of a large board spreads out over several frames, and so holds up none of them."""
SMALL_TILE = 12
"""With fewer pixels than this, water is still, and the country is drawn only near the board."""
REACH, NEAR = 48, 6
"""How many tiles of country there are around the board. Further out it is one colour."""
FAR = max(APRON)
FLAT, LINES, UPRIGHT, SHADE, LANDMARKS = range(0, 5000, 1000)
"""The order within the ground's layer. A row's number is added."""
DUSK: Tint = (0.05, 0.06, 0.12, 0.42)
GRID: Tint = (0.05, 0.06, 0.12, 0.085)
RIM: Tint = (0.05, 0.05, 0.08, 0.55)
RIM_LIGHT: Tint = (1, 0.97, 0.85, 0.4)


@dataclass(slots=True)
class Land:
    """The ground that a screen shows."""

    pictures: Pictures
    entities: dict[tuple[object, ...], int] = field(default_factory=dict)
    laid: set[Tile] = field(default_factory=set)
    """Strips, by their number in the row and their row."""
    stale: set[Tile] = field(default_factory=set)
    covered: tuple[object, ...] = ()
    is_small: bool = False


def shown_land() -> Land | None:
    return next((land for _, land in esper.get_component(Land)), None)


def show_land(board: Board, look: MapLook) -> Land:
    """Make this the ground. `cover_window` then draws what has changed."""
    land, resources = shown_land(), single(Resources)
    old = land and land.pictures.survey
    is_alike = old and old.look == look and old.resources.catalog is resources.catalog
    if land and old and is_alike and old.board == board:
        return land
    pictures = pictures_of(board, look, resources)
    if land is None:
        esper.create_entity(land := Land(pictures))
    elif old and is_alike and (old.board.width, old.board.height) == (board.width, board.height):
        if (old.landscape, land.pictures.country.outline) == (
            pictures.survey.landscape,
            pictures.country.outline,
        ):
            land.stale |= {(x // STRIP, y) for x, y in _near(_differences(old.board, board))} & land.laid
        else:
            land.stale = set(land.laid)
    else:
        _clear(land)
    land.pictures, land.covered = pictures, ()
    return land


def cover_window() -> None:
    """Lay the strips that have come into sight, and those that have changed."""
    if (land := shown_land()) is None:
        return
    camera, board = single(Camera), land.pictures.survey.board
    is_small = lens_of(camera).tile < SMALL_TILE
    if is_small != land.is_small:
        land.is_small, land.covered, land.stale = is_small, (), set(land.laid)
    reach, (left, top, right, bottom) = NEAR if is_small else REACH, map(floor, surroundings(camera))
    strips = range(max(left, -reach) // STRIP, min(right, board.width + reach) // STRIP + 1)
    rows = range(max(top, -reach), min(bottom, board.height + reach) + 1)
    if land.covered != (strips, rows):
        if not land.covered:
            _frame(land, reach)
        land.covered = strips, rows
        for strip in sorted({(x, y) for x in strips for y in rows} - land.laid):
            _lay(land, strip)
    x, y = camera.centre
    for strip in nsmallest(STRIPS_A_FRAME, land.stale, lambda one: abs(one[0] * STRIP - x) + abs(one[1] - y)):
        _lay(land, strip)


def _differences(old: Board, new: Board) -> Iterator[Tile]:
    rows = (y for y in range(new.height) if old.terrain[y] != new.terrain[y])
    return ((x, y) for y in rows for x in range(new.width) if old.terrain[y][x] != new.terrain[y][x])


def _near(changed: Iterable[Tile]) -> set[Tile]:
    """The tiles whose pictures may depend on these: a ripple looks furthest, along its row and column."""
    span = range(-LONGEST_REACH, LONGEST_REACH + 1)
    rows = {(x + dx, y) for x, y in changed for dx in span}
    return {(x, y + dy) for x, y in rows for dy in span}


def _clear(land: Land) -> None:
    for entity in land.entities.values():
        remove(entity)
    land.entities, land.laid, land.stale = {}, set(), set()


def _lay(land: Land, strip: Tile) -> None:
    (column, y), pictures = strip, land.pictures
    tiles, place = [(column * STRIP + step, y) for step in range(STRIP)], y + column / 256
    land.laid.add(strip)
    land.stale.discard(strip)
    for order, paint in ((FLAT, pictures.flat), (UPRIGHT, pictures.upright)):
        quads = [quad for tile in tiles for quad in paint(tile)]
        _put(land, (order, strip), quads, Drawn(Layer.GROUND, order + place))
    # Ripples lie with the units, whose quads are packed anew as they breathe, and so leave the ground alone.
    ripples = [
        quad if pictures.survey.holds(tile) else quad._replace(tint=(1, 1, 1, 1 - DUSK[3]))
        for tile in ([] if land.is_small else tiles)
        for quad in pictures.moving(tile)
    ]
    middle = Pose((column + 0.5) * STRIP, y)
    _put(land, ("ripples", strip), ripples, Drawn(Layer.LITTER, -2), middle, Looping())


def _frame(land: Land, reach: int) -> None:
    """What is drawn once for the whole board: the grid, the shade around it, and the landmarks."""
    survey, dot = land.pictures.survey, 1 / single(Resources).theme.tile
    width, height = survey.board.width, survey.board.height
    lines = [Quad(None, x, 0, dot, height, GRID) for x in range(1, width)]
    lines += [Quad(None, 0, y, width, dot, GRID) for y in range(1, height)]
    _put(land, ("grid",), [] if land.is_small else lines, Drawn(Layer.GROUND, LINES - 500))
    plain = Quad(Cel(survey.fill), 0, 0, 0, 0, crop=(0.5, 0.5, 0.501, 0.501))
    _put(land, ("plain",), list(_around(plain, width, height, reach, FAR)), Drawn(Layer.GROUND, -500))
    bands = (DUSK, 0, FAR), (RIM_LIGHT, 0, dot), (RIM, dot, 3 * dot)
    shade = [
        one for tint, *span in bands for one in _around(Quad(None, 0, 0, 0, 0, tint), width, height, *span)
    ]
    _put(land, ("shade",), shade, Drawn(Layer.GROUND, SHADE))
    for x, y in (landmark.at for landmark in survey.look.landmarks):
        scenery = survey.landmarks.get((x, y))
        quads = list(land.pictures.landmark((x, y))) if scenery else []
        parts: list[object] = [Drawn(Layer.GROUND, LANDMARKS + y), Pose(x + 0.5, y + 0.5)]
        if scenery and scenery.fps:
            parts += Drawn(Layer.LITTER, -1), Looping(), Animation(fps=scenery.fps)
        _put(land, ("landmark", x, y), quads, *parts, *filter(None, [scenery and scenery.lamp]))


def _around(like: Quad, width: int, height: int, near: float, far: float) -> Iterator[Quad]:
    """Four rectangles that cover what lies between two distances from the board."""
    thick = far - near
    for y in (-far, height + near):
        yield like._replace(x=-far, y=y, width=width + 2 * far, height=thick)
    for x in (-far, width + near):
        yield like._replace(x=x, y=-near, width=thick, height=height + 2 * near)


def _put(land: Land, key: tuple[object, ...], quads: list[Quad], *parts: object) -> None:
    if quads:
        if key not in land.entities:
            land.entities[key] = esper.create_entity()
        set_components(land.entities[key], Stamps(tuple(quads)), *parts)
    elif key in land.entities:
        remove(land.entities.pop(key))
