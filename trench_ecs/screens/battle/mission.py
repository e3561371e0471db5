"""A battle that follows a mission: objectives beside the board, and a commander who speaks and points."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from components import Campaign, Catalog, Command, Event, Owner, Phrase, UseSkill, View
from components.inputs import Action
from components.missions import Mission
from components.screen import Floating, Image
from systems.frontend.camera import rect_of
from systems.frontend.handlers.controls import control_for, controls
from systems.frontend.handlers.orders import selected
from systems.frontend.interface.nodes import Node, node
from systems.frontend.kit import Kit
from systems.frontend.markers import aim_of
from systems.queries.goals import holds, operation_of
from systems.queries.sides import winners
from systems.queries.words import name_of, phrase
from trench_ecs.match.editing import reloaded
from trench_ecs.match.match import Match
from trench_ecs.missions.checking import start
from trench_ecs.missions.opening import hero, mission_catalog, recounted
from trench_ecs.missions.progress import played_in, progress
from trench_ecs.saves.file import Details
from trench_ecs.screens.battle.battle import Battle
from trench_ecs.screens.battle.results import Results
from trench_ecs.screens.battle.seats import HUMAN, commander_of
from trench_ecs.screens.campaign.briefing import remark
from trench_ecs.screens.campaign.goals import GoalMarks, goal_strip, tick_box, words
from trench_ecs.screens.campaign.report import MissionReport
from trench_ecs.screens.game import Game
from trench_ecs.screens.parts import column, row, text

BOB_RATE = 8


class MissionBattle(Battle):
    def __init__(self, game: Game, match: Match, details: Details) -> None:
        self.mission = game.kit.catalog.get(Mission, details.mission)
        self._played = played_in(match)
        self.progress = self._shown = progress(self.mission, self._played)
        self._time, self._marks = 0.0, GoalMarks()
        super().__init__(game, match, details)

    @property
    def over(self) -> bool:
        return super().over or self.won

    @property
    def won(self) -> bool:
        """The rules know the goals. Only this screen follows the objectives."""
        truth, operation = self.match.snapshot, operation_of(self.match.snapshot)
        if truth.outcome:
            return hero(self.mission) in winners(truth)
        reached = operation is None or holds(operation, *operation.goals)
        return reached and bool(self.mission.objectives) and self.progress.complete

    @property
    def can_try_again(self) -> bool:
        return True

    def try_again(self) -> None:
        self.game.show(self.rematch())

    def withdraw(self) -> None:
        """Leave a mission that is over."""
        self.game.show_title()

    def consequences(self) -> list[Phrase]:
        """What the result means beyond this battle."""
        return []

    def send(self, command: Command) -> None:
        if command == self.progress.expected:
            self.play(command)
        elif self.progress.expected:
            self.refuse(phrase("refusal.follow_arrow"))
        else:
            super().send(command)

    def played(self, events: Sequence[Event]) -> None:
        commands = self.match.history.commands
        if len(commands) > len(self._played):
            self._played.append((commands[-1], events))
        del self._played[len(commands) :]
        self.progress = progress(self.mission, self._played)

    def tick(self, dt: float) -> None:
        self._time += dt
        if self.settled:
            self._shown = self.progress
        super().tick(dt)
        self._marks.update(self.settled)

    def adopt(self, kit: Kit) -> None:
        """Edited content reaches the match through the mission's own rules."""
        earlier = self.kit.catalog
        super(Battle, self).adopt(kit)
        if kit.catalog is not earlier:
            with self.game.telling():
                before, after = (mission_catalog(self.mission, one) for one in (earlier, kit.catalog))
                self.edit(lambda snapshot: recounted(reloaded(snapshot, before, after)))

    def ends_phases_itself(self) -> bool:
        """A story that points the way counts on it until its last trigger."""
        triggers = self.mission.triggers
        told = not any(trigger.expect for trigger in triggers) or self.progress.trigger is triggers[-1]
        return super().ends_phases_itself() or not told

    def results(self) -> Results:
        if operation_of(self.match.snapshot) or self.mission.debriefing:
            return MissionReport(self)
        title = phrase("mission.complete", name=name_of(self.mission)) if self.progress.complete else None
        following = self._following() if self.progress.complete else None
        return Results(self, title, partial(begin_mission, self.game, following) if following else None)

    def rematch(self) -> Battle:
        """A mission's triggers rely on its own dice."""
        return self.restarted(self.match.history.opening)

    def guide(self, view: View) -> Phrase:
        if self.progress.expected:
            return phrase("guide.follow_arrow")
        usual, rules = super().guide(view), view.ruleset
        if usual.key == "guide.buy_and_merge" and not rules.merge:
            return phrase("guide.buy")
        return phrase("guide.walk") if usual.key == "guide.move" and not rules.sprint else usual

    def tray(self, view: View) -> Node:
        strip = goal_strip(self.situation.shown or view)
        return column(strip, super().tray(view), gap=0) if strip else super().tray(view)

    def notes(self, view: View) -> list[Node]:
        trigger = self._shown.trigger
        if trigger and trigger.by and self._shown.speaking and not self.over:
            return [remark(trigger.by, trigger.say, hero(self.mission))]
        lines = [
            row(
                tick_box(count == goal.times),
                text("detail", words(goal.text), grow=1),
                gap=5,
                align="start",
            )
            for goal, count in zip(self.mission.objectives, self._shown.counts, strict=True)
        ]
        objectives = node("well", text("gold", phrase("mission.objectives")), lines, padding=(8, 8), gap=3)
        return [objectives] * bool(lines) + super().notes(view)

    def overlays(self) -> list[Node]:
        speaking = len(self.panels) == 1 and not self.over
        return [node("centred", speaking and self._arrow()), *super().overlays()]

    def headline(self) -> Node | None:
        """The commander's words take the place of the banners, until the player is left alone."""
        trigger = self._shown.trigger
        if trigger is None or trigger.by or not self._shown.speaking or self.over:
            return super().headline()
        seat = self.players.index(HUMAN) if HUMAN in self.players else 0
        face = node("portrait", Image(commander_of(self.players, seat, self.kit).portrait), Owner(seat))
        return node(
            "sheet",
            face,
            text("prose", words(trigger.say), grow=1),
            flow="row",
            align="centre",
            width=700,
            gap=12,
            padding=(12, 6),
        )

    def watched(self) -> tuple[object, ...]:
        return *super().watched(), self._shown, self._shown.expected and int(self._time * BOB_RATE)

    def _following(self) -> Mission | None:
        missions = single_missions(self.kit.catalog)
        return next((later for one, later in pairwise(missions) if one.id == self.mission.id), None)

    def _arrow(self) -> Node | None:
        command = self.progress.expected
        if command is None or not self.settled or self.match.why_not(command):
            return None
        picture = Image(self.kit.picture("pointer"), int(self._time * BOB_RATE) % 4)
        rect = self._rect_for(command)
        return node("portrait", picture, Floating(rect), width=48, height=48) if rect else None

    def _rect_for(self, command: Command) -> tuple[int, int, int, int] | None:
        """What to click next: the unit, if it is not the selected one; else the command's button or tile."""
        unit, actor = selected(), getattr(command, "unit", None)
        if actor and (unit is None or unit.tile != actor):
            return rect_of(self.camera, actor)
        if isinstance(command, UseSkill) and not self.selection.aiming:
            found = control_for(Action("skill"))
        else:
            found = next((one for one in controls() if one.control.command == command), None)
        if found:
            # Its tip reaches into the button, or it would seem to point at the one above.
            left, top, width, height = found.rect
            return left, top + height // 3, width, height
        return rect_of(self.camera, tile) if (tile := aim_of(command)) else None


def begin_mission(game: Game, mission: Mission) -> None:
    details = Details(players=mission.players, mission=mission.id)
    with game.telling():
        game.show(MissionBattle(game, start(mission, game.kit.catalog), details))


def single_missions(catalog: Catalog) -> list[Mission]:
    """Those that are in no campaign."""
    taken = {stop.mission for campaign in catalog.all(Campaign) for stop in campaign.missions}
    return [mission for mission in catalog.all(Mission) if mission.id not in taken]
