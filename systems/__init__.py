"""The systems. `frame.py` runs them, and `features.py` lists the folders that hold the rules."""

from importlib import import_module
from typing import TYPE_CHECKING

from systems.abilities.system import AbilitySystem
from systems.barrage.system import BarrageSystem
from systems.buildings.system import BuildingSystem
from systems.combat.system import CombatSystem
from systems.conditions.system import ConditionSystem
from systems.counters.system import CounterSystem
from systems.doctrines.system import DoctrineSystem
from systems.economy.system import EconomySystem
from systems.effects.system import EffectSystem
from systems.features import add_shipped
from systems.flags.system import FlagSystem
from systems.hiding.system import HidingSystem
from systems.merging.system import MergeSystem
from systems.missions.system import MissionSystem
from systems.morale.system import MoraleSystem
from systems.movement.system import MovementSystem
from systems.overwatch.system import OverwatchSystem
from systems.phase.system import PhaseSystem
from systems.reserve.system import ReserveSystem
from systems.score.system import ScoreSystem
from systems.skills.system import SkillSystem
from systems.terrain.system import TerrainSystem
from systems.transport.system import TransportSystem

if TYPE_CHECKING:
    from systems.frontend.animation import AnimationSystem
    from systems.frontend.audio import AudioSystem
    from systems.frontend.carrying import CarrySystem
    from systems.frontend.input import InputSystem
    from systems.frontend.markers import MarkerSystem
    from systems.frontend.physics import PhysicsSystem
    from systems.frontend.planning.system import OrderSystem
    from systems.frontend.render import RenderSystem
    from systems.frontend.threats.system import ThreatSystem
else:

    def __getattr__(name: str) -> type:
        """The screen's systems are imported when first asked for, as a match needs none of them."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("systems.frame"), name)


add_shipped()

__all__ = [
    "AbilitySystem",
    "AnimationSystem",
    "AudioSystem",
    "BarrageSystem",
    "BuildingSystem",
    "CarrySystem",
    "CombatSystem",
    "ConditionSystem",
    "CounterSystem",
    "DoctrineSystem",
    "EconomySystem",
    "EffectSystem",
    "FlagSystem",
    "HidingSystem",
    "InputSystem",
    "MarkerSystem",
    "MergeSystem",
    "MissionSystem",
    "MoraleSystem",
    "MovementSystem",
    "OrderSystem",
    "OverwatchSystem",
    "PhaseSystem",
    "PhysicsSystem",
    "RenderSystem",
    "ReserveSystem",
    "ScoreSystem",
    "SkillSystem",
    "TerrainSystem",
    "ThreatSystem",
    "TransportSystem",
]
