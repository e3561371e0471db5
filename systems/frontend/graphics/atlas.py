"""The one texture that everything is drawn from."""

from PIL import Image
from pyglet import gl
from pyglet.image import ImageData, Texture
from pyglet.image.atlas import Allocator, AllocatorException

from systems.frontend.graphics.gallery import Gallery
from systems.frontend.graphics.quads import Art

FIRST_SIDE, LAST_SIDE = 2048, 8192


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
        self._regions: dict[Art, tuple[int, int, int, int]] = {}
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

    def region(self, art: Art) -> tuple[int, int, int, int]:
        """The art's left, top, width and height in the texture."""
        if (known := self._regions.get(art)) is None:
            image = self.gallery.image(art)
            padded = _extruded(image).convert("RGBa")
            try:
                # Heights are rounded up so that glyphs share shelves.
                x, y = self._allocator.alloc(padded.width, -(-padded.height // 8) * 8)
            except AllocatorException:
                self.use(self.gallery)
                raise AtlasFull from None
            assert self.texture
            self.texture.blit_into(ImageData(*padded.size, "RGBA", padded.tobytes()), x, y, 0)
            known = self._regions[art] = x + 1, y + 1, image.width, image.height
        return known


def _extruded(image: Image.Image) -> Image.Image:
    """The image with its edge repeated once all round, so that filtering never sees a neighbour."""
    padded = Image.new("RGBA", (image.width + 2, image.height + 2))
    for corner in ((0, 0), (2, 0), (0, 2), (2, 2), (1, 0), (1, 2), (0, 1), (2, 1), (1, 1)):
        padded.paste(image, corner)
    return padded
