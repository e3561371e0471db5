"""The sizes of moment, from a shot to the fall of an HQ. Each has more of everything than the last."""

from collections.abc import Sequence
from typing import NamedTuple

from components import Phrase
from components.screen import Drawn, Layer, Lifetime, Pose
from components.spectacle import Gloom, Shockwave
from components.widgets import Colour
from systems.frontend.acting.actor import Beat, Scene
from systems.frontend.acting.effects import call_out, shake
from systems.frontend.screen_world import cue, show

FIRE: Colour = (255, 176, 84)


class Moment(NamedTuple):
    stop: int
    """The milliseconds for which the picture stands still before it bursts."""
    seconds: float
    """How long the burst lasts. Play goes on under it."""
    shake: float
    """In seconds. A longer shake is a harder one."""
    radius: float
    """Of the flash and the ring, in tiles."""
    sparks: int
    sound: str
    stars: int = 0


SHOT = Moment(stop=30, seconds=0.25, shake=0, radius=0.5, sparks=6, sound="hit")
KILL = Moment(stop=90, seconds=0.55, shake=0.25, radius=1.2, sparks=14, sound="kill")
TWO_STARS = Moment(stop=130, seconds=1.3, shake=0.33, radius=2, sparks=24, sound="two_stars", stars=2)
THREE_STARS = Moment(stop=180, seconds=1.7, shake=0.45, radius=3, sparks=40, sound="three_stars", stars=3)
POWER = Moment(stop=220, seconds=2, shake=0.65, radius=5, sparks=64, sound="power_surge")
HQ_FALL = Moment(stop=320, seconds=2.6, shake=1.1, radius=9, sparks=110, sound="hq_falls")


def starred(stars: int) -> Moment:
    """The moment in which a unit reaches so many stars."""
    return TWO_STARS if stars <= 2 else THREE_STARS._replace(stars=stars)


def punctuate(
    moment: Moment, places: Sequence[tuple[float, float]], colour: Colour = FIRE, words: Phrase | None = None
) -> Scene:
    """Stop the picture for an instant, and then burst."""
    yield Beat(moment.stop, stops=True)
    cue(moment.sound)
    shake(moment.shake)
    for x, y in places:
        wave = Shockwave(moment.radius, moment.sparks, colour, moment.stars)
        show(wave, Pose(x, y), Lifetime(moment.seconds), Drawn(Layer.EFFECTS, 10_000))
        if words:
            call_out(words, x, y, above=not moment.stars)


def darken(colour: Colour, seconds: float) -> None:
    show(Gloom(colour), Pose(0, 0), Lifetime(seconds), Drawn(Layer.LITTER, -0.4))
