from io import BytesIO

import pytest
from PIL import Image

from systems.frontend.graphics.gallery import LARGEST, Gallery, is_picture
from systems.frontend.graphics.quads import Cel
from systems.frontend.graphics.typeface import Typeface
from tests.content.making import picture

KEY = ((1, 1, 1), (2, 2, 2), (3, 3, 3))
TEAMS = [KEY, ((10, 0, 0), (20, 0, 0), (30, 0, 0))]


def gallery(**files):
    return Gallery(files, KEY, TEAMS, Typeface())


def strip(*colours, format="PNG"):
    """One frame of one pixel for each colour."""
    image, data = Image.new("RGBA" if format == "PNG" else "RGB", (len(colours), 1)), BytesIO()
    image.putdata(colours)
    image.save(data, format)
    return data.getvalue()


def pixels(pictures, team=None):
    return [pictures.image(Cel("it", frame, team)).getpixel((0, 0)) for frame in range(pictures.frames("it"))]


def test_only_the_key_colours_become_the_teams_and_keep_their_opacity():
    pictures = gallery(it=strip((1, 1, 1, 255), (3, 3, 3, 128), (2, 2, 3, 255)))
    assert pixels(pictures, team=1) == [(10, 0, 0, 255), (30, 0, 0, 128), (2, 2, 3, 255)]
    assert pixels(pictures) == [(1, 1, 1, 255), (3, 3, 3, 128), (2, 2, 3, 255)]


def test_magenta_is_clear_in_a_bmp():
    pictures = gallery(it=strip((255, 0, 255), (254, 0, 255), format="BMP"))
    assert [alpha for *_, alpha in pixels(pictures)] == [0, 255]


def test_a_picture_that_is_no_strip_stands_on_the_floor_of_a_square():
    pictures = gallery(it=picture(30, 20, colour="green"))
    cel = pictures.image(Cel("it"))
    assert (pictures.frames("it"), cel.size, cel.getbbox()) == (1, (30, 30), (0, 10, 30, 30))


@pytest.mark.parametrize(("size", "frames"), [((1800, 600), 3), ((700, 900), 1), ((1025, 513), 1)])
def test_a_huge_picture_is_shrunk_and_keeps_its_frames(size, frames):
    pictures = gallery(it=picture(*size, colour="green"))
    assert pictures.frames("it") == frames
    assert LARGEST - 1 <= pictures.image(Cel("it")).height <= LARGEST


def test_only_a_small_whole_png_passes_as_a_thumbnail():
    good = picture(64, 64)
    others = b"", good[:-30], picture(format="BMP"), picture(LARGEST + 1, 1)
    assert is_picture(good) and not any(map(is_picture, others))
