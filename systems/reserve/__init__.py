"""The reserve: field slots, selling and rearranging."""

from collections.abc import Iterator

from components import Arrange, Entity, Expand, Purse, Sell, View
from components import reserve as records
from systems.feature import Feature, PlayerCommand
from systems.hooks import PLAYER_STATE, UNIT_STATE
from systems.queries.board import in_reserve
from systems.reserve.checks import arrangements, sales, why_not_arrange, why_not_expand, why_not_sell
from systems.reserve.queries import field_slots
from systems.reserve.system import ReserveSystem


def _slots(view: View, player: int) -> Iterator[tuple[str, object]]:
    if view.ruleset.reserve:
        yield "slots", field_slots(view, player) if Purse in view.players[player] else None


def _place(view: View, unit: Entity) -> Iterator[tuple[str, object]]:
    if view.ruleset.reserve:
        yield "reserve", in_reserve(view, unit.tile)


FEATURE = Feature(
    "reserve",
    records,
    ReserveSystem,
    commands=[
        PlayerCommand(Expand, why_not_expand, lambda view: [Expand()], order=40, phase="buy"),
        PlayerCommand(Sell, why_not_sell, sales, order=60, phase="buy"),
        PlayerCommand(Arrange, why_not_arrange, arrangements, order=70, phase="buy"),
    ],
    answers=[PLAYER_STATE.by(_slots), UNIT_STATE.by(_place)],
    display=f"{__name__}.display",
)
