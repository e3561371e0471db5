"""Setting up a battle for a split screen."""

from components import Owner
from systems.frontend.interface.nodes import Node
from systems.frontend.interface.widgets import icon, key_name, row, text
from systems.queries.words import joined, phrase, team_name
from trench_ecs.match import Match
from trench_ecs.saves.file import Details
from trench_ecs.screens.menus.setup import SetupForm
from trench_ecs.screens.seats import HUMAN
from trench_ecs.screens.split.half import KEY_SETS


class SplitSetup(SetupForm):
    TITLE, MEMORY, FOG, SIDES = "split.title", "split", False, 2

    @property
    def seats(self) -> tuple[str, ...]:
        return HUMAN, HUMAN

    def seat_row(self, seat: int) -> Node:
        keys = self.game.resources.keys_in(KEY_SETS[seat])
        names = [key_name(keys.get(action, "")) for action in ("up", "left", "down", "right", "confirm")]
        return row(
            text("heading", team_name(seat), Owner(seat), width=76),
            icon("human", "big_icon"),
            text("body", phrase("split.seat", keys=joined("list", names), number=seat + 1), grow=1),
            gap=10,
            grow=1,
        )

    def open(self, match: Match) -> None:
        self.game.open.match(match, Details(split=True, look=self._preview().look))
