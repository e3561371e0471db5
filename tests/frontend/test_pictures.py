"""Pictures load as the usual tools export them. Pillow writes few kinds of PNG and BMP, so these do."""

import struct
import zlib
from io import BytesIO

import pytest
from PIL import Image

from components import Prefab, Sprite
from components.theme import Settings
from systems.frontend.graphics.pictures import BadPicture, decode_picture
from systems.frontend.graphics.quads import Cel
from systems.frontend.resources import Resources
from tests.content.making import unit, write
from trench_ecs.mods.loading import load_catalog

RED, GREEN, BLUE, WHITE = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (255, 255, 255, 255)
BLACK, CLEAR = (0, 0, 0, 255), (0, 0, 0, 0)
COLOURS, CUT_OUT = [RED, GREEN, BLUE, WHITE], [RED, GREEN, BLUE, CLEAR]
GREYS = [(value, value, value, 255) for value in (0, 85, 170, 255)]


def packed(values, bits):
    text = "".join(f"{value:0{bits}b}" for value in values)
    size = -(-len(text) // 8)
    return int(text.ljust(size * 8, "0"), 2).to_bytes(size)


def png(kind, bits, pixels, interlaced=False, **chunks):
    """Two pixels by two, each a tuple of samples."""
    a, b, c, d = pixels
    rows = (a, b, c + d) if interlaced else (a + b, c + d)
    parts = {
        "IHDR": struct.pack(">IIBBBBB", 2, 2, bits, kind, 0, 0, interlaced),
        **chunks,
        "IDAT": zlib.compress(b"".join(b"\0" + packed(row, bits) for row in rows)),
        "IEND": b"",
    }
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        len(body).to_bytes(4) + name.encode() + body + zlib.crc32(name.encode() + body).to_bytes(4)
        for name, body in parts.items()
    )


def pngs():
    palette = b"".join(bytes(colour[:3]) for colour in COLOURS)
    yield "1-bit grey", (0, 1, [(0,), (1,), (1,), (0,)]), {}, [BLACK, WHITE, WHITE, BLACK]
    yield "1-bit tRNS", (0, 1, [(0,), (1,), (1,), (0,)]), {"tRNS": b"\0\1"}, [BLACK, CLEAR, CLEAR, BLACK]
    yield "1-bit palette", (3, 1, [(0,), (1,), (1,), (0,)]), {"PLTE": palette[:6]}, [RED, GREEN, GREEN, RED]
    for bits in (2, 4, 8, 16):
        third = (2**bits - 1) // 3
        greys = 0, bits, [(third * step,) for step in range(4)]
        yield f"{bits}-bit grey", greys, {}, GREYS
        yield f"{bits}-bit grey tRNS", greys, {"tRNS": third.to_bytes(2)}, [BLACK, CLEAR, *GREYS[2:]]
    for bits in (2, 4, 8):
        indexed = 3, bits, [(index,) for index in range(4)]
        yield f"{bits}-bit palette", indexed, {"PLTE": palette}, COLOURS
        half = [CLEAR, (0, 255, 0, 128), BLUE, WHITE]
        yield f"{bits}-bit palette tRNS", indexed, {"PLTE": palette, "tRNS": b"\0\x80"}, half
    colours = [(127, 184, 255, 255), (59, 111, 224, 128), (34, 60, 143, 255), (9, 8, 7, 0)]
    solid = [(*colour[:3], 255) for colour in colours]
    for bits, scale in ((8, 1), (16, 257)):
        deep = [tuple(value * scale for value in colour) for colour in colours]
        yield f"{bits}-bit RGBA", (6, bits, deep), {"gAMA": (100_000).to_bytes(4)}, [*colours[:3], CLEAR]
        yield f"{bits}-bit RGB", (2, bits, [pixel[:3] for pixel in deep]), {}, solid
        greys = [(127, 127, 127, 255), (59, 59, 59, 128), (34, 34, 34, 255), CLEAR]
        yield f"{bits}-bit grey alpha", (4, bits, [pixel[::3] for pixel in deep]), {}, greys
    for bits, key in ((8, (9, 8, 7)), (16, (0x1234, 0x5678, 0x9ABC))):
        pixels, clear = [key, (0, 0, 0), (2**bits - 1,) * 3, key], {"tRNS": packed(key, 16)}
        yield f"{bits}-bit RGB tRNS", (2, bits, pixels), clear, [CLEAR, BLACK, WHITE, CLEAR]


