"""Overwatch: a unit in a trench fires once in the enemy's turn."""

from collections.abc import Iterator

from components import Arrive, Entity, Ruleset, StandDown, StandWatch, View
from components import overwatch as records
from components.base import Definition
from components.overwatch import overwatch_percent
from systems.feature import Feature, Reaction
from systems.hooks import DOUBTS, FREE_SHOTS, HARM_ON_ARRIVAL, UNIT_STATE, Finding
from systems.overwatch.queries import fire_drawn, is_watching, watch_power
from systems.overwatch.system import OverwatchSystem, notice_arrival


def _watching(view: View, unit: Entity) -> Iterator[tuple[str, object]]:
    if (watching := is_watching(view, unit)) or view.ruleset.terrain:
        yield "watching", watching


def _doubts(rules: Definition) -> Iterator[Finding]:
    for kind in ("direct", "shells", "assault"):
        if isinstance(rules, Ruleset) and not rules.trench and overwatch_percent(getattr(rules.combat, kind)):
            yield ("combat", kind, "overwatch"), 'this does nothing: there is no "trench"'


FEATURE = Feature(
    "overwatch",
    records,
    OverwatchSystem,
    on=lambda rules: any(
        map(overwatch_percent, (rules.combat.direct, rules.combat.shells, rules.combat.assault))
    ),
    reactions=[Reaction("after", Arrive, notice_arrival)],
    turn_start={10: StandDown},
    turn_end={50: StandWatch},
    answers=[
        UNIT_STATE.by(_watching),
        HARM_ON_ARRIVAL.by(fire_drawn),
        DOUBTS.by(_doubts),
        FREE_SHOTS.by(lambda view, unit: [watch_power(view, unit)]),
    ],
    display=f"{__name__}.display",
)
