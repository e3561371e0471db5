"""All that a player can decide in a run. A `soldier` is a veteran's number."""

from components import record
from trench_ecs.march.state import Offer


@record
class Go:
    """Go on to this place of the next stage."""

    place: int


@record
class Fight:
    """Begin the battle. From here on, only its end moves the run on."""

    attempt: str = ""
    """A token that ties the battle's save to the run."""


@record
class Take:
    """Take one of a reward's offers."""

    offer: Offer


@record
class Decline:
    """Take gold in place of a reward."""


@record
class BuyOffer:
    offer: Offer


@record
class HealSoldier:
    """Have a depot heal a soldier, as far as the gold goes."""

    soldier: int


@record
class SellKit:
    """Sell a piece of kit from the stash."""

    kit: str


@record
class MoveOn:
    """Leave a depot, or an event that has no answer left."""


@record
class Answer:
    """Take an event's option."""

    option: int
    soldier: int | None = None
    """For an option that asks for one."""


@record
class PickPerk:
    soldier: int
    perk: str


@record
class Equip:
    """Give a soldier a piece of kit from the stash."""

    soldier: int
    kit: str


@record
class Unequip:
    soldier: int
    kit: str


@record
class Bench:
    """Keep a soldier out of the next battle, or put one back in."""

    soldier: int
    resting: bool = True


@record
class MergeSoldiers:
    """Merge two of a kind. The first stays, with one more star."""

    soldier: int
    other: int


@record
class Dismiss:
    soldier: int


@record
class Rename:
    soldier: int
    name: str


@record
class GiveUp:
    """End the run."""


Arrangement = Equip | Unequip | Bench | MergeSoldiers | Dismiss | Rename
"""What can be done with the company at any time outside a battle."""
Choice = (
    Go
    | Fight
    | Take
    | Decline
    | BuyOffer
    | HealSoldier
    | SellKit
    | MoveOn
    | Answer
    | PickPerk
    | GiveUp
    | Arrangement
)
