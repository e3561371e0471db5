"""A PettingZoo environment. It needs the extra `gym`."""

from trench_ecs.gym.environment import TrenchEnv, env

__all__ = ["TrenchEnv", "env"]
