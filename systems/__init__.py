"""The systems, and the one line along which every frame runs.

screen world         match world                                 screen world
   Input    ──────▶  Phase → Movement → Combat → Economy  ──────▶  Animation → Render
           commands                                   events and a view
"""

from systems.rules.combat import CombatSystem
from systems.rules.economy import EconomySystem
from systems.rules.movement import MovementSystem
from systems.rules.phase import PhaseSystem
from systems.rules.score import ScoreSystem

RULE_SYSTEMS = (PhaseSystem, MovementSystem, CombatSystem, EconomySystem, ScoreSystem)
