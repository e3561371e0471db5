"""The add-on for a mission: objectives beside the board, and a commander who speaks and points."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

from components import Campaign, Catalog, Command, Commander, Event, Owner, Phrase, UsePower, UseSkill
from components.inputs import Action
from components.missions import Mission
from components.screen import Floating, Image
from systems.frontend.camera import rect_of
from systems.frontend.handlers.controls import control_for, controls
from systems.frontend.handlers.orders import aim_in_hand, selected
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import row, text
from systems.missions.queries import holds, operation_of
from systems.queries.growth import star_rules
from systems.queries.options import aim_of
from systems.queries.sides import winners
from systems.queries.words import name_of, phrase
from trench_ecs.content.shipped import is_shipped
from trench_ecs.match import start_mission
from trench_ecs.missions.opening import hero, mission_catalog
from trench_ecs.missions.progress import played_in, progress
from trench_ecs.saves.file import Details
from trench_ecs.screens.battle.battle import Battle
from trench_ecs.screens.battle.choices import Choice
from trench_ecs.screens.battle.local_source import LocalSource
from trench_ecs.screens.battle.parts import AddOn
from trench_ecs.screens.battle.rails import box
from trench_ecs.screens.battle.results import Report
from trench_ecs.screens.campaign.briefing import Debriefing
from trench_ecs.screens.campaign.goals import GoalDisplay, tick_box, words
from trench_ecs.screens.campaign.report import cause_of_defeat, medals_won
from trench_ecs.screens.screen import Game
from trench_ecs.screens.seats import HUMAN, commander_of

BOB_RATE = 8
BANDS, WITH_FACE = ((880, 66), (0, 84)), 700
"""The height of the band for the commander's words, by its least width; and the width that shows a face."""


