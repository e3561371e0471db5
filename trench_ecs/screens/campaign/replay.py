"""Watching a mission again, with its goals."""

from components import View
from systems.frontend.interface.nodes import Node
from trench_ecs.match.match import Match
from trench_ecs.saves.file import Details
from trench_ecs.screens.battle.replay import ReplayViewer
from trench_ecs.screens.campaign.goals import GoalMarks, goal_strip
from trench_ecs.screens.game import Game
from trench_ecs.screens.parts import column


class MissionReplay(ReplayViewer):
    def __init__(self, game: Game, match: Match, details: Details, file: str = "") -> None:
        self._marks = GoalMarks()
        super().__init__(game, match, details, file)

    def tray(self, view: View) -> Node:
        return column(goal_strip(self.situation.shown or view), super().tray(view), gap=0)

    def tick(self, dt: float) -> None:
        super().tick(dt)
        self._marks.update(self.settled)

    def on_play_on(self) -> None:
        """It is like loading an earlier save, so the campaign has its say."""
        from trench_ecs.screens.battle.opening import open_match

        open_match(self.game, self.replay.play_on(), self._details)
