"""The systems, and the one line along which every frame runs.

screen world         match world                                   screen world
   Input    ──────▶  Phase → Movement → Combat → Economy  ──────▶  Animation → Render
           commands                                   events and a view
"""

from systems.frontend.animation import AnimationSystem
from systems.frontend.audio import AudioSystem
from systems.frontend.input import InputSystem
from systems.frontend.markers import MarkerSystem
from systems.frontend.physics import PhysicsSystem
from systems.frontend.render import RenderSystem
from systems.rules.combat import CombatSystem
from systems.rules.economy import EconomySystem
from systems.rules.movement import MovementSystem
from systems.rules.phase import PhaseSystem
from systems.rules.score import ScoreSystem

INPUT_SYSTEMS = (InputSystem,)
RULE_SYSTEMS = (PhaseSystem, MovementSystem, CombatSystem, EconomySystem, ScoreSystem)
MOTION_SYSTEMS = (AnimationSystem, PhysicsSystem, MarkerSystem)
OUTPUT_SYSTEMS = (AudioSystem, RenderSystem)

__all__ = [
    "AnimationSystem",
    "AudioSystem",
    "CombatSystem",
    "EconomySystem",
    "InputSystem",
    "MarkerSystem",
    "MovementSystem",
    "PhaseSystem",
    "PhysicsSystem",
    "RenderSystem",
    "ScoreSystem",
]
