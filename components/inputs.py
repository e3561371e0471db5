"""What a player does to a screen, in pixels from its top left, and what the screen makes of it."""

from dataclasses import dataclass, field
from typing import Any, Literal

from components.base import Tile, record
from components.commands import Command
from components.content import Phrase

MouseButton = Literal["left", "middle", "right"]


@record
class PointerMoved:
    x: float
    y: float


@record
class PointerPressed:
    x: float
    y: float
    button: MouseButton = "left"
    clicks: int = 1
    """2 for the second press of a double click, and so on."""
    shift: bool = False


@record
class PointerReleased:
    x: float
    y: float
    button: MouseButton = "left"


@record
class Scrolled:
    notches: float
    """Up is positive. A trackpad sends fractions."""


@record
class KeyPressed:
    key: str
    """A lower-case name with its modifiers, such as `d`, `space` or `shift+tab`."""


@record
class KeyReleased:
    key: str


@record
class Typed:
    text: str


@record
class PadPressed:
    button: str
    """Such as `a`, `lefttrigger`, `dpad_up` or `rightstick_left`."""
    pad: int = 0


@record
class PadReleased:
    button: str
    pad: int = 0


PointerGesture = PointerMoved | PointerPressed | PointerReleased
Gesture = PointerGesture | Scrolled | KeyPressed | KeyReleased | Typed | PadPressed | PadReleased


@record
class Action:
    """A request to the screen, as a command is a request to the match."""

    name: str
    value: Any = None


@record
class Caret:
    """Where typing goes in a text field. Places are counts of characters."""

    field: Action
    text: str
    at: int
    anchor: int
    """The other end of the selection."""
    first: int = 0
    """The first character that was in sight."""
    earlier: "Caret | None" = None
    """What undo goes back to."""


@dataclass(slots=True)
class Gestures:
    """Input that is waiting for the InputSystem."""

    queue: list[Gesture] = field(default_factory=list)


@dataclass(slots=True)
class Outbox:
    """What input came to. The screen carries it away."""

    commands: list[Command] = field(default_factory=list)
    actions: list[Action] = field(default_factory=list)
    refusals: list[Phrase] = field(default_factory=list)


@dataclass(slots=True)
class Pointer:
    x: float = -1
    y: float = -1
    pressed: Action | None = None
    """The control that the left button went down on."""
    dragged: float | None = None
    """How far it has gone since a button went down on the board."""
    grabbed: int | None = None
    """The uid of the unit that it went down on, if that can be picked up."""
    selecting: bool = False
    """Whether a drag selects text."""
    scrolled: float = 0
    """The notches that have not yet added up to a page."""
    lingered: tuple[Tile | None, float] = None, 0
    """The tile that it is on, and for how many seconds it has been there."""
    travelled: float = 0
    """The seconds since it left the tile that it last rested on."""


@dataclass(slots=True)
class Focus:
    """Where input goes."""

    layer: int = 0
    """The top panel, which alone takes input."""
    control: Action | None = None
    """The control under the pointer, or the one that the keys have walked to."""
    by_keys: bool = False
    """Whether the keys or a gamepad, and not the pointer, were used last."""
    by_pad: bool = False
    """Whether it was a gamepad. Buttons then show its bindings."""
    editing: Action | None = None
    """The text field that takes typing."""
    caret: Caret | None = None
    capturing: bool = False
    """Whether the next key is wanted as a key, and not for its action."""
    held: set[str] = field(default_factory=set)
    """The actions whose keys are down."""


@dataclass(slots=True)
class Selection:
    """What the player is pointing at on the board."""

    unit: int | None = None
    """The uid of the unit that the next click commands."""
    aiming: bool = False
    """Whether that click uses a skill."""
    carrying: bool = False
    """Whether it is being dragged."""
    cursor: Tile | None = None
    threats: bool = False
    """Whether the tiles that the enemy can hit are shown."""
    hint: Command | None = None
    free: bool = False
    """Whether a click only reports its tile, as the action `tile`, and commands nobody."""
    aim: tuple[Command, ...] = ()
    """While aiming: commands that wait for a `target`. With none, the skill of the unit's morale is meant."""
    post: tuple[int, int, Tile] | None = None
    """A unit, a target, and the firing tile that the player has stepped to for these two."""
    rested: Tile | None = None
    """The tile that the pointer rested on just before it went to an enemy."""
    guided: bool = False
    """Whether a tutorial waits for one command, so that a click may stand for no more than one."""
    last_player: int | None = None
    """The player who last had the turn at this screen."""
