"""The battles of a run: from an encounter and a seed to a mission."""

from trench_ecs.encounters.making import mission_for
from trench_ecs.encounters.outline import Outline, bounty_earned, look_of, outline_of

__all__ = ["Outline", "bounty_earned", "look_of", "mission_for", "outline_of"]
