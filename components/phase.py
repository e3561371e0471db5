"""Phases, turns and the end of a match."""

from typing import Literal

from components.base import record
from components.commands import Command
from components.events import Public
from components.match import Phase
from components.steps import Consequence, Signal


@record
class NextPhase(Command):
    """End this phase."""

    do: Literal["next_phase"] = "next_phase"


@record
class EndTurn(Command):
    """End this phase and the rest of the turn."""

    do: Literal["end_turn"] = "end_turn"


@record
class Resign(Command):
    """Give up the match."""

    do: Literal["resign"] = "resign"


@record
class Forfeit(Command):
    """Put a player out, whoever's turn it is. No player may send it: it is for `Match.referee`."""

    player: int
    do: Literal["forfeit"] = "forfeit"


@record
class BeginTurn(Consequence):
    """Give the turn to this player."""

    player: int
    round: int


@record
class PrepareTurn(Consequence):
    """Announces the `TurnStart`, unless a reaction to this step has ended the match."""

    player: int


@record
class PassTurn(Consequence):
    """Hands the turn on, unless that has already happened."""

    player: int
    round: int


@record
class CloseTurn(Signal):
    """A turn is over, after all that `TurnEnd` set off."""

    player: int
    ends_round: bool


@record
class Defeat(Consequence):
    """A player has lost: end the match, or go on without that player."""

    player: int


@record
class DecideAtLimit(Consequence):
    """The round limit is reached."""


@record
class PhaseChange(Signal):
    """The player's turn has gone on to a later phase."""

    player: int


@record
class Eliminate(Consequence):
    """A defeated player's things leave a match that goes on."""

    player: int


@record
class TurnBegan(Public):
    """A player's turn has begun."""

    player: int
    round: int
    event: Literal["turn_began"] = "turn_began"


@record
class PhaseBegan(Public):
    """A phase has begun."""

    player: int
    phase: Phase
    event: Literal["phase_began"] = "phase_began"


@record
class PlayerDefeated(Public):
    """A player is out, with all units, and the match goes on."""

    player: int
    event: Literal["player_defeated"] = "player_defeated"


@record
class MatchEnded(Public):
    """The match is over. A draw has no winner."""

    winner: int | None
    event: Literal["match_ended"] = "match_ended"
