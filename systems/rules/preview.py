"""What a command would do, found by playing it on a copy of what the player knows."""

from collections import Counter
from typing import NamedTuple

from components import (
    MATCH_UID,
    Chronicle,
    Command,
    Damaged,
    Dice,
    Event,
    Fog,
    Purse,
    Shop,
    Tally,
    Veil,
    View,
)
from systems.queries.memo import per_view
from systems.rules.agenda import match_world, settle
from systems.rules.snapshots import restore, snapshot


class Preview(NamedTuple):
    command: Command
    events: list[Event]
    after: View

    def harm(self) -> Counter[int]:
        """The HP that each unit or HQ would lose, by uid."""
        lost: Counter[int] = Counter()
        for event in self.events:
            if isinstance(event, Damaged):
                lost[event.uid] += event.amount
        return lost


@per_view
def preview(view: View, command: Command) -> Preview:
    """Play a legal command on a copy. The result is exact unless fog or a random draw takes part."""
    with match_world():
        # Far down the count of uids, so that nothing new gets the uid of something that has just gone.
        restore(supposed(view, Dice(0, uids=2**40 + (view.entities[MATCH_UID].get(Dice) or Dice(0)).uids)))
        return Preview(command, settle(command), snapshot())


def supposed(view: View, dice: Dice, *more: object) -> View:
    """A snapshot with no fog, in which there is nothing but what the view shows. Hidden purses are empty.

    `more` are further components for its match entity.
    """
    match = view.entities[MATCH_UID].without(Veil).without(Fog).having(dice, *more)
    hidden = (seat for seat in view.players if Purse not in seat)
    return view.having(match, *(seat.having(Purse(0), Shop(), Tally(), Chronicle()) for seat in hidden))
