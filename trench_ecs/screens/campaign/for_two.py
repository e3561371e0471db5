"""The list of missions for two."""

from systems.frontend.interface.fitting import rows_that_fit
from systems.frontend.interface.nodes import Node
from systems.frontend.interface.widgets import button, column, dialog, text
from systems.queries.words import phrase
from trench_ecs.screens.campaign.mission import missions_for_two
from trench_ecs.screens.campaign.mission_list import MissionList, mission_line


class MissionsForTwo(MissionList):
    def build(self) -> Node:
        catalog, self._pages.size = self.game.resources.catalog, rows_that_fit(90, 4, besides=50)
        lines = [mission_line(one, catalog) for one in self._pages.of(missions_for_two(catalog))]
        return dialog(
            phrase("room.for_two"),
            column(lines, gap=6),
            text("faded", phrase("room.for_two_about")),
            buttons=[self._pages.chooser(), button("back")],
            width=820,
        )
