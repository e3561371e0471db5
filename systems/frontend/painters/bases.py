"""The base that a unit stands on, as quads, in tiles. It sets the unit off from any ground."""

from collections.abc import Iterator

import esper

from components import Headquarters, Owner, Size, Stars
from components.screen import Drawn, Faint, Gauge, Layer, Pose
from components.widgets import Colour
from systems.frontend.graphics.quads import Cel, Quad, ink
from systems.frontend.painters.figures import FAINT
from systems.frontend.resources import Resources

PLACE = Drawn(Layer.MARKS, -1)
"""Under the marks that single out a unit."""
FACE, TEAM_EDGE, GOLD_EDGE, SANDBAGS = range(4)
"""The frames of the picture."""
SILVER: Colour = (214, 222, 234)
GOLD: Colour = (255, 200, 40)
PALE = 0.4
"""How much white is in the team's light shade on the face, against which dark outlines are clear."""
OPACITY = 0.92


def metal_of(stars: int) -> Colour:
    return GOLD if stars > 2 else SILVER


def paint_base(entity: int, resources: Resources) -> Iterator[Quad]:
    """Nothing for what is no living unit."""
    gauge = esper.try_component(entity, Gauge)
    if gauge is None or gauge.hp <= 0 or esper.has_component(entity, Headquarters):
        return
    pose, team = esper.component_for_entity(entity, Pose), esper.component_for_entity(entity, Owner).player
    size, stars = esper.try_component(entity, Size) or Size(), esper.try_component(entity, Stars)
    box = pose.x - size.width / 2, pose.y - size.height / 2, size.width, size.height
    opacity = pose.opacity * (FAINT if esper.has_component(entity, Faint) else 1)
    picture, light = resources.picture("base"), min(1, pose.light) ** 2
    red, green, blue = (round(share + (255 - share) * PALE) for share in resources.shades(team)[0])
    yield Quad(Cel(picture, FACE), *box, ink((red, green, blue), OPACITY * opacity, light))
    if gauge.parapet:
        yield Quad(Cel(picture, SANDBAGS), *box, (light, light, light, opacity))
    yield Quad(Cel(picture, TEAM_EDGE, team), *box, (light, light, light, opacity))
    if stars and metal_of(stars.count) == GOLD:
        yield Quad(Cel(picture, GOLD_EDGE), *box, ink(GOLD, opacity, light))
