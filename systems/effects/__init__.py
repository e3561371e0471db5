"""The conditions and effects that skills and abilities share."""

from components import changes as records
from systems.effects import questions, steps
from systems.effects.system import EffectSystem
from systems.feature import Feature

FEATURE = Feature(
    "effects",
    records,
    EffectSystem,
    requirements=questions.RULES,
    effects=steps.RULES,
    display=f"{__name__}.display",
)
