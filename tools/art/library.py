"""Evaluates source blocks into frames."""

from collections.abc import Callable
from itertools import groupby

from tools.art import blobs, chart, ground, shapes
from tools.art.pixels import FILTERS, Picture, pair, shift
from tools.art.source import Block, SourceError

MASKS = range(16)


class Library:
    """Every block's frames by name, each built when first asked for."""

    def __init__(self, blocks: dict[str, Block], keys: set[str]) -> None:
        self._blocks = blocks
        self._keys = keys
        self._built: dict[str, list[Picture]] = {}
        self._layers: dict[str, list[Picture]] = {}
        self._started: set[str] = set()
        self._kinds: dict[str, Callable[[Block], list[Picture]]] = {
            "grid": self._grid,
            "mix": self._mix,
            "sheet": self._mix,
            "joined": self._joined,
            "texture": self._texture,
            "patch": self._patch,
            "pool": self._pool,
            "chart": self._chart,
            "draw": self._draw,
            "blob": self._blob,
        }

    def frames(self, name: str) -> list[Picture]:
        if name not in self._blocks:
            raise ValueError(f"nothing is named {name}")
        if name not in self._built:
            if name in self._started:
                raise ValueError(f"{name} is made of itself")
            self._started.add(name)
            self._built[name] = self._build(self._blocks[name])
        return self._built[name]

    def _build(self, block: Block) -> list[Picture]:
        try:
            if block.kind not in self._kinds:
                raise ValueError(f"no kind of block is named {block.kind}")
            frames = self._kinds[block.kind](block)
            if not frames:
                raise ValueError("no frames")
            if strays := {key for frame in frames for key, _ in frame.values()} - self._keys:
                raise ValueError(f"not in the palette: {' '.join(sorted(strays))}")
        except SourceError:
            raise
        except ValueError as error:
            raise SourceError(f"{block.place}: {block.name}: {error}") from error
        return frames

    def _layer(self, text: str) -> list[Picture]:
        if text not in self._layers:
            self._layers[text] = self._filtered(text)
        return self._layers[text]

    def _filtered(self, text: str) -> list[Picture]:
        """`name.frame|filter:argument@x,y`, where all but the name is optional."""
        body, _, offset = text.partition("@")
        reference, *filters = body.split("|")
        name, _, index = reference.partition(".")
        frames = self.frames(name)
        if index:
            if not 0 <= int(index) < len(frames):
                raise ValueError(f"{name} has no frame {index}")
            frames = [frames[int(index)]]
        for call in filters:
            function, _, argument = call.partition(":")
            if function not in FILTERS:
                raise ValueError(f"no filter is named {function}")
            frames = [FILTERS[function](frame, argument) for frame in frames]
        return [shift(frame, *pair(offset)) for frame in frames] if offset else frames

    def _stack(self, texts: list[str]) -> list[Picture]:
        """Layers from back to front. There are as many frames as in the longest; shorter ones loop."""
        layers = [self._layer(text) for text in texts]
        if len(layers) == 1:
            return layers[0]
        return [
            {point: pixel for layer in layers for point, pixel in layer[index % len(layer)].items()}
            for index in range(max(map(len, layers), default=1))
        ]

    def _grid(self, block: Block) -> list[Picture]:
        left, top = pair(block.arguments[0]) if block.arguments else (0, 0)
        bands = [[line.split() for line in band] for filled, band in groupby(block.lines, bool) if filled]
        if any(len(row) != len(band[0]) for band in bands for row in band):
            raise ValueError("frames that stand side by side need the same number of rows")
        return [
            {
                (left + x, top + y): (key, 100)
                for y, row in enumerate(rows)
                for x, key in enumerate(row)
                if key != "."
            }
            for band in bands
            for rows in zip(*band, strict=True)
        ]

    def _mix(self, block: Block) -> list[Picture]:
        return [frame for line in block.lines if line for frame in self._stack(line.split())]

    def _joined(self, block: Block) -> list[Picture]:
        rules = [line.split() for line in block.lines if line]
        by_mask = []
        for mask in MASKS:
            facts = {"*"} | {side if mask >> bit & 1 else side.lower() for bit, side in enumerate("NESW")}
            layers = [text for when, *texts in rules if set(when) <= facts for text in texts]
            by_mask.append(self._stack(layers))
        variants = range(max(map(len, by_mask)))
        return [shape[variant % len(shape)] for variant in variants for shape in by_mask]

    def _scatters(self, block: Block) -> list[ground.Scatter]:
        rows = [line.split() for line in block.lines if line]
        return [ground.Scatter(self._layer(text), int(count), "".join(rule)) for text, count, *rule in rows]

    def _texture(self, block: Block) -> list[Picture]:
        _, variants, base = block.arguments
        scatters = self._scatters(block)
        return [ground.texture(block.name, variant, base, scatters) for variant in range(int(variants))]

    def _patch(self, block: Block) -> list[Picture]:
        _, variants, keys, rough, *flags = block.arguments
        shape = ground.Shape(keys, int(rough), "solid" in flags)
        scatters = self._scatters(block)
        return [
            ground.patch(block.name, variant, mask, shape, scatters)
            for variant in range(int(variants))
            for mask in MASKS
        ]

    def _pool(self, block: Block) -> list[Picture]:
        _, variants, bank, water = block.arguments
        scatters = self._scatters(block)
        return [
            ground.pool((block.name, variant), mask, bank, water, scatters)
            for variant in range(int(variants))
            for mask in MASKS
        ]

    def _chart(self, block: Block) -> list[Picture]:
        picture = Picture()
        for how, layer, *words in (line.split() for line in block.lines if line):
            picture |= chart.stamped(block.name, how, self._layer(layer), words)
        return [picture]

    def _draw(self, block: Block) -> list[Picture]:
        return [
            shapes.drawn(list(lines), self._layer) for filled, lines in groupby(block.lines, bool) if filled
        ]

    def _blob(self, block: Block) -> list[Picture]:
        variants, radius, inset, rough, *flags = block.arguments
        edge = blobs.Edge(int(radius), int(inset), int(rough), "flows" in flags)
        lines = [line for line in block.lines if line]
        return [
            blobs.blob(block.name, variant, mask, edge, lines, self._layer)
            for variant in range(int(variants))
            for mask in MASKS
        ]