def bmp(header, bits, pixels, masks=(), palette=(), top_down=False):
    """Two pixels by two, each a number."""
    if header == 12:
        head = struct.pack("<IHHHH", 12, 2, 2, 1, bits)
    else:
        sizes = header, 2, -2 if top_down else 2, 1, bits, 3 * bool(masks), 0, 0, 0, len(palette), 0
        head = struct.pack(f"<IiiHH6I{len(masks)}I", *sizes, *masks).ljust(header, b"\0")
    head += b"".join(bytes(colour[2::-1]) + bytes(header > 12) for colour in palette)
    rows = [pixels[:2], pixels[2:]][:: 1 if top_down else -1]
    stored = (
        [b"".join(p.to_bytes(bits // 8, "little") for p in row) for row in rows]
        if bits >= 8
        else [packed(row, bits) for row in rows]
    )
    body = b"".join(row + bytes(-len(row) % 4) for row in stored)
    return b"BM" + struct.pack("<III", 14 + len(head) + len(body), 0, 14 + len(head)) + head + body


def tga_16(pixels, alpha_bits):
    return struct.pack("<BBB9xHHBB4H", 0, 0, 2, 2, 2, 16, 32 + alpha_bits, *pixels)


def saved(format, pixels, mode="RGBA", **options):
    image, data = Image.new("RGBA", (2, 2)), BytesIO()
    image.putdata(pixels)
    image.convert(mode).save(data, format, **options)
    return data.getvalue()


RGB, ARGB = [0xFF0000, 0xFF00, 0xFF, 0xFFFFFF], [0xFFFF0000, 0xFF00FF00, 0xFF0000FF, 0xFFFFFF]
RGB_555, ARGB_1555 = [0x7C00, 0x3E0, 0x1F, 0x7FFF], [0xFC00, 0x83E0, 0x801F, 0x7FFF]
MASKS = (0xFF0000, 0xFF00, 0xFF, 0xFF000000)
FILES = {
    **{
        f"PNG {name}{' interlaced' * interlaced}": (png(*body, interlaced, **chunks), pixels)
        for name, body, chunks, pixels in pngs()
        for interlaced in (False, True)
    },
    "PNG broken EXIF": (png(0, 2, [(0,), (1,), (2,), (3,)], eXIf=b"not a table"), GREYS),
    **{f"BMP 24-bit header {size}": (bmp(size, 24, RGB), COLOURS) for size in (12, 40, 52, 56, 64, 108, 124)},
    **{f"BMP alpha header {size}": (bmp(size, 32, ARGB, MASKS), CUT_OUT) for size in (56, 108, 124)},
    **{f"BMP {bits}-bit": (bmp(40, bits, [0, 1, 2, 3], palette=COLOURS), COLOURS) for bits in (4, 8)},
    "BMP 1-bit": (bmp(40, 1, [0, 1, 1, 0], palette=[RED, BLUE]), [RED, BLUE, BLUE, RED]),
    "BMP top down": (bmp(40, 32, ARGB, top_down=True), CUT_OUT),
    "BMP alpha with no masks": (bmp(40, 32, ARGB), CUT_OUT),
    "BMP alpha with three masks": (bmp(40, 32, ARGB, MASKS[:3]), CUT_OUT),
    "BMP spare byte of 0": (bmp(40, 32, RGB), COLOURS),
    "BMP spare byte of 255": (bmp(40, 32, [pixel | MASKS[3] for pixel in RGB]), COLOURS),
    "BMP 555": (bmp(40, 16, RGB_555), COLOURS),
    "BMP 565": (bmp(56, 16, [0xF800, 0x7E0, 0x1F, 0xFFFF], (0xF800, 0x7E0, 0x1F)), COLOURS),
    "BMP 1555": (bmp(124, 16, ARGB_1555, (*RGB_555[:3], 0x8000)), CUT_OUT),
    "GIF": (saved("GIF", CUT_OUT), CUT_OUT),
    "WebP": (saved("WEBP", CUT_OUT, lossless=True), CUT_OUT),
    "TGA": (saved("TGA", CUT_OUT), CUT_OUT),
    "TGA packed": (saved("TGA", COLOURS, "RGB", compression="tga_rle"), COLOURS),
    "TGA 555": (tga_16(RGB_555, 0), COLOURS),
    "TGA 1555": (tga_16(ARGB_1555, 1), CUT_OUT),
}


def seen(picture):
    pixels = [picture.getpixel((x, y)) for y in range(picture.height) for x in range(picture.width)]
    return [pixel if pixel[3] else CLEAR for pixel in pixels]


@pytest.mark.parametrize("name", FILES)
def test_a_picture_has_the_pixels_that_were_saved(name):
    data, pixels = FILES[name]
    assert seen(decode_picture(data)) == pixels


def test_each_of_them_passes_as_a_mod_and_is_drawn_so(tmp_path):
    units = [unit(f"u{index}", Sprite={"image": name}) for index, name in enumerate(FILES)]
    mod = write(tmp_path, {"units.json": units} | {name: data for name, (data, _) in FILES.items()})
    resources = Resources(load_catalog([mod]), Settings())
    images = [resources.catalog.get(Prefab, it["id"])[Sprite].image for it in units]
    assert [seen(resources.gallery.image(Cel(image))) for image in images] == [it for _, it in FILES.values()]


@pytest.mark.parametrize(("mode", "progressive"), [("RGB", False), ("RGB", True), ("CMYK", False)])
def test_a_jpeg_is_turned_as_its_camera_says(mode, progressive):
    lying, data, exif = Image.new("RGB", (32, 16), "blue"), BytesIO(), Image.Exif()
    lying.paste("red", (0, 0, 16, 16))
    exif[0x0112] = 6
    lying.convert(mode).save(data, "JPEG", exif=exif, quality=95, progressive=progressive)
    upright = decode_picture(data.getvalue())
    assert upright.size == (16, 32)
    assert upright.getpixel((8, 4)) + upright.getpixel((8, 28)) == pytest.approx(RED + BLUE, abs=4)


@pytest.mark.parametrize("name", ["PNG 16-bit grey", "BMP 1555", "GIF", "WebP", "TGA"])
def test_a_damaged_file_decodes_or_is_refused(name):
    data, refused = FILES[name][0], 0
    for place in range(len(data)):
        for damaged in (data[:place], data[:place] + b"\x7f" + data[place + 1 :]):
            try:
                assert decode_picture(damaged, max_side=256).mode == "RGBA"
            except BadPicture:
                refused += 1
    assert refused
