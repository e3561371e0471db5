"""Play by post: each player's game holds the whole match, and turns travel as lines of text."""

from trench_ecs.post.lines import is_turn, is_turn_file
from trench_ecs.post.listing import PostGame, games_under_way
from trench_ecs.post.store import forget

__all__ = ["PostGame", "forget", "games_under_way", "is_turn", "is_turn_file"]
