"""Trench ECS: a turn-based tactics game. `__all__` is the public API."""

from trench_ecs.content.problems import BadInput
from trench_ecs.match.errors import IllegalCommand
from trench_ecs.match.match import Match

__all__ = ["BadInput", "IllegalCommand", "Match"]
