"""Transport: units that ride in others."""

from components import Command, Impact, Load, Occasion, Step, Unload
from components import transport as records
from components.transport import Disembark, Embark, LosePassengers
from systems.effects.steps import BRINGING, MOVING, target_of
from systems.feature import EffectRule, Feature, Reaction
from systems.hooks import UNIT_STATE
from systems.queries.lasting import has_abilities
from systems.rules.snapshots import number_of
from systems.transport.queries import loading, passenger_state, unloading
from systems.transport.system import TransportSystem


def _load(effect: Load, impact: Impact, occasion: Occasion) -> list[Step]:
    return [Embark(target_of(impact), number_of(occasion.actor), effect.capacity)]


def _look_for_strays(command: Command) -> list[Step]:
    return [LosePassengers()]


FEATURE = Feature(
    "transport",
    records,
    TransportSystem,
    needed=has_abilities,
    # After the abilities, so that a carrier that is destroyed can still unload.
    reactions=[Reaction("after", Command, _look_for_strays, order=60)],
    answers=[UNIT_STATE.by(passenger_state)],
    effects=[
        EffectRule(Load, _load, loading, MOVING),
        EffectRule(
            Unload, lambda _, hit, now: [Disembark(target_of(hit), hit.tile)], unloading, BRINGING - 1
        ),
    ],
    display=f"{__name__}.display",
)
