"""The reserve: field slots, selling and rearranging."""

from typing import Literal

from components.base import Amount, Few, Percent, State, Tile, record
from components.commands import Command
from components.events import Private


@record
class ReserveRules:
    """The spawn zone as a reserve: its units cannot fire, and need a field slot to leave."""

    slots: Few
    """Field slots at the start."""
    max_slots: Few
    """The most that `expand` can bring them to."""
    expand_cost: Amount
    """The price of the first new slot."""
    expand_step: Amount
    """How much more each further one costs."""
    sale_percent: Percent
    """What a unit in the reserve sells for, in percent of its cost."""
    field_sale_percent: Percent
    """The same for a unit on the field."""


@record
class Slots(State):
    """How many field slots a player has bought."""

    bought: int = 0


@record
class Expand(Command):
    """Pay for room for one more unit on the field."""

    do: Literal["expand"] = "expand"


@record
class Sell(Command):
    """Give up the unit for gold."""

    unit: Tile
    do: Literal["sell"] = "sell"


@record
class Arrange(Command):
    """Moves a unit within the reserve. If another is there, they swap."""

    unit: Tile
    to: Tile
    do: Literal["arrange"] = "arrange"


@record
class Expanded(Private):
    """A player has room for more units on the field."""

    player: int
    slots: int
    cost: int
    event: Literal["expanded"] = "expanded"


@record
class Sold(Private):
    """A unit has been sold."""

    uid: int
    prefab: str
    player: int
    at: Tile
    gold: int
    event: Literal["sold"] = "sold"


@record
class Arranged(Private):
    """A unit has changed its place in the Buy phase."""

    uid: int
    prefab: str
    player: int
    at: Tile
    to: Tile
    event: Literal["arranged"] = "arranged"
