"""A screen's quads in three vertex lists, so three draw calls; or two, while the ground stays as it is."""

import ctypes
from collections.abc import Sequence

from pyglet import gl
from pyglet.graphics import Batch, Group
from pyglet.graphics.shader import ShaderProgram

from components.screen import Drawn, Layer
from systems.frontend.graphics.atlas import Atlas, AtlasFull
from systems.frontend.graphics.offscreen import Area, Offscreen
from systems.frontend.graphics.quads import Lens, Quad, Tint
from systems.frontend.graphics.shader import ATTRIBUTES, GRAIN, Vertices, vertices_of

PIXELS = Lens(0, 0, 1)
MARGIN = 0.2
"""How far past the window's edges quads are kept ready, as a share of its size."""
STEP = 6 * 64
"""Vertex lists grow in such steps."""
Bounds = tuple[float, float, float, float]


class Plane(Group):
    """Quads that share a lens, in one vertex list, back to front. Those far out of sight are left out."""

    def __init__(self, order: int, program: ShaderProgram, batch: Batch) -> None:
        super().__init__(order)
        self.program = program
        self.lens, self.size = PIXELS, (1, 1)
        self.quads: dict[int, tuple[Drawn, Sequence[Quad]]] = {}
        self.unpacked: set[int] = set()
        self.uploads = 0
        self._kept: Bounds = (0, 0, 0, 0)
        self._packed: dict[int, tuple[int, float, int, Vertices]] = {}
        self._vertices = program.vertex_list(
            6, gl.GL_TRIANGLES, batch=batch, group=self, place="f", tint="f", grain="f"
        )

    def set_state(self) -> None:
        (left, top, tile), (width, height) = self.lens, self.size
        self.program["zoom"] = tile
        self.program["lens"] = (
            2 * left / width - 1,
            1 - 2 * top / height,
            2 * tile / width,
            -2 * tile / height,
        )

    def look_at(self, size: tuple[int, int]) -> None:
        """Choose the quads anew once the window leaves the kept ones, or shows only a small part of them."""
        self.size = size
        (left, top, right, bottom), kept = self._bounds(0), self._kept
        inside = kept[0] <= left and kept[1] <= top and right <= kept[2] and bottom <= kept[3]
        if not inside or 2 * (right - left) < kept[2] - kept[0]:
            self._kept = self._bounds(MARGIN)
            self.unpacked.update(self.quads)

    def upload(self, atlas: Atlas) -> None:
        """Pack the quads that changed, and put the whole plane in order."""
        for entity in self.unpacked:
            self._pack(entity, atlas)
        self.unpacked.clear()
        self.uploads += 1
        columns = _joined([row[3] for row in sorted(self._packed.values())])
        # It only grows, as pyglet keeps a buffer view for each size. Spare vertices are empty triangles.
        if (needed := len(columns[-1]) // GRAIN.size) > self._vertices.count:
            self._vertices.resize((needed * 9 // 8 // STEP + 1) * STEP)
        for name, data in zip(ATTRIBUTES, columns, strict=True):
            region = getattr(self._vertices, name)
            ctypes.memset(region, 0, ctypes.sizeof(region))
            ctypes.memmove(region, data, len(data))

    def _pack(self, entity: int, atlas: Atlas) -> None:
        self._packed.pop(entity, None)
        if entity in self.quads:
            (drawn, quads), (left, top, right, bottom) = self.quads[entity], self._kept
            near = [
                vertices_of(quad, atlas)
                for quad in quads
                if left - quad.width < quad.x < right and top - quad.height < quad.y < bottom
            ]
            if near:
                self._packed[entity] = drawn.layer, drawn.order, entity, _joined(near)

    def _bounds(self, margin: float) -> Bounds:
        """The window's edges in this plane's units."""
        (left, top, tile), (width, height) = self.lens, self.size
        near, far = -margin, 1 + margin
        return (
            (near * width - left) / tile,
            (near * height - top) / tile,
            (far * width - left) / tile,
            (far * height - top) / tile,
        )


class Canvas:
    """The `Surface` that OpenGL draws."""

    def __init__(self, atlas: Atlas, program: ShaderProgram) -> None:
        self._atlas, self._program = atlas, program
        self._generation = atlas.generation
        self._below, self._above = Batch(), Batch()
        batches = self._below, self._above, self._above
        self._planes = [Plane(order, program, batch) for order, batch in enumerate(batches)]
        self._ground_picture: Offscreen | None = None
        self._pictured: object = None
        self._plane_of: dict[int, Plane] = {}
        self.changed, self.draw_calls = True, 0

    def put(self, entity: int, drawn: Drawn, quads: Sequence[Quad]) -> None:
        ground, board, interface = self._planes
        plane = (
            interface
            if drawn.layer == Layer.INTERFACE
            else ground
            if drawn.layer <= Layer.TRENCHES
            else board
        )
        if plane.quads.get(entity) != (drawn, quads):
            self.drop(entity)
            self._plane_of[entity] = plane
            plane.quads[entity] = drawn, quads
            plane.unpacked.add(entity)
            self.changed = True

    def drop(self, entity: int) -> None:
        if plane := self._plane_of.pop(entity, None):
            del plane.quads[entity]
            plane.unpacked.add(entity)
            self.changed = True

    def contents(self) -> list[tuple[Drawn, Sequence[Quad]]]:
        return [entry for plane in self._planes for entry in plane.quads.values()]

    def aim(self, lens: Lens) -> None:
        for plane in self._planes[:2]:
            self.changed |= plane.lens != lens
            plane.lens = lens

    def draw(self, area: Area, backdrop: Tint) -> None:
        for plane in self._planes:
            plane.look_at(area[2:])
        self._upload()
        texture = self._atlas.texture
        assert texture
        self._program.use()
        self._program["texel_size"] = 1 / texture.width
        texture.bind()
        gl.glEnable(gl.GL_BLEND)
        gl.glBlendFunc(gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA)
        self.draw_calls = len(self._planes) - 1
        gl.glViewport(*area)
        self._draw_ground(area, backdrop)
        self._above.draw()
        self.changed = False

    def release(self) -> None:
        """Free the picture of the ground, which is as large as the window. Drawing makes another."""
        self._ground_picture = self._pictured = None

    def _draw_ground(self, area: Area, backdrop: Tint) -> None:
        """Its many layers are most of a frame's pixels, so they are drawn once and then copied."""
        ground, size = self._planes[0], area[2:]
        if not ground.quads:
            return
        if self._ground_picture is None or self._ground_picture.size != size:
            self._ground_picture, self._pictured = Offscreen(size), None
        if not self._ground_picture.works:
            self._below.draw()
            self.draw_calls += 1
            return
        if self._pictured != (wanted := (ground.uploads, ground.lens, backdrop)):
            self._ground_picture.paint(backdrop, self._below.draw)
            self._pictured = wanted
            self.draw_calls += 1
        self._ground_picture.copy_to(area)

    def _upload(self) -> None:
        """A full atlas is first emptied of what is no longer drawn, and grown only if that is not enough."""
        emptied = False
        while True:
            stale, self._generation = self._generation != self._atlas.generation, self._atlas.generation
            for plane in self._planes if stale else ():
                plane.unpacked.update(plane.quads)
            try:
                for plane in self._planes:
                    if plane.unpacked:
                        plane.upload(self._atlas)
                return
            except AtlasFull:
                if emptied:
                    self._atlas.grow()
                emptied = True


def _joined(many: list[Vertices]) -> Vertices:
    return tuple(map(b"".join, zip(*many, strict=True))) or (b"",) * len(ATTRIBUTES)
