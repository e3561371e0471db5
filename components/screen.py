"""Components that exist only in a screen world. No prefab or snapshot has them."""

from collections import deque
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Literal

from components.base import Tile, record
from components.commands import Command
from components.content import Phrase
from components.entity import Entity
from components.events import Event
from components.inputs import Action, Caret
from components.looks import Sky
from components.scenery import MapLook
from components.view import View
from components.widgets import Colour


class Layer(IntEnum):
    """What is drawn over what."""

    GROUND = 0
    TRENCHES = 1
    LITTER = 2
    FOG = 3
    MARKS = 4
    PIECES = 5
    SIGHTS = 6
    EFFECTS = 7
    NUMBERS = 8
    INTERFACE = 9


@record
class Drawn:
    layer: Layer
    order: float = 0


@dataclass(slots=True)
class Redraw:
    """The entities that look different since the last frame. A set, as a tag would empty esper's caches."""

    entities: set[int] = field(default_factory=set)


@dataclass(slots=True)
class Viewport:
    width: int
    height: int
    scale: float = 1
    """Pixels for each unit of a widget's length."""
    share: float = 1
    """How much of the window's width it has."""


@dataclass(slots=True)
class Camera:
    """Which part of the board is shown, and where."""

    area: tuple[int, int, int, int] = (0, 0, 1, 1)
    """Left, top, width and height, in pixels."""
    board: tuple[int, int] = (1, 1)
    zoom: float = 1
    """1 shows the whole board."""
    centre: tuple[float, float] = (0, 0)
    """In tiles."""
    shake: float = 0
    """The seconds of shaking that are left."""
    jolt: tuple[float, float] = (0, 0)


@dataclass(slots=True)
class Inbox:
    """What the match has sent that is yet to be shown: events, and after them the view that they led to."""

    queue: deque[Event | View] = field(default_factory=deque)


@dataclass(slots=True)
class Situation:
    """What the viewer knows of the match."""

    view: View | None = None
    """The latest view, which input is judged against."""
    shown: View | None = None
    """The view that the animation has reached."""
    commanding: bool = False
    """Whether it is the turn of somebody at this screen."""
    seat: int | None = None
    """The player whom this screen belongs to, unless it goes with the turn."""
    acting: int | None = None
    """The uid of the piece that the last scene was about."""
    ready: list[Entity] = field(default_factory=list)
    entities: dict[int, int] = field(default_factory=dict)
    """The screen's entities, by uid."""
    look: MapLook = field(default_factory=MapLook)
    """How the map looks. The match does not know."""
    enemy_replies: bool = True
    """Whether the enemy will have a turn. In a puzzle it has none, so nothing is in danger."""
    resting: bool = False
    """Whether the game has been waiting for a while."""


@dataclass(slots=True)
class Cues:
    """The sounds to play in this frame, and the music that should be playing."""

    sounds: list[str] = field(default_factory=list)
    music: str = ""
    outdoors: bool = False
    """Whether the place and the weather are heard. Behind a menu they are not."""


@dataclass(slots=True)
class Outdoors:
    """What the place of the battle adds to the match's own weather."""

    ambience: str = ""
    """The name of one of the theme's sounds, which loops."""
    sky: str = ""
    """A prefab with `Weather`, whose first sky always shows."""


@dataclass(slots=True)
class Pose:
    """How a thing on the board is drawn just now. Lengths are in tiles."""

    x: float
    y: float
    """Its centre."""
    lift: float = 0
    """Its height above the ground."""
    clip: str = "idle"
    frame: int = 0
    left: bool = False
    """Whether it faces left."""
    light: float = 1
    opacity: float = 1
    angle: float = 0
    busy: bool = False
    """Whether an event is acting it out, so that its loop leaves it alone."""


@dataclass(slots=True)
class Gauge:
    """The bar and badges of a unit or HQ."""

    hp: float
    """What the bar shows, which drains towards `Health.current`."""
    forecast: int = 0
    """The HP that the attack under the pointer would take."""
    stance: Literal["idle", "ready", "spent"] = "idle"
    parapet: tuple[str, int] | None = None
    """The picture and frame of the trench that it stands in."""
    morale: float | None = None
    """Its share of the most morale, under rules that have it."""
    charged: bool = False
    """Whether that is enough for its skill."""


