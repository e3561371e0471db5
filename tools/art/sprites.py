"""Renders the sources to images, and keeps a folder of PNG files equal to them."""

from pathlib import Path

from PIL import Image

from tools.art.library import Library
from tools.art.pixels import Picture
from tools.art.source import Block, Colour, SourceError, folder_colours, read_blocks, read_palette

# The other kinds of block are parts, which make no file of their own.
FILE_KINDS = ("sheet", "joined", "texture", "patch", "pool", "chart")


def build(source: Path) -> dict[str, Image.Image]:
    """Every sprite, by its path relative to the sprite folder."""
    palette, blocks = read_palette(source), read_blocks(source)
    colours = folder_colours(blocks)
    library = Library(blocks, set(palette).union(*colours.values()))
    # Parts that nothing uses yet are built too, so that their mistakes show at once.
    frames = {name: library.frames(name) for name in blocks if name not in colours}
    return {
        f"{name}.png": _strip(frames[name], block, palette | colours.get(name.rpartition("/")[0], {}))
        for name, block in sorted(blocks.items())
        if block.kind in FILE_KINDS
    }


def differences(sprites: dict[str, Image.Image], folder: Path) -> list[str]:
    """The files that are missing, stale or different. Pixels are compared, as PNG encoders vary."""
    present = {path.relative_to(folder).as_posix() for path in folder.rglob("*.png")}
    same = {name for name in present & sprites.keys() if _matches(sprites[name], folder / name)}
    return sorted((present | sprites.keys()) - same)


def write(sprites: dict[str, Image.Image], folder: Path) -> list[str]:
    """Writes or removes only the files that differ, and returns their names."""
    changed = differences(sprites, folder)
    for name in changed:
        path = folder / name
        if name in sprites:
            path.parent.mkdir(parents=True, exist_ok=True)
            sprites[name].save(path, optimize=True)
        else:
            path.unlink()
    return changed


def _frame_size(block: Block) -> tuple[int, int]:
    sides = block.arguments[0].split("x") if block.arguments else [""]
    if not all(side.isdecimal() for side in sides):
        raise SourceError(f"{block.place}: {block.name}: expected a frame size, such as 32 or 220x64")
    return int(sides[0]), int(sides[-1])


def _strip(frames: list[Picture], block: Block, palette: dict[str, Colour]) -> Image.Image:
    width, height = _frame_size(block)
    across = width * len(frames)
    pixels, inks = [bytes(4)] * (across * height), {}
    for key, opacity in set().union(*(frame.values() for frame in frames)):
        if key not in palette:
            raise SourceError(f"{block.place}: {block.name}: not in the palette: {key}")
        red, green, blue, alpha = palette[key]
        inks[key, opacity] = bytes((red, green, blue, alpha * opacity // 100))
    for index, frame in enumerate(frames):
        for (x, y), pixel in frame.items():
            if 0 <= x < width and 0 <= y < height:
                pixels[y * across + index * width + x] = inks[pixel]
    return Image.frombytes("RGBA", (across, height), b"".join(pixels))


def _matches(image: Image.Image, path: Path) -> bool:
    try:
        with Image.open(path) as saved:
            return (saved.mode, saved.size, saved.tobytes()) == (image.mode, image.size, image.tobytes())
    except OSError:
        return False
