"""What a computer player is."""

from collections.abc import Iterable, Mapping
from typing import Any, Protocol

from components import Command, View
from systems.queries.lasting import has_abilities


class Bot(Protocol):
    """A view in, commands out. A bot's class is called with no arguments."""

    def play(self, view: View, seed: int) -> Iterable[Command | Mapping[str, Any]]:
        """One or more commands for `view.turn.player`. It is asked again while the turn lasts.

        The first must be legal. The rest are dropped from one that no longer is, and after one that
        ends the turn, draws new offers or reveals a unit.
        `seed` is for the bot's own random choices, and says nothing about the match's.
        """


def is_going_round(view: View, answers: int) -> bool:
    """Whether a player of ours should end its turn after so many answers. Abilities may make it endless."""
    return has_abilities(view.rules) and answers >= 30 + 6 * view.ruleset.economy.max_units
