"""Why a command is not allowed, in a player's words. A command with no such reason is legal."""

from components import Command, Phrase, Purse, View
from systems.queries.refusals import buying
from systems.queries.refusals.common import objection, why_not_act
from systems.queries.refusals.orders import why_not_skill
from systems.queries.words import phrase

__all__ = ["buying", "why_not", "why_not_act", "why_not_skill"]


def why_not(view: View, command: Command) -> Phrase | None:
    """The reason why the player whose turn it is may not do this, or `None`."""
    if view.outcome:
        return phrase("refusal.match_over")
    if Purse not in view.players[view.turn.player]:
        # This is an enemy's fogged view, which cannot tell.
        return phrase("refusal.not_your_turn")
    return objection(command, view)