class MissionStory(AddOn[Battle]):
    def __init__(self, mission: Mission | None = None) -> None:
        """Without a mission, it takes the one of the loaded content that the battle's details name."""
        self._given = mission

    def opened(self) -> None:
        self._source, catalog = self.battle.part(LocalSource), self.battle.resources.catalog
        self.mission = self._given or catalog.get(Mission, self._source.details.mission)
        self._played = played_in(self._source.match)
        self.progress = self._shown = progress(self.mission, self._played)
        self._time = 0.0

    @property
    def won(self) -> bool:
        """The rules know the goals. Only this add-on follows the objectives."""
        truth = self._source.match.snapshot
        if truth.outcome:
            return hero(self.mission) in winners(truth)
        reached = (operation := operation_of(truth)) is None or holds(operation, *operation.goals)
        return reached and bool(self.mission.objectives) and self.progress.complete

    def ends_battle(self) -> bool:
        return self.won

    def intercepts(self, command: Command) -> bool:
        if expected := self.progress.expected:
            self._source.play(command) if command == expected else self.battle.refuse(
                phrase("refusal.follow_arrow")
            )
        return expected is not None

    def played(self, events: Sequence[Event]) -> None:
        commands = self._source.match.history.commands
        if len(commands) > len(self._played):
            self._played.append((commands[-1], events))
        del self._played[len(commands) :]
        self.progress = progress(self.mission, self._played)

    def tick(self, dt: float) -> None:
        self._time += dt
        self.battle.selection.guided = self.progress.expected is not None
        if self.battle.settled:
            self._shown = self.progress

    def content(self, catalog: Catalog) -> Catalog:
        return mission_catalog(self.mission, catalog)

    def ends_phases(self, by_itself: bool) -> bool:
        """A story that points the way counts on it until its last trigger."""
        triggers = self.mission.triggers
        told = not any(trigger.expect for trigger in triggers) or self.progress.trigger is triggers[-1]
        return by_itself or not told

    def report(self, report: Report) -> Report:
        """A mission's triggers rely on its own dice, so another try has the same opening."""
        game = self.battle.game
        if operation_of(report.view) or self.mission.debriefing:
            return self.full_report(report, game.open.title, self._source.restart)
        choices = report.choices | {"rematch": Choice(self._source.restart)}
        if self.progress.complete and (following := self._following()):
            del choices["rematch"]
            choices = {"onward": Choice(partial(begin_mission, game, following)), **choices}
        title = phrase("mission.complete", name=name_of(self.mission)) if self.progress.complete else None
        return report._replace(choices=choices, achievement=title)

    def full_report(
        self, report: Report, withdraw: Callable[[], None], try_again: Callable[[], None] | None
    ) -> Report:
        """The results with the medals, or with the cause of the defeat."""
        whole, mission, name = self.battle.whole, self.mission, name_of(self.mission)
        usual = {key: report.choices[key] for key in ("replay", "look")}
        report = report._replace(charts=False, achievement=None, verdict=phrase("mission.failed", name=name))
        if not self.won:
            ways = ({"try_again": Choice(try_again)} if try_again else {}) | {"withdraw": Choice(withdraw)}
            cause = node("well", text("value", cause_of_defeat(report.view)), padding=(16, 16))
            return report._replace(choices=ways | usual, summary=cause)
        speeches = mission.debriefing
        onward = (
            (lambda: whole.push(Debriefing(whole, mission, speeches, withdraw))) if speeches else withdraw
        )
        title = phrase("mission.complete", name=name)
        return report._replace(
            choices={"carry_on": Choice(onward)} | usual, achievement=title, summary=medals_won(report.view)
        )

    def guide(self, usual: Phrase) -> Phrase:
        rules = self.battle.view.ruleset
        if self.progress.expected:
            return phrase("guide.follow_arrow")
        if usual.key == "guide.buy_and_merge" and not star_rules(rules):
            return phrase("guide.buy")
        return phrase("guide.walk") if usual.key == "guide.move" and not rules.sprint else usual

    def overlays(self) -> list[Node]:
        speaking = len(self.battle.panels) == 1 and not self.battle.over
        return [node("centred", speaking and self._arrow())]

    def watched(self) -> tuple[object, ...]:
        return self._shown, self._shown.expected and int(self._time * BOB_RATE)

    def notes(self, boxes: list[Node]) -> list[Node]:
        trigger = self._shown.trigger
        if trigger and trigger.by and self._shown.speaking and not self.battle.over:
            return [self._remark(trigger.by, trigger.say), *boxes]
        lines = [
            row(
                tick_box(count == goal.times),
                text("detail", words(goal.text), grow=1),
                gap=5,
                align="start",
            )
            for goal, count in zip(self.mission.objectives, self._shown.counts, strict=True)
        ]
        objectives = box(phrase("mission.objectives"), lines)
        return [objectives] * bool(lines) + boxes

    def strip(self) -> Node | None:
        """A story that the player's commander tells has a band for it, so that it hides nothing."""
        if all(trigger.by or not trigger.say for trigger in self.mission.triggers):
            return None
        battle, trigger, width = self.battle, self._shown.trigger, self.battle.layout.board_width
        height = next(tall for least, tall in BANDS if width >= least)
        if trigger is None or trigger.by or not self._shown.speaking or battle.over:
            return row(height=height)
        players = battle.source.players
        seat = players.index(HUMAN) if HUMAN in players else 0
        picture = Image(commander_of(players, seat, battle.resources, battle.view).portrait)
        face = width >= WITH_FACE and node("portrait", picture, Owner(seat), width=56, height=56)
        said = text("story", words(trigger.say), grow=1)
        sheet = node("sheet", face, said, flow="row", align="centre", gap=10, padding=(12, 2), grow=1)
        return row(sheet, height=height, align="stretch", padding=(0, 1))

    def _remark(self, by: str, say: str) -> Node:
        """A few words in the middle of a battle. They stand beside the board, and hide none of it."""
        speaker, side = self.battle.resources.catalog.find(Commander, by), Owner(hero(self.mission))
        face = speaker and node("portrait", Image(speaker.portrait), side, width=32, height=32)
        heading = speaker and row(face, text("strong", name_of(speaker), grow=1), gap=6)
        return node("sheet", heading, text("note", words(say)), padding=(10, 6), gap=2)

    def _following(self) -> Mission | None:
        missions = tutorials(self.battle.resources.catalog)
        return next((later for one, later in pairwise(missions) if one.id == self.mission.id), None)

    def _arrow(self) -> Node | None:
        command = self.progress.expected
        if command is None or not self.battle.settled or self.battle.barred or self._source.why_not(command):
            return None
        picture = Image(self.battle.resources.picture("pointer"), int(self._time * BOB_RATE) % 4)
        rect = self._rect_for(command)
        return node("portrait", picture, Floating(rect), width=48, height=48) if rect else None

    def _rect_for(self, command: Command) -> tuple[int, int, int, int] | None:
        """What to click next: the unit, if it is not the selected one; else the command's button or tile."""
        unit, actor = selected(), getattr(command, "unit", None)
        if actor and (unit is None or unit.tile != actor):
            return rect_of(self.battle.camera, actor)
        if isinstance(command, UseSkill) and not self.battle.selection.aiming:
            found = control_for(Action("skill"))
        elif isinstance(command, UsePower) and not aim_in_hand():
            found = control_for(Action("aim", (replace(command, target=command.at),)))
        else:
            found = next((one for one in controls() if one.control.command == command), None)
        if found:
            # Its tip reaches into the button, or it would seem to point at the one above.
            left, top, width, height = found.rect
            return left, top + height // 3, width, height
        return rect_of(self.battle.camera, tile) if (tile := aim_of(command)) else None


MISSION = MissionStory, GoalDisplay
"""The add-ons of a mission."""


def begin_mission(game: Game, mission: Mission, split: bool = False) -> None:
    details = Details(players=mission.players, mission=mission.id, split=split)
    with game.telling():
        game.open.match(start_mission(mission, game.resources.catalog), details)


def single_missions(catalog: Catalog) -> list[Mission]:
    """Those that are in no campaign."""
    taken = {stop.mission for campaign in catalog.all(Campaign) for stop in campaign.missions}
    return [mission for mission in catalog.all(Mission) if mission.id not in taken]


def tutorials(catalog: Catalog) -> list[Mission]:
    """The game's own single missions for one player."""
    singles = (mission for mission in single_missions(catalog) if mission.players.count(HUMAN) < 2)
    return [mission for mission in singles if is_shipped(mission.id, catalog)]


def missions_for_two(catalog: Catalog) -> list[Mission]:
    """Or for more."""
    return [mission for mission in catalog.all(Mission) if mission.players.count(HUMAN) > 1]
