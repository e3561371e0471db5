"""Components that say how a thing on the board looks. A strip is square frames side by side."""

from typing import Annotated, Literal

from annotated_types import Interval, Len

from components.base import Asset, Look, Percent, Picture, Pictures, Ref, record
from components.ground import TerrainId
from components.widgets import Colour

Effect = Annotated[str, Ref("effect")]

MAX_SHEET_FRAMES = 4096
MAX_SHEET_TAGS = 256

Clip = Literal["idle", "ready", "spent", "run", "attack", "hit", "fall", "damaged", "ruined", "portrait"]
"""What can be cut from a sheet."""
SheetPath = Annotated[str, Asset("sheet")]
TagName = Annotated[str, Len(0, 100)]
FrameNumbers = Annotated[tuple[Annotated[int, Interval(ge=0, le=MAX_SHEET_FRAMES - 1)], ...], Len(1, 256)]
FrameSide = Annotated[int, Interval(ge=1, le=4096)]
Drift = Annotated[int, Interval(ge=-1000, le=1000)]


@record
class Sprite(Look):
    """Its picture, facing right."""

    image: Pictures
    """A still picture. Of a strip, units show the first frame, and ground a different one on each tile."""
    portrait: Pictures | None = None
    """The picture on its card. Without it, one is cut from `image`."""
    turns: bool = True
    """Whether it is mirrored to face left. Turn this off if each team's pictures already face the enemy."""


@record
class SheetGrid:
    """How a picture is divided into frames."""

    frame: tuple[FrameSide, FrameSide]
    """A frame's width and height in pixels."""
    rows: Annotated[tuple[TagName, ...], Len(0, MAX_SHEET_TAGS)] = ()
    """The animation in each row, from the top. "" skips a row."""
    margin: Annotated[int, Interval(ge=0, le=256)] = 0
    """The pixels above and to the left of the first frame."""
    spacing: Annotated[int, Interval(ge=0, le=256)] = 0
    """The pixels between frames."""


@record
class Animation(Look):
    """Its strips. Each one that is missing is acted out with the still picture."""

    idle: Pictures | None = None
    """Looped while it waits. An effect plays it once."""
    ready: Pictures | None = None
    """Looped while it can act."""
    spent: Pictures | None = None
    """Looped when it can do no more in this phase."""
    run: Pictures | None = None
    """Looped while it moves."""
    attack: Pictures | None = None
    """Played once. The shot leaves halfway."""
    hit: Pictures | None = None
    """Played once when it is hit."""
    fall: Pictures | None = None
    """Played once when it is killed."""
    damaged: Pictures | None = None
    """Looped in place of `idle` at half HP or less."""
    ruined: Pictures | None = None
    """Looped at 0 HP, by an HQ."""
    fps: Annotated[int, Interval(ge=1, le=60)] = 8
    """Frames a second. Where it is given, it replaces the durations in a sheet."""
    sheet: SheetPath | Annotated[tuple[SheetPath, ...], Len(1, 4)] | None = None
    """Aseprite's exported JSON, or a picture with a `grid`. It gives the `Sprite` and each missing strip."""
    grid: SheetGrid | None = None
    """How to cut a `sheet` that is a picture."""
    clips: dict[Clip, TagName | FrameNumbers] | None = None
    """For an animation, the tag or row of the `sheet` that it plays, or its frames' numbers from 0."""


@record
class Tiling(Look):
    """How terrain or a trench fills its tile."""

    joins: bool = False
    """Whether `Sprite.image` has sets of 16 shapes, by like neighbours: north 1, east 2, south 4, west 8."""
    under: Picture | None = None
    """A strip of ground to draw below it."""
    scatter: Picture | None = None
    """A strip of decorations to strew on it."""
    scatter_percent: Percent = 20
    """The share of tiles that get a decoration."""
    front: Picture | None = None
    """Shapes like those of `Sprite.image`, drawn over a unit that stands here."""
    infill: Picture | None = None
    """Four frames that close the corners inside a block of it: north-east, and on clockwise."""
    joins_with: Annotated[tuple[TerrainId, ...], Len(0, 32)] = ()
    """Other terrain that counts as a like neighbour, as a bridge does for a road."""
    crosses: TerrainId | None = None
    """Terrain that runs on below it, in place of `under`. It then joins its like, and the banks."""
    spreads: bool = False
    """Whether it is open ground that runs on below the terrain it surrounds, in place of their `under`."""


@record
class Shot(Look):
    """What its attack looks like."""

    projectile: Effect | None = None
    """What flies to the target."""
    muzzle: Effect | None = None
    """What flashes at the weapon."""
    impact: Effect | None = None
    """What bursts on the target."""
    speed: Annotated[int, Interval(ge=1, le=200)] = 40
    """Tiles a second."""
    arc: Percent = 0
    """The height of the flight, in percent of its length."""
    blast: Percent = 0
    """How hard it explodes: the shaking, the debris and the scorch."""
    sound: str = "rifle"
    """The name of one of the theme's sounds."""


@record
class Gait(Look):
    """What its moves sound like, in place of steps or an engine."""

    sound: str
    """The name of one of the theme's sounds."""


@record
class Fanfare(Look):
    """Using this skill is a big moment: a band crosses the screen, with its name and the commander's face."""

    sound: str = "power"
    """The name of one of the theme's sounds, for the band."""
    on_friends: Effect | None = None
    """What bursts on each of the side's units in the skill's area."""


@record
class Sky:
    """How one kind of weather looks and sounds."""

    colour: Colour = (0, 0, 0)
    """Laid over the ground, and not over units or marks."""
    opacity: Percent = 0
    """How much of that colour there is."""
    particles: Picture | None = None
    """A strip of things that fall or drift over the board, each as large as its frame."""
    density: Annotated[int, Interval(ge=1, le=100)] = 25
    """How many of them there are on 100 tiles."""
    drift: tuple[Drift, Drift] = (0, 0)
    """Their speed to the right and down, in pixels a second."""
    sound: str = ""
    """The name of one of the theme's sounds, played as it sets in and as each turn begins."""
    loop: str = ""
    """The name of one of the theme's sounds, which loops for as long as it lasts."""
    splashes: Picture | None = None
    """A strip that plays on the ground, here and there."""
    darkness: Percent = 0
    """How strongly whatever has a `Lamp` lights the ground."""


@record
class Weather(Look):
    """This counter of the match is seen and heard."""

    skies: Annotated[tuple[Sky, ...], Len(0, 32)]
    """One for each of its values, from 0. A higher value shows nothing."""


@record
class Lamp(Look):
    """It casts a pool of light on the ground in the dark. An effect's light dies away as it plays."""

    radius: Annotated[int, Interval(ge=1, le=512)] = 48
    """In pixels."""
    colour: Colour = (255, 150, 40)
    """What it adds to the ground's colour."""
    strength: Percent = 50
    """How much of that colour is added in the middle, in full darkness."""
    flicker: Percent = 0
    """By how much its size wavers."""


@record
class Wreck(Look):
    """What lies on the field for the rest of the match once it is destroyed. A `Vehicle` needs none."""

    image: Picture
    """A still picture, which is drawn faded into the ground."""
