"""The one shader program, and the vertices that it takes for a quad."""

import math
from struct import Struct

from pyglet.graphics.shader import Shader, ShaderProgram

from systems.frontend.graphics.atlas import Atlas
from systems.frontend.graphics.quads import MIRRORED, WHOLE, Quad

VERTEX_SHADER = """#version 330 core
in vec4 place;
in vec4 tint;
in float grain;
uniform vec4 lens;
uniform float zoom;
out vec2 texel;
flat out vec4 colour;
flat out float texel_pixels;
void main() {
    gl_Position = vec4(place.xy * lens.zw + lens.xy, 0.0, 1.0);
    texel = place.zw;
    colour = tint;
    texel_pixels = grain * zoom;
}
"""

# Texels stay sharp at any scale: only the one pixel that straddles two of them is blended.
# A negative opacity is light: with premultiplied alpha, a colour that covers nothing is added.
FRAGMENT_SHADER = """#version 330 core
in vec2 texel;
flat in vec4 colour;
flat in float texel_pixels;
uniform sampler2D atlas;
uniform float texel_size;
out vec4 pixel;
void main() {
    vec2 seam = floor(texel + 0.5);
    vec2 sharp = seam + clamp((texel - seam) * texel_pixels, -0.5, 0.5);
    vec4 art = textureLod(atlas, sharp * texel_size, 0.0);
    pixel = vec4(min(art.rgb * colour.rgb, art.a) * abs(colour.a), art.a * max(colour.a, 0.0));
}
"""

ATTRIBUTES = "place", "tint", "grain"
CORNERS, TINT, GRAIN = Struct("24f"), Struct("4f"), Struct("f")
Vertices = tuple[bytes, ...]
"""Packed floats for each of the attributes."""


def make_program() -> ShaderProgram:
    return ShaderProgram(Shader(VERTEX_SHADER, "vertex"), Shader(FRAGMENT_SHADER, "fragment"))


def vertices_of(quad: Quad, atlas: Atlas) -> Vertices:
    """Two triangles. The grain is the size of one texel, in the quad's own units."""
    art, x, y, width, height, tint, crop, angle = quad
    (u, v, across, down, ink), (left, top, right, bottom) = atlas.region(art), crop
    if ink and not angle and crop in (WHOLE, MIRRORED):
        # Empty pixels cost as much to draw as any others.
        left, top, right, bottom = ink
        x, y = x + width * (left if crop == WHOLE else 1 - right), y + height * top
        width, height = width * (right - left), height * (bottom - top)
        left, right = (left, right) if crop == WHOLE else (right, left)
    u0, v0, u1, v1 = u + left * across, v + top * down, u + right * across, v + bottom * down
    ax, ay, cx, cy = x, y, x + width, y + height
    bx, by, dx, dy = cx, ay, ax, cy
    if angle:
        mx, my, cos, sin = x + width / 2, y + height / 2, math.cos(angle), math.sin(angle)
        ax, ay = mx - (width * cos - height * sin) / 2, my - (width * sin + height * cos) / 2
        bx, by = mx + (width * cos + height * sin) / 2, my + (width * sin - height * cos) / 2
        cx, cy, dx, dy = 2 * mx - ax, 2 * my - ay, 2 * mx - bx, 2 * my - by
    a, c = (ax, ay, u0, v0), (cx, cy, u1, v1)
    corners = CORNERS.pack(*a, bx, by, u1, v0, *c, *a, *c, dx, dy, u0, v1)
    return corners, TINT.pack(*tint) * 6, GRAIN.pack(width / (abs(u1 - u0) or 1)) * 6
