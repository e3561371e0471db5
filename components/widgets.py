"""Components of interface prefabs. Lengths are pixels of a 1280 × 720 window, and grow with the window."""

from typing import Annotated, Literal

from annotated_types import Interval

from components.base import Look, Percent, Picture, record

Length = Annotated[int, Interval(ge=0, le=4096)]
Channel = Annotated[int, Interval(ge=0, le=255)]
Colour = tuple[Channel, Channel, Channel]
Alignment = Literal["start", "centre", "end"]


@record
class Layout(Look):
    """Its size, and how its children are arranged."""

    flow: Literal["row", "column", "stack"] = "row"
    """Side by side, one below another, or on top of each other."""
    width: Length | None = None
    """Without it, as wide as its content."""
    height: Length | None = None
    """Without it, as high as its content."""
    max_width: Length | None = None
    """The most that its content or `grow` can make it."""
    grow: Percent = 0
    """Its share of the room that is left along its parent's flow."""
    padding: tuple[Length, Length] = (0, 0)
    """Room inside its edge: across, and down."""
    gap: Length = 0
    """Room between its children."""
    justify: Alignment = "start"
    """Where its children go along the flow."""
    align: Alignment | Literal["stretch"] = "centre"
    """Where its children go across the flow."""
    wrap: bool = False
    """Whether a row that has no room for its children goes on in another line."""


@record
class Frame(Look):
    """Its background."""

    image: Picture | None = None
    """A nine-slice, its border a sixth of its side. Four frames are normal, hover, pressed and disabled."""
    fill: Colour | None = None
    """A plain colour."""
    opacity: Percent = 100
    """How solid it is."""


@record
class Text(Look):
    """The style of the words in it, and in its children that have no colour of their own."""

    size: Annotated[int, Interval(ge=6, le=200)] = 16
    """The height of the type."""
    colour: Colour | None = None
    """Red, green and blue. Without it, its parent's."""
    bold: bool = False
    """Whether the type is heavy."""
    align: Alignment = "start"
    """Where each line goes."""
    lines: Annotated[int, Interval(ge=1, le=100)] = 1
    """How many lines it may wrap onto. What is still too long is shrunk a little, then cut."""


@record
class Button(Look):
    """It can be pressed. The prefab's name is its label, `description` its tooltip, `Sprite` its icon."""

    action: str = ""
    """What it asks its screen to do. The key that is bound to this action presses it."""
    labelled: bool = True
    """Whether the label is shown beside the icon."""


@record
class Bar(Look):
    """It shows a share of something."""

    colour: Colour
    """Of the filled part."""
    trough: Colour = (24, 18, 20)
    """Of the empty part."""


@record
class Slider(Look):
    """Its bar can be dragged."""

    knob: Picture
    """The handle."""


@record
class TextField(Look):
    """It takes typing."""

    limit: Annotated[int, Interval(ge=1, le=200)] = 24
    """The most characters."""