@record
class Looping:
    """Its picture is a strip that plays round and round."""


@dataclass(slots=True)
class Spring:
    """It has been pulled out of its place."""

    uid: int
    home: tuple[float, float]
    speed: tuple[float, float] = (0, 0)


@record
class Zone:
    """One of a picture's 16 joining shapes on each of some tiles: a flag's ground, or the fog."""

    picture: str
    shapes: tuple[tuple[Tile, int], ...]


@dataclass(slots=True)
class Lifetime:
    """It is removed after so many seconds, over which it plays its strip once."""

    seconds: float
    age: float = 0


@record
class Number:
    text: str
    colour: Colour


@record
class Callout:
    """Words that rise from the board."""

    text: str
    colour: Colour


@record
class Proclamation:
    """A band across the screen, in its owner's colours."""

    text: str
    pictures: tuple[str, ...]
    """One before the words, and perhaps one after them."""
    height: float
    """Where its middle is, from 0 at the top of the board's area to 1."""


@record
class Face:
    """The portrait of the commander whose figure this is."""

    picture: str


@record
class Wash:
    """A translucent colour over all of the ground."""

    colour: Colour
    opacity: float


@dataclass(slots=True)
class Flurry:
    """The particles of a kind of weather. They are worked out from the time, and are no entities."""

    sky: Sky
    time: float = 0


@record
class Faint:
    """It is hidden from enemies, and so drawn translucent."""


@record
class Insets:
    """Small pictures along the top of a thing on the board."""

    images: tuple["Image", ...]
    framed: bool = True


@record
class TileShape:
    """Which of a tiling's pictures a tile shows."""

    neighbours: int
    """North 1, east 2, south 4, west 8."""
    luck: int
    """Picks the variant and the decoration."""
    corners: tuple[int, ...] = ()
    """The frames of the tiling's `infill` that it shows."""
    below: "tuple[str, TileShape] | None" = None
    """A terrain that is drawn in place of the tiling's `under`, and its shape."""


@record
class Marks:
    """One of the theme's marks, on each of some tiles."""

    name: str
    tiles: frozenset[Tile]
    frame: int = 0


@record
class Widget:
    layer: int
    """Its panel's place in the stack, or -1 if it never takes input."""
    dim: bool = False


@record
class Control:
    """What a widget does when it is used."""

    action: Action
    command: Command | None = None
    """Sent to the match in place of the action."""
    refusal: Phrase | None = None
    """Why it is disabled."""
    tooltip: Phrase | None = None


@record
class Caption:
    """Words, wrapped and fitted."""

    lines: tuple[str, ...]
    size: int
    colour: Colour
    cut: bool = False
    first: int = 0
    """How many characters of a `TypedLine` have scrolled out of sight."""


@record
class Entry:
    """What has been typed into a text field."""

    text: str
    secret: bool = False

    @property
    def shown(self) -> str:
        return "•" * len(self.text) if self.secret else self.text


@record
class TypedLine:
    """The words of a text field. They scroll to the caret, and are neither wrapped nor shrunk."""

    field: Action
    caret: Caret | None


@record
class Image:
    """A picture, fitted into a widget."""

    picture: str | bytes
    """A key of the catalog's files, or a PNG."""
    frame: int | None = 0
    """`None` shows the whole of a picture that is no strip."""
    bust: bool = False
    """Whether a portrait is cut from it."""
    left: bool = False


@record
class Fill:
    """How full a bar or slider is."""

    share: float
    step: float = 0.1


@record
class Plot:
    """Lines through points from (0, 0), bottom left, to (1, 1): one for each team."""

    lines: tuple[tuple[tuple[float, float], ...], ...]


@record
class BoardView:
    """The widget through which the board is seen."""


@record
class Floating:
    """Takes a widget out of the flow, and sets it beside a rectangle of the screen."""

    beside: tuple[int, int, int, int]
    above: bool = True
    clear_of: tuple[tuple[int, int, int, int], ...] = ()
    """What else it must not cover. Other floating widgets and their subjects need not be named."""
