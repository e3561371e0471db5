"""Counters: numbers that a mod names."""

from components import MATCH_UID, Adjust, ChangeCounter, CounterChanged, Impact, Occasion, Step, Tile
from components import counters as records
from components.counters import DrawCounters
from components.requirements import CounterValue
from systems.counters.queries import adjustments, counter_state, value_for
from systems.counters.system import CounterSystem
from systems.effects.questions import about
from systems.effects.steps import FIRST, target_of
from systems.feature import EffectRule, Feature
from systems.hooks import MATCH_STATE, PLAYER_STATE, UNIT_STATE
from systems.queries.lasting import has_abilities


def _steps(effect: Adjust, impact: Impact, occasion: Occasion) -> list[Step]:
    return [ChangeCounter(target_of(impact), effect.counter, impact.amount, effect.set)]


def _if_known(event: CounterChanged, seen: frozenset[Tile]) -> list[CounterChanged]:
    return [event] if event.at in seen or (event.player is None and event.at is None) else []


FEATURE = Feature(
    "counters",
    records,
    CounterSystem,
    needed=has_abilities,
    # After the abilities of the round's start, so that they can still read the last draw.
    turn_start={46: DrawCounters},
    witnesses={CounterChanged: _if_known},
    answers=[
        UNIT_STATE.by(lambda view, unit: counter_state(view, unit, "unit")),
        PLAYER_STATE.by(lambda view, player: counter_state(view, view.players[player], "side")),
        MATCH_STATE.by(lambda view: counter_state(view, view.entities[MATCH_UID], "match")),
    ],
    requirements=[about(CounterValue, lambda asked, thing, now: value_for(now.view, thing, asked.counter))],
    effects=[EffectRule(Adjust, _steps, adjustments, FIRST)],
    display=f"{__name__}.display",
)
