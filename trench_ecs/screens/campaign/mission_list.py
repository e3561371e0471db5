"""The list of missions: the tutorial's, and any that mods bring."""

from functools import partial

from components import Catalog, Ruleset
from components.inputs import Action
from components.missions import Mission
from systems.frontend.interface.fitting import rows_that_fit
from systems.frontend.interface.nodes import Node
from systems.frontend.interface.widgets import Pages, button, column, dialog, icon, line, row, text
from systems.queries.words import description_of, name_of, phrase
from trench_ecs.match import start_mission
from trench_ecs.screens.campaign.briefing import Briefing
from trench_ecs.screens.campaign.mission import begin_mission, single_missions
from trench_ecs.screens.screen import Panel, Screen
from trench_ecs.screens.seats import HUMAN


class MissionList(Panel):
    def __init__(self, screen: Screen) -> None:
        super().__init__(screen)
        self._pages = Pages(5)

    def build(self) -> Node:
        catalog = self.game.resources.catalog
        missions, self._pages.size = single_missions(catalog), rows_that_fit(90, 5)
        lines = [_entry(one, catalog, is_first=one is missions[0]) for one in self._pages.of(missions)]
        return dialog(
            phrase("mission.title"),
            column(lines, gap=6),
            buttons=[self._pages.chooser(), button("back")],
            width=680,
        )

    def on_split_screen(self, id: str) -> None:
        self.on_mission(id, split=True)

    def on_mission(self, id: str, split: bool = False) -> None:
        catalog = self.game.resources.catalog
        mission = catalog.get(Mission, id)
        begin = partial(begin_mission, self.game, mission, split)
        if mission.briefing:
            with self.game.telling():
                self.screen.push(
                    Briefing(self.screen, mission, start_mission(mission, catalog).snapshot, begin)
                )
        else:
            begin()

    def on_page(self, step: int) -> None:
        self._pages.turn(step)


def _entry(mission: Mission, catalog: Catalog, is_first: bool) -> Node:
    """The first is lit, as the one to begin with."""
    ruleset = catalog.find(Ruleset, str(mission.scenario.get("ruleset")))
    heading = row(text("heading", name_of(mission), grow=1), ruleset and text("small", name_of(ruleset)))
    about = column(heading, text("detail", description_of(mission)), gap=0, grow=1)
    entry = line(
        Action("mission", mission.id),
        icon("hq", "big_icon"),
        about,
        chosen=is_first,
        height=84,
        gap=14,
        padding=(16, 0),
        grow=1,
    )
    is_for_two = mission.players == (HUMAN, HUMAN) and not mission.scenario.get("fog")
    return row(entry, is_for_two and button("split_screen", value=mission.id, width=190), gap=6)
