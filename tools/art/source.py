"""Reads the text sources: the palette, and named blocks of lines."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path

Colour = tuple[int, int, int, int]
PALETTE_FILE = "palette.txt"


class SourceError(ValueError):
    """A mistake in the text sources."""


@dataclass(frozen=True)
class Block:
    """A header, `@kind name arguments`, and the lines under it."""

    kind: str
    name: str
    arguments: list[str]
    lines: list[str]
    place: str


def read_palette(folder: Path) -> dict[str, Colour]:
    palette: dict[str, Colour] = {}
    for line in (folder / PALETTE_FILE).read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            key, digits = line.split()[:2]
            palette[key] = _colour(digits)
    return palette


def folder_colours(blocks: dict[str, Block]) -> dict[str, dict[str, Colour]]:
    """By folder of sprites, the keys that its `@colours` block adds to the palette or changes."""
    found: dict[str, dict[str, Colour]] = {}
    for block in (block for block in blocks.values() if block.kind == "colours"):
        try:
            rows = [line.split() for line in block.lines if line]
            found[block.name] = {
                key: _colour(digits) for keys, *ramp in rows for key, digits in zip(keys, ramp, strict=True)
            }
        except ValueError:
            raise SourceError(f"{block.place}: {block.name}: expected keys, and a colour for each") from None
    return found


def _colour(digits: str) -> Colour:
    red, green, blue, alpha = bytes.fromhex(digits.ljust(8, "f"))
    return red, green, blue, alpha


def read_blocks(folder: Path) -> dict[str, Block]:
    written = [
        block for path in sorted(folder.glob("*.txt")) if path.name != PALETTE_FILE for block in _parse(path)
    ]
    lists = {block.name: " ".join(block.lines).split() for block in written if block.kind == "each"}
    blocks: dict[str, Block] = {}
    for template in written:
        for block in () if template.kind == "each" else _expand(template, lists):
            if block.name in blocks:
                raise SourceError(f"{block.place}: {block.name} is also at {blocks[block.name].place}")
            blocks[block.name] = block
    return blocks


def _parse(path: Path) -> list[Block]:
    blocks: list[Block] = []
    for number, raw in enumerate(path.read_text(encoding="utf-8").splitlines(), start=1):
        line, place = raw.strip(), f"{path.name}:{number}"
        if line.startswith("@") and len(words := line[1:].split()) >= 2:
            blocks.append(Block(words[0], words[1], words[2:], [], place))
        elif line.startswith("@") or (line and not blocks and not line.startswith("#")):
            raise SourceError(f"{place}: expected a header, @kind name")
        elif blocks and not line.startswith("#"):
            blocks[-1].lines.append(line)
    return blocks


def _expand(block: Block, lists: dict[str, list[str]]) -> Iterator[Block]:
    """One copy of the block for each value of every `{list}` in its name."""
    used = [name for name in lists if f"{{{name}}}" in block.name]
    for values in product(*(lists[name] for name in used)):
        texts = [block.name, *block.lines]
        for name, value in zip(used, values, strict=True):
            texts = [text.replace(f"{{{name}}}", value) for text in texts]
        yield Block(block.kind, texts[0], block.arguments, texts[1:], block.place)
