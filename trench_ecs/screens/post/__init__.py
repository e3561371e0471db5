"""The screens of play by post."""

from trench_ecs.screens.post.opening import new_game, open_game, receive_turn

__all__ = ["new_game", "open_game", "receive_turn"]
