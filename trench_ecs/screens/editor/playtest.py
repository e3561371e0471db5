"""A battle on the map, or the mission, that is being edited. Every way out of it leads back to the editor."""

from collections.abc import Callable
from functools import partial
from secrets import randbelow

from components import Map, Mission, Ruleset
from components.scenery import MapLook
from systems.frontend.interface.nodes import Node
from systems.frontend.interface.widgets import button
from trench_ecs.engine.opening import opening
from trench_ecs.engine.scenario import Scenario
from trench_ecs.match import SEEDS, Match, start_mission
from trench_ecs.saves.file import Details
from trench_ecs.screens.battle.battle import Battle
from trench_ecs.screens.battle.choices import Choice, inserted
from trench_ecs.screens.battle.local_source import LocalSource
from trench_ecs.screens.battle.parts import AddOn
from trench_ecs.screens.battle.pause import Menu
from trench_ecs.screens.battle.results import Report
from trench_ecs.screens.campaign.briefing import AfterBriefing, Briefing
from trench_ecs.screens.campaign.goals import GoalDisplay
from trench_ecs.screens.campaign.mission import MissionStory
from trench_ecs.screens.screen import Screen
from trench_ecs.screens.seats import HUMAN
from trench_ecs.sim.schedule import USUAL


def start_test(editor: Screen, layout: Map, ruleset: Ruleset, seat: int) -> None:
    """The user takes this seat, and the computer the others. Raises `BadInput`."""
    view = opening(Scenario(ruleset.id, map=layout, seed=randbelow(SEEDS)), editor.game.resources.catalog)
    players = tuple(HUMAN if player == seat else USUAL for player in range(len(layout.sides)))
    details = Details(players=players, look=layout.look or MapLook())
    editor.game.open.battle(Match(view), details, [partial(MapTest, editor)])


def start_mission_test(
    editor: Screen, mission: Mission, look: MapLook | None, won: Callable[[int], None]
) -> None:
    """As its players will have it: briefing, seats and dice. `won` is told the round. Raises `BadInput`."""
    match = start_mission(mission, editor.game.resources.catalog)

    def begin() -> None:
        editor.pop()
        add_ons: list[Callable[[], object]] = [
            partial(TestedStory, mission, won),
            GoalDisplay,
            partial(MapTest, editor),
        ]
        add_ons += [AfterBriefing] if mission.briefing else []
        editor.game.open.battle(match, Details(players=mission.players, look=look or MapLook()), add_ons)

    editor.push(Briefing(editor, mission, match.snapshot, begin)) if mission.briefing else begin()


class TestedStory(MissionStory):
    """Its debriefing leads back to the editor."""

    def __init__(self, mission: Mission, won: Callable[[int], None]) -> None:
        super().__init__(mission)
        self._tell_win = won

    def report(self, report: Report) -> Report:
        if self.won:
            self._tell_win(report.view.turn.round)
        return self.full_report(
            report, self.battle.part(MapTest).on_editor, self.battle.part(LocalSource).restart
        )


class MapTest(AddOn[Battle]):
    def __init__(self, editor: Screen) -> None:
        self._editor = editor

    def tools(self, buttons: list[Node]) -> list[Node]:
        return [button("editor_return"), *buttons]

    def menu(self, menu: Menu) -> Menu:
        kept = {name: menu.choices[name] for name in ("resume", "settings", "manual", "restart")}
        return menu._replace(choices=inserted(kept, "settings", editor_return=Choice(self.on_editor)))

    def report(self, report: Report) -> Report:
        kept = {name: one for name, one in report.choices.items() if name in ("rematch", "try_again", "look")}
        back = report.choices.get("carry_on", Choice(self.on_editor))
        return report._replace(choices={"editor_return": back, **kept}, charts=False)

    def on_editor(self) -> None:
        # The window, the settings or the mods may have changed meanwhile.
        self._editor.adopt(self.battle.game.resources)
        self.battle.game.show(self._editor)
