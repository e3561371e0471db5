"""Phases, turns and the end of a match."""

from typing import Literal

from components.base import record
from components.commands import Command
from components.events import Public
from components.match import Phase
from components.steps import Consequence, Signal


@record
class NextPhase(Command):
    do: Literal["next_phase"] = "next_phase"


@record
class EndTurn(Command):
    do: Literal["end_turn"] = "end_turn"


@record
class Resign(Command):
    do: Literal["resign"] = "resign"


@record
class BeginTurn(Consequence):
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
    player: int
    ends_round: bool


@record
class Defeat(Consequence):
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
    player: int
    round: int
    event: Literal["turn_began"] = "turn_began"


@record
class PhaseBegan(Public):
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
    winner: int | None
    event: Literal["match_ended"] = "match_ended"
