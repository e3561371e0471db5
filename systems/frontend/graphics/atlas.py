"""The one texture that everything is drawn from."""

from typing import NamedTuple

from PIL import Image
from pyglet import gl
from pyglet.image import ImageData, Texture
from pyglet.image.atlas import Allocator, AllocatorException

from systems.frontend.graphics.gallery import Gallery
from systems.frontend.graphics.quads import WHOLE, Art, Glyph

FIRST_SIDE, LAST_SIDE = 2048, 8192


class Region(NamedTuple):
    """Where art lies in the texture."""

    left: int
    top: int
    width: int
    height: int
    ink: tuple[float, float, float, float] | None
    """The part that is not empty, in the manner of a quad's `crop`, unless that is the whole."""


class AtlasFull(Exception):
    """The atlas has started again, so every region that it handed out before is void."""


class Atlas:
    """Takes in art when it is first drawn."""

    def __init__(self, gallery: Gallery) -> None:
        self.generation = 0
        self.side = FIRST_SIDE
        self.texture: Texture | None = None
        self.use(gallery)

    def use(self, gallery: Gallery) -> None:
        """Start again, empty."""
        self.gallery = gallery
        self.generation += 1
        self._regions: dict[Art, Region] = {}
        self._allocator = Allocator(self.side, self.side)
        if self.texture is None or self.texture.width != self.side:
            self.texture = Texture.create(
                self.side, self.side, min_filter=gl.GL_LINEAR, mag_filter=gl.GL_LINEAR
            )
            # A software renderer clamps more quickly than it repeats.
            for axis in (gl.GL_TEXTURE_WRAP_S, gl.GL_TEXTURE_WRAP_T):
                gl.glTexParameteri(gl.GL_TEXTURE_2D, axis, gl.GL_CLAMP_TO_EDGE)

    def grow(self) -> None:
        if self.side >= LAST_SIDE:
            raise MemoryError("the pictures on this screen do not fit into one texture")
        self.side *= 2
        self.use(self.gallery)

    def region(self, art: Art) -> Region:
        if (known := self._regions.get(art)) is None:
            image = self.gallery.image(art)
            # A glyph is drawn pixel for pixel, so it needs no rim.
            bare = isinstance(art, Glyph)
            padded = image.crop((-1, -1, image.width + 1, image.height + 1)) if bare else _extruded(image)
            padded = padded.convert("RGBa")
            try:
                # Heights are rounded up so that glyphs share shelves.
                x, y = self._allocator.alloc(padded.width, -(-padded.height // 8) * 8)
            except AllocatorException:
                self.use(self.gallery)
                raise AtlasFull from None
            assert self.texture
            self.texture.blit_into(ImageData(*padded.size, "RGBA", padded.tobytes()), x, y, 0)
            known = self._regions[art] = Region(x + 1, y + 1, *image.size, None if bare else _ink(image))
        return known


def _extruded(image: Image.Image) -> Image.Image:
    """The image with its edge repeated once all round, so that filtering never sees a neighbour."""
    width, height = image.size
    wide = image.crop((-1, 0, width + 1, height))
    for left in (0, 2, 1):
        wide.paste(image, (left, 0))
    padded = Image.new("RGBA", (width + 2, height + 2))
    for top in (0, 2, 1):
        padded.paste(wide, (0, top))
    return padded


def _ink(image: Image.Image) -> tuple[float, float, float, float] | None:
    """With one empty texel all round, into which its edge is blended."""
    (width, height), (left, top, right, bottom) = image.size, image.getbbox() or (0, 0, 0, 0)
    ink = (
        max(0, left - 1) / width,
        max(0, top - 1) / height,
        min(1, (right + 1) / width),
        min(1, (bottom + 1) / height),
    )
    return None if ink == WHOLE else ink
