"""How a script shows on the screen. The battle screen shows its speeches."""

from components.scripts import GoalsChanged
from systems.frontend.acting.actor import brief_scene
from systems.missions import words

__all__ = ["words"]

brief_scene(GoalsChanged, "promotion")
