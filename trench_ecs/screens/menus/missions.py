"""The list of missions: the tutorial's, and any that mods bring."""

from functools import partial

from components.inputs import Action
from components.missions import Mission
from systems.frontend.interface.nodes import Node
from systems.queries.words import description_of, name_of, phrase
from trench_ecs.missions.checking import start
from trench_ecs.screens.battle.mission import begin_mission, single_missions
from trench_ecs.screens.campaign.briefing import Briefing
from trench_ecs.screens.parts import Pages, button, column, dialog, icon, line, text
from trench_ecs.screens.screen import Panel, Screen


class MissionList(Panel):
    def __init__(self, screen: Screen) -> None:
        super().__init__(screen)
        self._pages = Pages(5)

    def build(self) -> Node:
        lines = [
            line(
                Action("mission", mission.id),
                icon("hq", "big_icon"),
                column(
                    text("heading", name_of(mission)), text("detail", description_of(mission)), gap=0, grow=1
                ),
                height=84,
                gap=14,
                padding=(16, 0),
            )
            for mission in self._pages.of(single_missions(self.game.kit.catalog))
        ]
        return dialog(
            phrase("mission.title"),
            column(lines, gap=6),
            buttons=[self._pages.chooser(), button("back")],
            width=680,
        )

    def on_mission(self, id: str) -> None:
        catalog = self.game.kit.catalog
        mission = catalog.get(Mission, id)
        begin = partial(begin_mission, self.game, mission)
        if mission.briefing:
            with self.game.telling():
                self.screen.push(Briefing(self.screen, mission, start(mission, catalog).snapshot, begin))
        else:
            begin()

    def on_page(self, step: int) -> None:
        self._pages.turn(step)
