"""The way from a pasted invitation straight into its room."""

from trench_ecs.net.client_parts.invitations import read_invitation
from trench_ecs.net.protocol import Refused
from trench_ecs.screens.online.forms import accept
from trench_ecs.screens.screen import Game


def open_invitation(game: Game, text: str) -> None:
    """To the user's seat in that room, or to a new one. If the text has no whole invitation, it says why."""
    try:
        accept(game, read_invitation(text))
    except Refused as refusal:
        game.screen.refuse(refusal.reason)
