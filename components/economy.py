"""Gold, income and the shop."""

from typing import Annotated, Literal

from annotated_types import Interval, Len

from components.base import Amount, Percent, Positive, State, Tile, record
from components.commands import Command
from components.events import Private
from components.steps import Consequence


@record
class EconomyRules:
    """What a player starts with, and may hold."""

    starting_gold: Amount | Annotated[tuple[Amount, ...], Len(1, 4)]
    """One amount for all, or one for each seat."""
    max_gold: Amount
    """Gold past this is lost."""
    max_units: Amount
    """The largest army."""


@record
class TierOdds:
    """The shop's odds for armies of at least some value."""

    from_value: Amount
    """The cost of all the player's units at the start of the turn."""
    odds: Annotated[tuple[Amount, ...], Len(1, 5)]
    """The weights of tier 1, tier 2 and so on."""


@record
class ShopRules:
    """What can be bought in the Buy phase."""

    offers: Annotated[int, Interval(ge=1, le=6)]
    """Offers in each turn."""
    reroll_cost: Amount
    """The price of new offers."""
    extra_offers: Annotated[int, Interval(ge=0, le=4)]
    """How many more offers can be paid for."""
    extra_offer_cost: Amount
    """The price of each."""
    lock: bool = False
    """Whether the offers can be kept for the next turn."""
    tiers: tuple[TierOdds, ...] = ()
    """In rising order of `from_value`. Without them, units are drawn by weight alone."""


@record
class IncomeRules:
    """Gold at the start of a turn: the sum of the base, flags, interest and trenches."""

    from_round: Positive
    """The first round that pays."""
    base: Amount
    """Gold for a player with nobody in a trench."""
    depth_per_mille: Amount = 0
    """What each column of a trench's depth adds, in thousandths of `base` plus the player's gold."""
    per_flag: Amount = 0
    """Gold for each flag held."""
    interest: Percent = 0
    """A share of the player's gold, in percent."""
    max_interest: Amount | None = None
    """The most interest."""
    per_distance: Amount = 0
    """Gold for each tile between a unit in a trench and its HQ."""
    max_per_trench: Amount | None = None
    """The most of that for one unit."""
    max_from_trenches: Amount | None = None
    """The most of that in all."""


@record
class Purse(State):
    """A player's gold."""

    gold: int


@record
class Shop(State):
    """A player's offers, as prefab ids. A sold one is `None`."""

    offers: tuple[str | None, ...] = ()
    extras: int = 0
    locked: bool = False
    army_value: int = 0
    """What the odds of the tiers go by, in a shop that has tiers."""


@record
class Buy(Command):
    """Buy the offer at this place in the shop."""

    offer: int
    do: Literal["buy"] = "buy"


@record
class Reroll(Command):
    """Pay for new offers."""

    do: Literal["reroll"] = "reroll"


@record
class ExtraOffer(Command):
    """Pay for one more offer."""

    do: Literal["extra_offer"] = "extra_offer"


@record
class Lock(Command):
    """Locks the offers, or unlocks them."""

    do: Literal["lock"] = "lock"


@record
class PayIncome(Consequence):
    """Pay a player the turn's income."""

    player: int


@record
class Restock(Consequence):
    """Draw a player's offers."""

    player: int
    reroll: bool = False


@record
class IncomePaid(Private):
    """A player has been paid for this turn."""

    player: int
    gold: int
    event: Literal["income_paid"] = "income_paid"


@record
class OffersDrawn(Private):
    """A player's shop has new offers."""

    player: int
    event: Literal["offers_drawn"] = "offers_drawn"


@record
class Bought(Private):
    """A unit has been bought."""

    uid: int
    prefab: str
    player: int
    at: Tile
    cost: int
    event: Literal["bought"] = "bought"


@record
class Looted(Private):
    """A unit has picked up gold."""

    uid: int
    player: int
    at: Tile
    gold: int
    event: Literal["looted"] = "looted"


@record
class ShopLocked(Private):
    """A player has locked or unlocked the shop."""

    player: int
    locked: bool
    event: Literal["shop_locked"] = "shop_locked"
