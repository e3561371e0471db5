"""Trench ECS: a turn-based tactics game. `__all__` is the public API."""

from trench_ecs import hidden_packages  # noqa: F401 (it checks the imports below)
from trench_ecs.heap import collector_paused

with collector_paused():
    from components import View
    from systems.queries.options import legal_commands
    from trench_ecs.ai.bot import Bot
    from trench_ecs.ai.public import computer, play_turn
    from trench_ecs.content.problems import BadInput
    from trench_ecs.engine.errors import IllegalCommand
    from trench_ecs.match import Match
    from trench_ecs.plugins import add_plugins

add_plugins()

__all__ = ["BadInput", "Bot", "IllegalCommand", "Match", "View", "computer", "legal_commands", "play_turn"]
