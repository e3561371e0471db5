"""`join`: straight into the room of an invitation."""

from pathlib import Path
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
    invitation: Annotated[
        list[str], typer.Argument(metavar="INVITATION", help="The line that a friend sent.")
    ],
    mod: ModOption = None,
) -> None:
    """Go straight into the room of an invitation. It also takes a turn by post, as a line or a file."""
    from trench_ecs.net.client_parts.invitations import is_invitation, read_invitation
    from trench_ecs.net.protocol import Refused
    from trench_ecs.post import is_turn, is_turn_file

    text = " ".join(invitation)
    is_file = not is_invitation(text) and is_turn_file(Path(text))
    try:
        if not (is_file or is_turn(text)):
            read_invitation(text)
    except Refused as refusal:
        raise BadInput(Problem("", "INVITATION", CAUSES[refusal.reason.key])) from None

    def start(game: "Game") -> None:
        game.open.title()
        with game.screen.world:
            game.open.dropped(Path(text)) if is_file else game.open.pasted(text)

    from trench_ecs.window import launch

    launch.play(start, mod or [])
