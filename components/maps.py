"""Maps: rows of characters, a legend, and where the players start; and what the generator paints."""

from dataclasses import field
from typing import Annotated, ClassVar, Literal

from annotated_types import Interval, Len

from components.base import Amount, Definition, Few, Percent, Positive, Reach, Ref, Scale, Tile, record
from components.ground import TerrainId
from components.scenery import MapLook, SceneryId, SkyId

LONGEST_SIDE = 128
LONGEST_NAME = 24

Seat = Annotated[int, Interval(ge=0, le=3)]
Length = Annotated[int, Interval(ge=1, le=LONGEST_SIDE)]
Span = Annotated[int, Interval(ge=8, le=LONGEST_SIDE)]
Mark = Annotated[str, Len(1, 1)]


@record
class Ground:
    """What a character in a map's rows stands for."""

    terrain: Annotated[dict[TerrainId, Positive], Len(1)]
    """Terrain ids with weights. The match's seed draws one for each tile."""
    zone: Seat | None = None
    """The player whose spawn zone this is."""
    flag: Few | None = None
    """Tiles with the same number make up one flag, in a ruleset that has flags."""
    trench: bool = False
    """Whether it starts with a trench, in a ruleset that has trenches."""


@record
class Side:
    """Where one player starts."""

    hq: Tile
    """The top left tile of the HQ."""
    spawn: Annotated[tuple[Tile, ...], Len(1)] | None = None
    """The tiles on which bought units appear, in order. Without it: the whole zone, from the front."""
    home_column: Reach | None = None
    """The column from which the depth of a trench is counted. Without it: the HQ's outer column."""
    team: Seat | None = None
    """Players with the same number are allies. Without it, the player is alone."""
    gold: Amount | None = None
    """Starting gold, in place of the ruleset's."""


@record
class Placement:
    """A unit on the board."""

    prefab: Annotated[str, Ref("unit")]
    """What it is."""
    player: Seat
    """Whose it is."""
    at: Tile
    """Where it stands."""
    hp: Positive | None = None
    """Its HP, if not full."""
    ap: Few | None = None
    """Its action points, if not full."""
    level: Positive = 1
    """Its level."""
    stars: Positive = 1
    """Its stars."""
    morale: Amount = 0
    """Its morale."""
    name: Annotated[str, Len(0, LONGEST_NAME)] = ""
    """Its own name, which no language changes."""
    carries: Annotated[tuple[Annotated[str, Ref("kit")], ...], Len(0, 8)] = ()
    """Its kit, whose abilities it has."""
    perks: Annotated[tuple[Annotated[str, Ref("perk")], ...], Len(0, 9)] = ()
    """Its perks, likewise."""


@record
class Map(Definition):
    """A board."""

    KINDS: ClassVar = ("map",)

    id: str
    rows: Annotated[tuple[Annotated[str, Len(1, LONGEST_SIDE)], ...], Len(1, LONGEST_SIDE)]
    """The tiles, a character each, from the top. A space is a hole."""
    legend: dict[Mark, Ground]
    """What each character stands for."""
    sides: Annotated[tuple[Side, ...], Len(2, 4)]
    """One entry for each player."""
    name: str = ""
    """What players see."""
    units: tuple[Placement, ...] = ()
    """The units that the players start with."""
    look: MapLook | None = None
    """Its landscape, sky and landmarks."""


@record
class Feature:
    """One kind of thing that the generator paints."""

    shape: Literal["patch", "river", "road", "village", "belt", "site"]
    """How it is laid out. The shapes are painted in this order."""
    terrain: TerrainId
    """What it is made of."""
    count: Scale
    """How many each player gets on a map of the usual size, in hundredths: 50 is one on every other map."""
    size: Length = 1
    """A patch's tiles, a river's width, a village's radius, a belt's length or the steps to a site."""
    fill: Percent = 100
    """The share of a patch, a village's plots or a belt that is filled, and of a river that is no ford."""
    edge: TerrainId | None = None
    """What rims a patch, banks and fords a river, or paves a village."""
    crossing: TerrainId | None = None
    """What a road bridges water with, or a river's fords in place of its `edge`."""


@record
class Outline:
    """The usual generated map for one number of players."""

    size: tuple[Span, Span]
    """Its width and height."""
    smallest: tuple[Span, Span]
    """The least width and height."""
    flags: Few
    """How many flags it has."""
    camp: Length
    """The length of a spawn zone."""
    gold: tuple[Amount, ...] = ()
    """Starting gold by seat, in place of the ruleset's."""


@record
class Landscape(Definition):
    """A kind of country: how its maps look and sound, and what the generator paints on one."""

    KINDS: ClassVar = ("landscape",)

    id: str
    ground: TerrainId
    """The open field."""
    camp: TerrainId
    """The spawn zones."""
    ford: TerrainId
    """What leads across to ground that would be cut off."""
    features: Annotated[dict[str, Feature], Len(0, 12)]
    """What is painted on the field. A language names each under the key `feature.<key>`."""
    outlines: tuple[Outline, Outline, Outline]
    """For two, three and four players."""
    one_move: Few
    """How far three players' path costs to the flags may differ."""
    marks: dict[TerrainId, Mark]
    """The character for each terrain in the file. Others get a free letter."""
    name: str = ""
    """What players see."""
    scenery: dict[TerrainId, SceneryId] = field(default_factory=dict)
    """What is drawn for each terrain. Any other is drawn as its parent, or with its own `Sprite`."""
    pit: SceneryId | None = None
    """What is drawn in holes."""
    beyond: dict[SceneryId, Positive] = field(default_factory=dict)
    """What covers the country around the board, with weights."""
    sea: SceneryId | None = None
    """Water that begins a few tiles from the board, on every side."""
    ambience: str = ""
    """The name of one of the theme's sounds, which loops."""
    sky: SkyId | None = None
    """An effect with `Weather`, such as `sky_snow`, which always shows."""
