"""The add-on for a mission with people elsewhere: its story, as this player witnessed it, and its result."""

from collections.abc import Sequence

from components import Catalog, EndTurn, Event, Mission
from systems.frontend.interface.nodes import node
from systems.frontend.interface.widgets import text
from systems.queries.sides import are_enemies, winners
from systems.queries.words import name_of, phrase
from trench_ecs.missions.opening import hero
from trench_ecs.missions.progress import progress
from trench_ecs.screens.battle.choices import Choice
from trench_ecs.screens.battle.results import Report
from trench_ecs.screens.campaign.briefing import Debriefing
from trench_ecs.screens.campaign.mission import MissionStory
from trench_ecs.screens.campaign.report import cause_of_defeat, medals_won


class SharedMission(MissionStory):
    """The rules alone decide it: it has no objectives and no arrows."""

    def __init__(self, mission: Mission) -> None:
        self.mission = mission
        self.progress = self._shown = progress(mission, [])
        self._time, self._followed = 0.0, 0

    def opened(self) -> None:
        """There is no local source to follow."""

    @property
    def won(self) -> bool:
        return bool(self.battle.view.outcome) and hero(self.mission) in winners(self.battle.view)

    def played(self, events: Sequence[Event]) -> None:
        """The record is followed instead, as it also has what was missed."""

    def tick(self, dt: float) -> None:
        if self._followed != len(commands := self.battle.source.record.commands):
            # No trigger expects a command, so any will do.
            self.progress = progress(self.mission, [(EndTurn(), one.events) for one in commands])
            self._followed = len(commands)
        super().tick(dt)

    def content(self, catalog: Catalog) -> Catalog:
        return catalog

    def report(self, report: Report) -> Report:
        """A player on the other side gets the usual results."""
        battle, mission, name = self.battle, self.mission, name_of(self.mission)
        if not report.view.outcome or are_enemies(report.view, battle.source.viewer, hero(mission)):
            return report
        report = report._replace(charts=False, achievement=None, verdict=phrase("mission.failed", name=name))
        if not self.won:
            cause = node("well", text("value", cause_of_defeat(report.view)), padding=(16, 16))
            return report._replace(summary=cause)
        hear = Choice(lambda: battle.push(Debriefing(battle, mission, mission.debriefing, battle.pop)))
        return report._replace(
            choices=({"room_debriefing": hear} if mission.debriefing else {}) | report.choices,
            achievement=phrase("mission.complete", name=name),
            summary=medals_won(report.view),
        )
