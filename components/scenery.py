"""How maps look: scenery, landmarks, and a map's choice of them. None of it enters a match."""

from dataclasses import field
from typing import Annotated, ClassVar, Literal

from annotated_types import Interval, Len

from components.base import Definition, Few, Percent, Picture, Ref, Tile, record
from components.ground import TerrainId
from components.looks import Lamp

SceneryId = Annotated[str, Ref("scenery")]
SkyId = Annotated[str, Ref("effect")]
Place = Annotated[int, Interval(ge=-32, le=160)]


@record
class Scenery(Definition):
    """What a landscape draws for a terrain or around the board, or a landmark. Each picture is a strip."""

    KINDS: ClassVar = ("scenery",)

    id: str
    name: str = ""
    """What cards call the terrain that it stands for. Without it, the terrain keeps its own name."""
    fill: Picture | None = None
    """Opaque tiles of open ground. The commonest open ground of a board lies below everything."""
    patch: Picture | None = None
    """Sets of 16 shapes, where four tiles meet: north-west 1, north-east 2, south-east 4, south-west 8."""
    level: Few = 0
    """A patch lies over those of a lower level."""
    joined: Picture | None = None
    """Sets of 16 shapes, by like neighbours: north 1, east 2, south 4, west 8. A crossing joins its banks."""
    props: Picture | None = None
    """Things that stand on a tile, one of them by chance. A frame larger than a tile rises above it."""
    share: Percent = 100
    """The share of its tiles that get one of the `props`."""
    fps: Annotated[int, Interval(ge=0, le=60)] = 0
    """For a landmark: how many frames of its `props` play in a second."""
    lamp: Lamp | None = None
    """For a landmark: the light that it casts in the dark."""
    runs: Literal["road", "river"] | None = None
    """How it runs on beyond the edge of the board."""
    crossing: SceneryId | None = None
    """What is drawn where it leads across a river, which then flows on below."""
    trail: SceneryId | None = None
    """What is drawn on one or two tiles of open ground that interrupt it."""
    ripples: Picture | None = None
    """Looped on each of its tiles where it is still."""
    current: Picture | None = None
    """Looped on each of its tiles where it flows. It is drawn flowing down, and turned to fit."""
    afloat: bool = False
    """For a landmark: whether it needs no land in a landscape with a `sea`."""


@record
class Landmark:
    """Scenery at one place. It changes no rule."""

    scenery: SceneryId
    """What it is."""
    at: tuple[Place, Place]
    """Its tile: off the board, a hole, in a spawn zone, or terrain that is impassable or gives cover."""


@record
class MapLook:
    """How a map looks."""

    landscape: Annotated[str, Ref("landscape")] | None = None
    """Without it, the landscape is chosen to suit the terrain."""
    sky: SkyId | None = None
    """An effect with `Weather`, such as `sky_night`, in place of the landscape's."""
    scenery: dict[TerrainId, SceneryId] = field(default_factory=dict)
    """What it draws for these terrains, in place of the landscape's."""
    crossings: Annotated[tuple[Tile, ...], Len(0, 256)] = ()
    """Tiles that are drawn as their scenery's `crossing`, besides those that have a river on both sides."""
    landmarks: Annotated[tuple[Landmark, ...], Len(0, 64)] = ()
    """What stands at chosen places."""

    def __hash__(self) -> int:
        return hash((self.landscape, self.sky, self.landmarks))
