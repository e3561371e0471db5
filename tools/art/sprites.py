"""Renders the sources to images, and keeps a folder of PNG files equal to them."""

from pathlib import Path

from PIL import Image

from tools.art.library import Library
from tools.art.pixels import Picture
from tools.art.source import Block, Colour, SourceError, read_blocks, read_palette

# The other kinds of block are parts, which make no file of their own.
FILE_KINDS = ("sheet", "joined", "texture", "patch", "pool", "chart")


def build(source: Path) -> dict[str, Image.Image]:
    """Every sprite, by its path relative to the sprite folder."""
    palette, blocks = read_palette(source), read_blocks(source)
    library = Library(blocks, set(palette))
    # Parts that nothing uses yet are built too, so that their mistakes show at once.
    frames = {name: library.frames(name) for name in blocks}
    return {
        f"{name}.png": _strip(frames[name], _frame_size(block), palette)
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


def _strip(frames: list[Picture], size: tuple[int, int], palette: dict[str, Colour]) -> Image.Image:
    width, height = size
    image = Image.new("RGBA", (width * len(frames), height))
    for index, frame in enumerate(frames):
        for (x, y), (key, opacity) in frame.items():
            if 0 <= x < width and 0 <= y < height:
                red, green, blue, alpha = palette[key]
                image.putpixel((index * width + x, y), (red, green, blue, alpha * opacity // 100))
    return image


def _matches(image: Image.Image, path: Path) -> bool:
    try:
        with Image.open(path) as saved:
            return (saved.mode, saved.size, saved.tobytes()) == (image.mode, image.size, image.tobytes())
    except OSError:
        return False
