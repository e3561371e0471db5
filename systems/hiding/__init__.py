"""Hiding: units and clouds that the enemy does not see, fog or no fog."""

from components import Attack, Damage, Destroy, Hide
from components import hiding as records
from components.hiding import HideAgain
from systems.effects.queries import touched
from systems.effects.steps import FIRST, leave_on
from systems.feature import EffectRule, Feature, Reaction
from systems.hiding.queries import hides_from, is_hiding, keeps_secret
from systems.hiding.system import HidingSystem, by_firing, by_harm
from systems.hooks import HIDDEN, SECRET, UNIT_STATE
from systems.queries.lasting import can_hide

FEATURE = Feature(
    "hiding",
    records,
    HidingSystem,
    needed=can_hide,
    reactions=[
        Reaction("before", Attack, by_firing),
        Reaction("before", Damage, by_harm),
        Reaction("before", Destroy, by_harm),
    ],
    turn_start={6: HideAgain},
    answers=[
        HIDDEN.by(hides_from),
        SECRET.by(keeps_secret),
        UNIT_STATE.by(lambda view, unit: [("hidden", is_hiding(view, unit))] if can_hide(view.rules) else []),
    ],
    effects=[
        EffectRule(
            Hide, leave_on, lambda effect, now: touched(effect, now, things=True), FIRST + 1, lasts=True
        )
    ],
    display=f"{__name__}.display",
)
