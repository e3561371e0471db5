"""A small picture of a match, for saves and map previews. It needs no OpenGL."""

from functools import lru_cache
from io import BytesIO

from PIL import Image, ImageDraw

from components import Board, Sprite, Tiling, View
from components.screen import TileShape
from systems.frontend.acting.joining import Joiner, shape_among
from systems.frontend.graphics.gallery import Gallery
from systems.frontend.graphics.quads import Cel
from systems.frontend.painters.ground import tile_cels
from systems.frontend.resources import NOBODY, Resources

THUMBNAIL = (176, 96)


def minimap(view: View, resources: Resources, size: tuple[int, int] = THUMBNAIL) -> bytes:
    """A PNG that fits this size: the ground as it is drawn, and a dot for each unit."""
    board = view.board
    side = max(1, min(size[0] // board.width, size[1] // board.height))
    image = _ground(board, resources, side).copy()
    for tile, trench in view.trenches.items():
        _stamp(image, resources, trench.prefab, shape_among(tile, view.trenches), tile, side)
    pen = ImageDraw.Draw(image)
    for flag in view.flags:
        # A flag may have any shape.
        xs, ys = zip(*flag.tiles, strict=True)
        left, top, right, bottom = min(xs), min(ys), max(xs), max(ys)
        light = resources.shades(NOBODY if flag.owner is None else flag.owner)[0]
        pen.rectangle(
            (left * side, top * side, (right + 1) * side - 1, (bottom + 1) * side - 1), outline=light
        )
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
    file = BytesIO()
    image.convert("RGB").save(file, "PNG", compress_level=3)
    return file.getvalue()


@lru_cache(maxsize=4)
def _ground(board: Board, resources: Resources, side: int) -> Image.Image:
    image = Image.new("RGBA", (board.width * side, board.height * side), resources.theme.inks.backdrop)
    joiner = Joiner(board, resources)
    for y, row in enumerate(board.terrain):
        for x, terrain in enumerate(row):
            if terrain:
                _stamp(image, resources, terrain, joiner.shape((x, y)), (x, y), side)
    return image


def _stamp(
    image: Image.Image, resources: Resources, prefab: str, shape: TileShape, tile: tuple[int, int], side: int
) -> None:
    sprite, tiling = resources.look(prefab, Sprite), resources.look(prefab, Tiling)
    assert sprite
    for cel in tile_cels(sprite, tiling or Tiling(), shape, resources):
        image.alpha_composite(_shrunk(resources.gallery, cel, side), (tile[0] * side, tile[1] * side))


@lru_cache(maxsize=1024)
def _shrunk(gallery: Gallery, cel: Cel, side: int) -> Image.Image:
    return gallery.image(cel._replace(team=NOBODY)).resize((side, side), Image.Resampling.BOX)
