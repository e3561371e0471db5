"""The line around a figure, worked out from its picture, so that a mod's units have one too."""

from PIL import Image, ImageChops

SOLID = 160
"""A pixel that is less opaque, such as a shadow's, is no part of the figure."""


def rim_of(figure: Image.Image, width: int) -> Image.Image:
    """A white line of this width around the figure, in a frame that is larger by as much on each side."""
    alpha = figure.getchannel("A").crop((-width, -width, figure.width + width, figure.height + width))
    body = grown = alpha.point([255 * (value >= SOLID) for value in range(256)])
    for _ in range(width):
        before = grown
        for step in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            grown = ImageChops.lighter(grown, ImageChops.offset(before, *step))
    rim = Image.new("RGBA", body.size, "white")
    rim.putalpha(ImageChops.subtract(grown, body))
    return rim
