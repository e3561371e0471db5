"""A screen's quads in one pyglet Batch: three vertex lists, so three draw calls."""

import ctypes
import math
from collections.abc import Sequence
from struct import Struct

from pyglet import gl
from pyglet.graphics import Batch, Group
from pyglet.graphics.shader import Shader, ShaderProgram

from components.screen import Drawn, Layer
from systems.frontend.graphics.atlas import Atlas, AtlasFull
from systems.frontend.graphics.quads import Lens, Quad

VERTEX_SHADER = """#version 330 core
in vec4 place;
in vec4 tint;
uniform vec4 lens;
out vec2 texel;
flat out vec4 colour;
void main() {
    gl_Position = vec4(place.xy * lens.zw + lens.xy, 0.0, 1.0);
    texel = place.zw;
    colour = tint;
}
"""

# Texels stay sharp at any scale: only the one pixel that straddles two of them is blended.
FRAGMENT_SHADER = """#version 330 core
in vec2 texel;
flat in vec4 colour;
uniform sampler2D atlas;
uniform float texel_size;
out vec4 pixel;
void main() {
    vec2 seam = floor(texel + 0.5);
    vec2 sharp = seam + clamp((texel - seam) / max(fwidth(texel), 0.001), -0.5, 0.5);
    vec4 art = textureLod(atlas, sharp * texel_size, 0.0);
    pixel = vec4(min(art.rgb * colour.rgb, art.a), art.a) * colour.a;
}
"""

CORNERS = Struct("24f")
TINT = Struct("4f")
PIXELS = Lens(0, 0, 1)


def make_program() -> ShaderProgram:
    return ShaderProgram(Shader(VERTEX_SHADER, "vertex"), Shader(FRAGMENT_SHADER, "fragment"))


class Plane(Group):
    """Quads that share a lens, in one vertex list, back to front."""

    def __init__(self, order: int, program: ShaderProgram, batch: Batch) -> None:
        super().__init__(order)
        self.program = program
        self.lens, self.size = PIXELS, (1, 1)
        self.quads: dict[int, tuple[Drawn, Sequence[Quad]]] = {}
        self.unpacked: set[int] = set()
        self._packed: dict[int, tuple[int, float, int, bytes, bytes]] = {}
        self._vertices = program.vertex_list(6, gl.GL_TRIANGLES, batch=batch, group=self, place="f", tint="f")

    def set_state(self) -> None:
        (left, top, tile), (width, height) = self.lens, self.size
        self.program["lens"] = (
            2 * left / width - 1,
            1 - 2 * top / height,
            2 * tile / width,
            -2 * tile / height,
        )

    def upload(self, atlas: Atlas) -> None:
        """Pack the quads that changed, and put the whole plane in order."""
        for entity in self.unpacked:
            if entity in self.quads:
                drawn, quads = self.quads[entity]
                places = b"".join([_corners(quad, atlas) for quad in quads])
                tints = b"".join([TINT.pack(*quad.tint) * 6 for quad in quads])
                self._packed[entity] = drawn.layer, drawn.order, entity, places, tints
            else:
                self._packed.pop(entity, None)
        self.unpacked.clear()
        rows = sorted(self._packed.values())
        places, tints = b"".join([row[3] for row in rows]), b"".join([row[4] for row in rows])
        # It only grows, as pyglet keeps a buffer view for each size. Spare vertices are empty triangles.
        needed = len(places) // TINT.size
        if needed > self._vertices.count:
            self._vertices.resize(6 * 2 ** (needed // 6).bit_length())
        for name, data in (("place", places), ("tint", tints)):
            region = getattr(self._vertices, name)
            ctypes.memset(region, 0, ctypes.sizeof(region))
            ctypes.memmove(region, data, len(data))


class Canvas:
    """The `Surface` that OpenGL draws."""

    def __init__(self, atlas: Atlas, program: ShaderProgram) -> None:
        self._atlas, self._program = atlas, program
        self._generation = atlas.generation
        self._batch = Batch()
        self._planes = [Plane(order, program, self._batch) for order in range(3)]
        self._plane_of: dict[int, Plane] = {}
        self.changed = True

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

    def draw(self, width: int, height: int) -> None:
        self._upload()
        for plane in self._planes:
            plane.size = width, height
        texture = self._atlas.texture
        assert texture
        self._program.use()
        self._program["texel_size"] = 1 / texture.width
        texture.bind()
        gl.glEnable(gl.GL_BLEND)
        gl.glBlendFunc(gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA)
        self._batch.draw()
        self.changed = False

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


def _corners(quad: Quad, atlas: Atlas) -> bytes:
    art, x, y, width, height, _, (left, top, right, bottom), angle = quad
    u, v, across, down = atlas.region(art)
    u0, v0, u1, v1 = u + left * across, v + top * down, u + right * across, v + bottom * down
    ax, ay, cx, cy = x, y, x + width, y + height
    bx, by, dx, dy = cx, ay, ax, cy
    if angle:
        mx, my, cos, sin = x + width / 2, y + height / 2, math.cos(angle), math.sin(angle)
        ax, ay = mx - (width * cos - height * sin) / 2, my - (width * sin + height * cos) / 2
        bx, by = mx + (width * cos + height * sin) / 2, my + (width * sin - height * cos) / 2
        cx, cy, dx, dy = 2 * mx - ax, 2 * my - ay, 2 * mx - bx, 2 * my - by
    a, c = (ax, ay, u0, v0), (cx, cy, u1, v1)
    return CORNERS.pack(*a, bx, by, u1, v0, *c, *a, *c, dx, dy, u0, v1)
