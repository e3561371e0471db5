"""Moving and digging."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from components import Dig, Move, Moved, Tile
from components import movement as records
from systems.feature import Feature, UnitCommand
from systems.hooks import CAUTIONS
from systems.movement.cautions import movement_cautions
from systems.movement.checks import moves, why_not_dig, why_not_move
from systems.movement.system import MovementSystem


def _stretches_in_sight(event: Moved, seen: frozenset[Tile]) -> Iterator[Moved]:
    stretches = groupby(event.path, seen.__contains__)
    return (replace(event, path=tuple(tiles), halted=False) for visible, tiles in stretches if visible)


FEATURE = Feature(
    "movement",
    records,
    MovementSystem,
    commands=[
        UnitCommand(Dig, why_not_dig, lambda view, unit: [Dig(unit.tile)], order=10),
        UnitCommand(Move, why_not_move, moves, order=20, phase="move", exact=True),
    ],
    witnesses={Moved: _stretches_in_sight},
    answers=[CAUTIONS.by(movement_cautions, 40)],
    display=f"{__name__}.display",
)
