"""The lists of missions: the tutorial, and the missions, campaigns and maps that are the player's own."""

from dataclasses import replace
from functools import partial

from components import Campaign, Catalog, Map, Mission, Phrase, Ruleset
from components.inputs import Action
from systems.frontend.interface.fitting import rows_that_fit
from systems.frontend.interface.nodes import Node
from systems.frontend.interface.widgets import Pages, button, column, dialog, icon, line, row, text
from systems.queries.words import description_of, name_of, phrase
from trench_ecs.match import start_mission
from trench_ecs.mods.exporting import Work, own_works
from trench_ecs.screens.campaign.briefing import Briefing
from trench_ecs.screens.campaign.mission import begin_mission, single_missions, tutorials
from trench_ecs.screens.menus.exporting import export
from trench_ecs.screens.menus.remembered import recalled, remember
from trench_ecs.screens.menus.setup import SetupForm
from trench_ecs.screens.screen import Panel, Screen
from trench_ecs.screens.seats import are_two_at_first


class MissionList(Panel):
    """The tutorial. Its first mission is lit, as the one to begin with."""

    def __init__(self, screen: Screen) -> None:
        super().__init__(screen)
        self._pages = Pages(5)

    def build(self) -> Node:
        catalog = self.game.resources.catalog
        missions, self._pages.size = tutorials(catalog), rows_that_fit(90, 5)
        lines = [mission_line(one, catalog, lit=one is missions[0]) for one in self._pages.of(missions)]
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
        if not (mission := catalog.find(Mission, id)):
            return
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


class OwnMissions(MissionList):
    """What the editor has made, and mods and friends have brought. Each can be played and exported."""

    def build(self) -> Node:
        catalog, self._pages.size = self.game.resources.catalog, rows_that_fit(90, 5, besides=44)
        singles = single_missions(catalog)
        works = [one for one in own_works(catalog) if not isinstance(one, Mission) or one in singles]
        works.sort(key=lambda one: (Mission, Campaign, Map).index(type(one)))
        lines = [
            row(_work_line(one, catalog), button("export_work", value=one.id, width=150), gap=6)
            for one in self._pages.of(works)
        ]
        return dialog(
            phrase("own.title"),
            column(lines, gap=6) if lines else text("prose", phrase("own.none")),
            text("faded", phrase("own.drop")),
            buttons=[self._pages.chooser(), button("editor"), button("back")],
            width=820,
        )

    def on_campaign(self, id: str) -> None:
        self.game.open.campaign(id)

    def on_map(self, id: str) -> None:
        unwritten = self.game.unwritten
        remember(
            SetupForm.MEMORY, replace(recalled(SetupForm.MEMORY, unwritten), map=id, teams=()), unwritten
        )
        self.screen.push(SetupForm(self.screen))

    def on_export_work(self, id: str) -> None:
        export(self.screen, id)

    def on_editor(self) -> None:
        self.game.open.editor()


def _work_line(work: Work, catalog: Catalog) -> Node:
    if isinstance(work, Mission):
        return mission_line(work, catalog)
    if isinstance(work, Campaign):
        return _line(
            work, "work_campaign", phrase("own.campaign", count=len(work.missions)), description_of(work)
        )
    about = phrase(
        "own.map_size", width=max(map(len, work.rows)), height=len(work.rows), count=len(work.sides)
    )
    return _line(work, "work_map", phrase("own.map"), about)


def mission_line(mission: Mission, catalog: Catalog, lit: bool = False) -> Node:
    ruleset = catalog.find(Ruleset, str(mission.scenario.get("ruleset")))
    entry = _line(mission, "hq", name_of(ruleset) if ruleset else None, description_of(mission), lit)
    is_for_two = are_two_at_first(mission.players) and not mission.scenario.get("fog")
    return row(entry, is_for_two and button("split_screen", value=mission.id, width=190), gap=6, grow=1)


def _line(work: Work, picture: str, tag: Phrase | None, about: Phrase, lit: bool = False) -> Node:
    heading = row(text("heading", name_of(work), grow=1), tag and text("small", tag))
    return line(
        Action(work.KINDS[0], work.id),
        icon(picture, "big_icon"),
        column(heading, text("detail", about), gap=0, grow=1),
        chosen=lit,
        height=84,
        gap=14,
        padding=(16, 0),
        grow=1,
    )
