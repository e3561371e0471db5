"""`join`: straight into the room of an invitation."""

from typing import TYPE_CHECKING, Annotated

import typer

from trench_ecs.cli.common import ModOption
from trench_ecs.content.problems import BadInput, Problem

if TYPE_CHECKING:
    from trench_ecs.screens.screen import Game

CAUSES = {
    "net.no_invitation": "this is not an invitation, which begins with trench-join-",
    "net.invitation_cut": "the invitation is cut short, or a letter has changed; copy the whole line again",
    "net.invitation_newer": "the invitation is from a newer Trench ECS; update the game to use it",
}


def join(
    invitation: Annotated[list[str], typer.Argument(metavar="INVITATION", help="The line that a friend sent.")],
    mod: ModOption = None,
) -> None:
    """Go straight into the room of an invitation."""
    from trench_ecs.net.invitations import read_invitation
    from trench_ecs.net.protocol import Refused

    text = " ".join(invitation)
    try:
        read_invitation(text)
    except Refused as refusal:
        raise BadInput(Problem("", "INVITATION", CAUSES[refusal.reason.key])) from None

    def start(game: "Game") -> None:
        from trench_ecs.screens.online.opening import open_invitation

        open_invitation(game, text)

    from trench_ecs.window import launch

    launch.play(start, mod or [])
