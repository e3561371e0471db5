"""Small pictures of a match or a terrain, for saves, previews and cards. They need no OpenGL."""

from collections.abc import Iterable
from functools import lru_cache
from io import BytesIO
from math import floor

from PIL import Image, ImageDraw

from components import Board, Sprite, Tile, Tiling, View
from components.scenery import MapLook
from systems.frontend.acting.joining import shape_among
from systems.frontend.graphics.gallery import Gallery
from systems.frontend.graphics.quads import Cel, Quad
from systems.frontend.land.choosing import landscape_of
from systems.frontend.land.pictures import pictures_of
from systems.frontend.painters.ground import tile_cels
from systems.frontend.resources import NOBODY, Resources
from systems.missions.queries import area_of, operation_of
from trench_ecs.content.released import RELEASED_IDS
from trench_ecs.maps.recognising import recognised_look

THUMBNAIL = (176, 96)
GREEN = "river_meadows"
"""Where no landscape is named, the terrain that came after mud is shown in this one."""


def minimap(
    view: View, resources: Resources, size: tuple[int, int] = THUMBNAIL, look: MapLook | None = None
) -> bytes:
    """A PNG that fits this size: the ground as it is drawn, a mission's areas, and a dot for each unit."""
    board, look = view.board, look or recognised_look(view, resources.catalog)
    side = _side(board, size)
    image = _ground(board, look, resources, side).copy()
    for tile, trench in view.trenches.items():
        sprite, tiling = resources.look(trench.prefab, Sprite), resources.look(trench.prefab, Tiling)
        assert sprite
        cels = tile_cels(sprite, tiling or Tiling(), shape_among(tile, view.trenches), resources)
        _stamp(image, (Quad(cel, *tile, 1, 1) for cel in cels), resources, side)
    pen = ImageDraw.Draw(image)
    for flag in view.flags:
        # A flag may have any shape.
        xs, ys = zip(*flag.tiles, strict=True)
        left, top, right, bottom = min(xs), min(ys), max(xs), max(ys)
        light = resources.shades(NOBODY if flag.owner is None else flag.owner)[0]
        pen.rectangle(
            (left * side, top * side, (right + 1) * side - 1, (bottom + 1) * side - 1), outline=light
        )
    operation = operation_of(view)
    for goal in (*operation.goals, *operation.duties) if operation else ():
        for x, y in area_of(view, goal):
            corners = x * side, y * side, (x + 1) * side, (y + 1) * side
            pen.rectangle(corners, outline=resources.theme.inks.gold)
    for piece in dict.fromkeys(view.occupants.values()):
        (left, top), (right, bottom), inset = piece.tiles[0], piece.tiles[-1], side // 6
        box = (
            left * side + inset,
            top * side + inset,
            (right + 1) * side - 1 - inset,
            (bottom + 1) * side - 1 - inset,
        )
        light, mid, _ = resources.shades(piece.player)
        pen.rounded_rectangle(box, side // 4, mid, light)
    return _png(image)


def ground_picture(board: Board, look: MapLook, resources: Resources, size: tuple[int, int]) -> bytes:
    """A PNG of the bare ground that fits this size."""
    return _png(_ground(board, look, resources, _side(board, size)))


@lru_cache(maxsize=128)
def terrain_picture(terrain: str | None, look: MapLook, resources: Resources) -> bytes:
    """A PNG of one tile of this terrain, or of a hole, on the open ground of a map with this look."""
    usual = None if terrain in RELEASED_IDS else GREEN
    landscape = landscape_of(MapLook(look.landscape or usual), Board(((terrain,),)), resources.catalog)
    ground = landscape.ground
    crossed = terrain and (resources.look(terrain, Tiling) or Tiling()).crosses
    bank = ground, crossed or ground, ground
    board = Board((bank, (ground, terrain, ground), bank))
    side, plain = resources.theme.tile, MapLook(landscape.id, scenery=look.scenery)
    return _png(_painted(board, plain, resources, side).crop((side, side, 2 * side, 2 * side)))


def _side(board: Board, size: tuple[int, int]) -> int:
    return max(1, min(size[0] // board.width, size[1] // board.height))


def _painted(board: Board, look: MapLook, resources: Resources, side: int) -> Image.Image:
    image = Image.new("RGB", (board.width * side, board.height * side))
    pictures = pictures_of(board, look, resources)
    # A patch lies on the corners of tiles, so it takes one more row and column to finish the last.
    tiles: list[Tile] = [(x, y) for y in range(board.height + 1) for x in range(board.width + 1)]
    for paint in (pictures.flat, pictures.upright):
        _stamp(image, (quad for tile in tiles for quad in paint(tile)), resources, side)
    landmarks = sorted(pictures.survey.landmarks, key=lambda tile: tile[1])
    _stamp(image, (quad for tile in landmarks for quad in pictures.landmark(tile)), resources, side)
    return image


_ground = lru_cache(maxsize=4)(_painted)


def _stamp(image: Image.Image, quads: Iterable[Quad], resources: Resources, side: int) -> None:
    for quad in quads:
        assert isinstance(quad.art, Cel)
        small = _shrunk(resources.gallery, quad.art, round(quad.width * side))
        image.paste(small, (floor(quad.x * side + 0.5), floor(quad.y * side + 0.5)), small)


@lru_cache(maxsize=1024)
def _shrunk(gallery: Gallery, cel: Cel, side: int) -> Image.Image:
    return gallery.image(cel._replace(team=NOBODY)).resize((side, side), Image.Resampling.BOX)


def _png(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "PNG", compress_level=3)
    return file.getvalue()
