"""The look, sound and pace of the game as a whole, and what each player prefers."""

from dataclasses import field
from typing import Annotated, ClassVar, Literal

from annotated_types import Interval, Len

from components.abilities import Abilities
from components.base import Asset, Definition, Percent, Picture, Ref, record
from components.looks import Effect
from components.physics import Physics
from components.widgets import Colour, Length

Milliseconds = Annotated[int, Interval(ge=1, le=60_000)]
Shades = tuple[Colour, Colour, Colour]


@record
class Pace:
    """How long things take at normal speed, in milliseconds."""

    step: Milliseconds
    """One tile of a move."""
    aim: Milliseconds
    """An attack, from its first frame to its last."""
    hit: Milliseconds
    """The flash and the draining bar."""
    fall: Milliseconds
    """A unit's death."""
    dig: Milliseconds
    """Digging."""
    number: Milliseconds
    """A rising number."""
    banner: Milliseconds
    """The banner of a new turn or phase."""
    notice: Milliseconds
    """A message over the game."""
    pause: Milliseconds
    """Between the commands of a computer player, or of a replay."""


@record
class Inks:
    """Colours that carry a meaning."""

    backdrop: Colour
    """Behind everything."""
    text: Colour
    """Words that have no other colour."""
    gold: Colour
    """Money, and what is picked out."""
    harm: Colour
    """Damage and errors."""
    good: Colour
    """What is well."""


@record
class Flourishes:
    """The effects for what has no weapon to name one."""

    dust: Effect
    """Arriving and digging."""
    reward: Effect
    """Loot and promotion."""
    ruin: Effect
    """A falling HQ."""
    merge: Effect
    """Units becoming one."""


@record
class Gamepad:
    """How every gamepad is read."""

    buttons: dict[str, str]
    """The action of each button, trigger, and direction of the d-pad or a stick."""
    dead_zone: Annotated[int, Interval(ge=5, le=95)]
    """How far a stick or trigger must go to count, in percent."""
    pan_speed: Length
    """How far a held direction pans the board in a second."""


@record
class Theme(Definition):
    """What the screen needs besides prefabs. The game uses the one whose id is `theme`."""

    KINDS: ClassVar = ("theme",)

    id: str
    window: tuple[Annotated[Length, Interval(ge=320)], Annotated[Length, Interval(ge=180)]]
    """The size that widgets are measured for."""
    tile: Annotated[int, Interval(ge=8, le=128)]
    """The side of a tile, in the pixels of its picture."""
    pace: Pace
    """How long things take."""
    inks: Inks
    """Colours that carry a meaning."""
    effects: Flourishes
    """General effects."""
    physics: Physics
    """How debris, smoke and commanders move."""
    stand_in: Picture
    """Drawn for whatever has no picture."""
    team_key: Shades
    """The light, mid and dark colours that turn into a team's."""
    neutral: Shades
    """What they turn into on something that nobody owns."""
    palettes: Annotated[dict[str, Annotated[tuple[Shades, ...], Len(2, 4)]], Len(1)]
    """Each team's light, mid and dark, by palette. The first palette is the default."""
    pictures: dict[str, Picture]
    """Marks and icons, by name."""
    keys: dict[str, str]
    """The default key of each action."""
    left_keys: dict[str, str]
    """The same for the left half of a split screen. An empty key leaves the action to its button."""
    right_keys: dict[str, str]
    """The same for the right half."""
    gamepad: Gamepad
    """How every gamepad is read."""
    sounds: dict[str, Annotated[str, Asset("sound")]] = field(default_factory=dict)
    """Effects and music, by name."""


@record
class Commander(Definition):
    """A face for a player, and a small figure on the board."""

    KINDS: ClassVar = ("commander",)

    id: str
    portrait: Picture = ""
    """A bust in the team's key colours. A picture that is left out is the first shipped commander's."""
    idle: Picture = ""
    """The figure's strip at rest."""
    run: Picture = ""
    """The figure's strip on the move."""
    name: str = ""
    """What players see."""
    description: str = ""
    """A line for the profile screen."""
    abilities: Abilities | None = None
    """What the side has, in a ruleset with `commanders`."""
    roster: tuple[Annotated[str, Ref("unit")], ...] | None = None
    """The units in the side's shop there, in place of the ruleset's."""


KeySet = Literal["keys", "left_keys", "right_keys"]
"""The fields that hold keys, in the theme and in the settings alike."""
Speed = Literal["slow", "normal", "fast", "instant"]


@record
class Settings:
    """One user's preferences. None of them changes a rule."""

    version: int = 2
    nickname: Annotated[str, Len(0, 24)] = ""
    commander: str = ""
    music: Percent = 50
    effects: Percent = 80
    fullscreen: bool = False
    interface_scale: Annotated[int, Interval(ge=70, le=150)] = 100
    speed: Speed = "normal"
    shake: bool = True
    palette: str = ""
    language: str = "en"
    auto_phase_end: bool = True
    keys: dict[str, str] = field(default_factory=dict)
    """The keys that differ from the theme's, by action."""
    left_keys: dict[str, str] = field(default_factory=dict)
    right_keys: dict[str, str] = field(default_factory=dict)
