"""Which doctrine a sparring partner picks."""

from collections.abc import Mapping

from components import Doctrine, Hardening, PickDoctrine, Prefab, View
from systems.doctrines.queries import doctrines_of
from systems.hooks import DOCTRINE_HARM

LIKINGS = {"damage": 10, "slots": 150, "income": 5, "healing": 8, "movement": 70, "range": 150, "armour": 15}
"""Points for one more of a number, or for one percent more. Any other number gets 2."""


def pick_doctrine(view: View, likings: Mapping[str, int]) -> PickDoctrine | None:
    """`likings` are the plan's own, and replace the usual ones."""
    offered = [view.rules.prefabs[id] for id in doctrines_of(view, view.turn.player).offered]
    points = [_points(doctrine, {**LIKINGS, **likings}) for doctrine in offered]
    return PickDoctrine(points.index(max(points))) if points else None


def _points(doctrine: Prefab, likings: Mapping[str, int]) -> int:
    changes = sum(likings.get(one.stat, 2) * (one.add + one.percent) for one in doctrine[Doctrine].modifiers)
    hardening = doctrine.get(Hardening)
    return changes + (9 * hardening.percent if hardening else 0) + sum(DOCTRINE_HARM(doctrine)) // 2
