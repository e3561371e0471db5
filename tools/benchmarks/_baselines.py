"""The quads of one frame, drawn with nothing but a library: as pyglet's sprites, and as pygame-ce's blits."""

import os
from collections.abc import Callable, Iterator
from time import perf_counter
from typing import TYPE_CHECKING

from PIL import Image, ImageChops

from components.screen import Layer
from systems.frontend.camera import lens_of
from systems.frontend.graphics.canvas import Canvas
from systems.frontend.graphics.quads import Quad

if TYPE_CHECKING:
    from trench_ecs.window.window import GameWindow

Timed = Callable[[], float]


def quads_on_screen(window: "GameWindow") -> Iterator[Quad]:
    """Back to front, in pixels."""
    screen, (width, height) = window.game.screen, window.game.size
    canvas, lens = screen.devices.surface, lens_of(screen.camera)
    assert isinstance(canvas, Canvas)
    for drawn, quads in sorted(canvas.contents(), key=lambda item: (item[0].layer, item[0].order)):
        left, top, side = (0, 0, 1) if drawn.layer == Layer.INTERFACE else lens
        for quad in quads:
            x, y = left + quad.x * side, top + quad.y * side
            across, down = quad.width * side, quad.height * side
            if -across < x < width and -down < y < height and across >= 1 and down >= 1:
                yield quad._replace(x=x, y=y, width=across, height=down)


def bare_batch(window: "GameWindow") -> Timed:
    """One atlas, one group and unfiltered pixels: the quickest that pyglet's sprites can be."""
    from pyglet import gl
    from pyglet.graphics import Batch
    from pyglet.image import ImageData
    from pyglet.image.atlas import TextureAtlas
    from pyglet.sprite import Sprite

    batch, atlas, regions, sprites = Batch(), TextureAtlas(), {}, []
    atlas.texture.bind()
    for setting in (gl.GL_TEXTURE_MIN_FILTER, gl.GL_TEXTURE_MAG_FILTER):
        gl.glTexParameteri(gl.GL_TEXTURE_2D, setting, gl.GL_NEAREST)
    for quad in quads_on_screen(window):
        if (key := (quad.art, quad.crop)) not in regions:
            image = _picture(window, quad)
            regions[key] = atlas.add(ImageData(*image.size, "RGBA", image.tobytes(), -4 * image.width))
        sprite = Sprite(regions[key], quad.x, window.game.size[1] - quad.y - quad.height, batch=batch)
        sprite.width, sprite.height, sprite.color = quad.width, quad.height, _bytes(quad)
        sprites.append(sprite)

    def frame() -> float:
        start = perf_counter()
        window.window.clear()
        batch.draw()
        gl.glFinish()
        return perf_counter() - start

    frame.sprites = sprites  # type: ignore[attr-defined]  # A sprite leaves its batch when it is collected.
    return frame


def pygame_blits(window: "GameWindow") -> Timed:
    """Each picture is scaled and tinted beforehand, so a frame is the blits alone."""
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    import pygame

    target, blits = pygame.Surface(window.game.size, depth=32), []
    for quad in quads_on_screen(window):
        # The land around the board is far larger than any window, so only what is in sight is scaled.
        picture = _picture(window, quad)
        x, across, left, right = _in_sight(quad.x, quad.width, window.game.size[0], picture.width)
        y, down, top, bottom = _in_sight(quad.y, quad.height, window.game.size[1], picture.height)
        size = across, down
        image = picture.resize(size, Image.Resampling.NEAREST, (left, top, right, bottom))
        image = ImageChops.multiply(image, Image.new("RGBA", size, _bytes(quad)))
        surface = pygame.image.frombytes(image.tobytes("raw", "BGRA"), size, "BGRA")
        blits.append((surface, (x, y)))

    def frame() -> float:
        start = perf_counter()
        target.fill("black")
        target.fblits(blits)
        return perf_counter() - start

    return frame


def _in_sight(start: float, length: float, window: int, texels: int) -> tuple[float, int, float, float]:
    """Along one axis: where a quad's visible part starts, its pixels, and its first and last texel."""
    first, last = max(0, start), min(window, start + length)
    near, far = (min(1, (at - start) / length) * texels for at in (first, last))
    return first, max(1, round(last - first)), near, far


def _picture(window: "GameWindow", quad: Quad) -> Image.Image:
    image = window.game.resources.gallery.image(quad.art)
    left, right = sorted(round(share * image.width) for share in quad.crop[::2])
    top, bottom = (round(share * image.height) for share in quad.crop[1::2])
    return image.crop((left, top, max(right, left + 1), max(bottom, top + 1)))


def _bytes(quad: Quad) -> tuple[int, int, int, int]:
    red, green, blue, alpha = (min(255, round(255 * part)) for part in quad.tint)
    return red, green, blue, alpha
