"""The systems, and the one line along which every frame runs.

screen world         match world                                   screen world
   Input    ──────▶  Phase → Movement → Combat → Economy  ──────▶  Animation → Render
           commands                                   events and a view
"""

from systems.frontend.animation import AnimationSystem
from systems.frontend.audio import AudioSystem
from systems.frontend.carrying import CarrySystem
from systems.frontend.input import InputSystem
from systems.frontend.markers import MarkerSystem
from systems.frontend.physics import PhysicsSystem
from systems.frontend.render import RenderSystem
from systems.rules.barrage import BarrageSystem
from systems.rules.combat import CombatSystem
from systems.rules.conditions import ConditionSystem
from systems.rules.doctrines import DoctrineSystem
from systems.rules.economy import EconomySystem
from systems.rules.flags import FlagSystem
from systems.rules.merge import MergeSystem
from systems.rules.mission import MissionSystem
from systems.rules.morale import MoraleSystem
from systems.rules.movement import MovementSystem
from systems.rules.overwatch import OverwatchSystem
from systems.rules.phase import PhaseSystem
from systems.rules.reserve import ReserveSystem
from systems.rules.score import ScoreSystem
from systems.rules.skills import SkillSystem
from systems.rules.terrain import TerrainSystem

INPUT_SYSTEMS = (InputSystem,)
RULE_SYSTEMS = (
    MissionSystem,
    *(PhaseSystem, MovementSystem, CombatSystem, EconomySystem, ScoreSystem),
    *(TerrainSystem, OverwatchSystem, FlagSystem, ReserveSystem, MergeSystem),
    *(MoraleSystem, SkillSystem, ConditionSystem, DoctrineSystem, BarrageSystem),
)
MOTION_SYSTEMS = (AnimationSystem, CarrySystem, PhysicsSystem, MarkerSystem)
OUTPUT_SYSTEMS = (AudioSystem, RenderSystem)

__all__ = [
    "AnimationSystem",
    "AudioSystem",
    "BarrageSystem",
    "CarrySystem",
    "CombatSystem",
    "ConditionSystem",
    "DoctrineSystem",
    "EconomySystem",
    "FlagSystem",
    "InputSystem",
    "MarkerSystem",
    "MergeSystem",
    "MissionSystem",
    "MoraleSystem",
    "MovementSystem",
    "OverwatchSystem",
    "PhaseSystem",
    "PhysicsSystem",
    "RenderSystem",
    "ReserveSystem",
    "ScoreSystem",
    "SkillSystem",
    "TerrainSystem",
]
