"""Tells what a pasted text or a dropped file is, and hands it to whatever opens it."""

from pathlib import Path

from systems.queries.words import phrase
from trench_ecs.net.client_parts.invitations import is_invitation
from trench_ecs.post import is_turn, is_turn_file
from trench_ecs.screens.online.opening import open_invitation
from trench_ecs.screens.post import receive_turn
from trench_ecs.screens.screen import Game


def receive_text(game: Game, text: str) -> None:
    if is_turn(text):
        receive_turn(game, text)
    elif is_invitation(text):
        open_invitation(game, text)
    else:
        game.screen.refuse(phrase("my_games.strange_paste" if text.strip() else "my_games.empty_paste"))


def receive_file(game: Game, path: Path) -> None:
    if is_turn_file(path):
        receive_turn(game, path)
    else:
        game.install(path)
