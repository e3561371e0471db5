"""Phases, turns, rounds, and the end of the match."""

from components import Command, Death, EndTurn, NextPhase, Redo, Resign, Undo, View
from components import phase as records
from systems.feature import Feature, PlayerCommand, Reaction
from systems.phase.system import PhaseSystem, defeat_by_loss
from systems.queries.words import phrase


def _allowed(command: Command, view: View) -> None:
    """Nothing but the end of the match stands in the way. What undo can reach is for `Match` to say."""


FEATURE = Feature(
    "phase",
    records,
    PhaseSystem,
    commands=[
        PlayerCommand(NextPhase, _allowed, lambda view: [NextPhase()], order=900),
        PlayerCommand(EndTurn, _allowed, lambda view: [EndTurn()], order=910),
        *(PlayerCommand(kind, _allowed, lambda view: []) for kind in (Resign, Undo, Redo)),
        PlayerCommand(records.Forfeit, lambda command, view: phrase("refusal.referee_only"), lambda view: []),
    ],
    reactions=[Reaction("after", Death, defeat_by_loss, order=900)],
    display=f"{__name__}.display",
)
