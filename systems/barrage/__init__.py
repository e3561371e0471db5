"""Barrage: kills call down shells, which the enemy has a turn to get away from."""

from collections.abc import Iterator

from components import Barrage, CallBarrage, Death, Eliminate, Incoming, LandShells, Prefab, Tile, View
from components import barrage as records
from components.barrage import CancelShells
from components.base import Definition
from systems.barrage.system import BarrageSystem
from systems.feature import Feature, Reaction
from systems.hooks import CLOUD_STATE, DOCTRINE_HARM, DOUBTS, HARM_AT_TURN_END, Finding


def _falling(view: View, player: int) -> list[tuple[Tile, int]]:
    marks = view.holding(Incoming)
    return [(mark.tile, mark[Incoming].damage) for mark in marks if mark[Incoming].victim == player]


def _in_a_good_turn(doctrine: Prefab) -> list[int]:
    return [barrage.damage * sum(barrage.shells[:2])] if (barrage := doctrine.get(Barrage)) else []


def _doubts(doctrine: Definition) -> Iterator[Finding]:
    if isinstance(doctrine, Prefab) and (barrage := doctrine.get(Barrage)) and not any(barrage.shells):
        yield ("components", "Barrage", "shells"), "with no shells, this does nothing"


FEATURE = Feature(
    "barrage",
    records,
    BarrageSystem,
    on=lambda rules: rules.doctrines,
    reactions=[
        Reaction(
            "after",
            Death,
            lambda death: [] if death.killer is None else [CallBarrage(death.killer)],
            order=30,
        ),
        Reaction("after", Eliminate, lambda step: [CancelShells(step.player)]),
    ],
    turn_end={30: LandShells},
    answers=[
        CLOUD_STATE.by(lambda cloud: [("damage", cloud[Incoming].damage)] if Incoming in cloud else []),
        HARM_AT_TURN_END.by(_falling),
        DOUBTS.by(_doubts),
        DOCTRINE_HARM.by(_in_a_good_turn),
    ],
    display=f"{__name__}.display",
)
