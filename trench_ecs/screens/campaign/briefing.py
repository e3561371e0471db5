"""What the commanders say before a mission and after it, one speech at a time."""

from collections.abc import Callable, Sequence

from components import Command, Commander, Mission, NextPhase, Owner, View
from components.missions import Speech
from components.screen import Image
from systems.frontend.interface.fitting import is_small
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import button, column, dialog, icon, row, text
from systems.queries.fog import view_for
from systems.queries.words import name_of, phrase
from trench_ecs.maps.recognising import written_map
from trench_ecs.missions.opening import hero
from trench_ecs.screens.battle.battle import Battle
from trench_ecs.screens.battle.parts import AddOn
from trench_ecs.screens.campaign.goals import medal_icon, tick_box, words
from trench_ecs.screens.minimap import minimap
from trench_ecs.screens.screen import Panel, Screen
from trench_ecs.screens.seats import commander_of

PREVIEW = (352, 192)
PAUSE, LONGEST_FRAME = 0.7, 0.1
"""Seconds without a press that end a run of presses; and the most that a slow frame counts for."""


class Debriefing(Panel):
    def __init__(
        self, screen: Screen, mission: Mission, speeches: Sequence[Speech], then: Callable[[], None]
    ) -> None:
        super().__init__(screen)
        self._mission, self._speeches, self._then, self._page = mission, speeches, then, 0

    def build(self) -> Node:
        return dialog(name_of(self._mission), self._speech(), buttons=[button("read_on")], width=860)

    def on_next_phase(self) -> None:
        """The key of the battle's main button reads on."""
        if self._is_last:
            self._then()
        else:
            self._page += 1

    on_confirm = on_next_phase

    def on_back(self) -> None:
        self._then()

    def on_page(self, step: int) -> None:
        self._page = max(0, min(self._page + step, len(self._speeches) - 1))

    @property
    def _is_last(self) -> bool:
        return self._page >= len(self._speeches) - 1

    def _speech(self) -> Node | None:
        if not self._speeches:
            return None
        speech = self._speeches[self._page]
        speaker = self.screen.resources.catalog.find(Commander, speech.by)
        face = speaker and node(
            "portrait",
            Image(speaker.portrait, left=speech.player % 2 == 1),
            Owner(speech.player),
            width=96 if is_small() else 128,
            height=96 if is_small() else 128,
        )
        heading = row(
            text("heading", name_of(speaker) if speaker else speech.by, grow=1),
            text("small", f"{self._page + 1}/{len(self._speeches)}"),
        )
        said = column(heading, text("speech", words(speech.say)), gap=4, grow=1)
        return node("sheet", face, said, flow="row", align="start", height=164, gap=18, padding=(20, 16))


class Briefing(Debriefing):
    """It also shows the field and the orders."""

    def __init__(
        self,
        screen: Screen,
        mission: Mission,
        opening: View,
        then: Callable[[], None],
        seat: int | None = None,
    ) -> None:
        """It is for the seat whose mission it is, unless another is given."""
        super().__init__(screen, mission, mission.briefing, then)
        seat = hero(mission) if seat is None else seat
        self._limit = opening.ruleset.round_limit
        own = commander_of(mission.players, seat, self.screen.resources, opening)
        self._commander = opening.ruleset.commanders and phrase("campaign.commander", name=name_of(own))
        # A mission that is not among the loaded ones is not recognised by its board.
        layout, seen = written_map(mission.scenario.get("map")), view_for(opening, seat)
        self._preview = minimap(seen, self.screen.resources, PREVIEW, layout.look if layout else None)

    def build(self) -> Node:
        mission = self._mission
        orders = [
            *([(icon("soldier"), self._commander)] if self._commander else []),
            *((tick_box(False), words(goal.text)) for goal in mission.objectives),
            *((tick_box(False), words(goal.text)) for goal in mission.goals),
            *((icon("cover"), words(duty.text)) for duty in mission.duties),
            *([(icon("marching"), phrase("goal.limit", round=self._limit))] if self._limit else []),
            *((medal_icon(True), words(medal.text)) for medal in mission.medals),
        ]
        lines = [row(sign, text("body", said, grow=1)) for sign, said in orders]
        below = row(
            node("well", node("portrait", Image(self._preview, None), width=PREVIEW[0], height=PREVIEW[1])),
            node("well", text("gold", phrase("mission.objectives")), lines, gap=3, grow=1, padding=(16, 10)),
            align="stretch",
        )
        onward = [button("to_battle")] if self._is_last else [button("skip_briefing"), button("read_on")]
        return dialog(name_of(mission), self._speech(), below, buttons=[button("back"), *onward], width=860)

    def on_start(self) -> None:
        self._then()

    def on_back(self) -> None:
        self.screen.pop()


class AfterBriefing(AddOn[Battle]):
    """The key that reads on also ends a phase. It is ignored until the player pauses or gives an order."""

    _deaf_for = PAUSE

    def tick(self, dt: float) -> None:
        self._deaf_for -= min(dt, LONGEST_FRAME)

    def intercepts(self, command: Command) -> bool:
        is_stray = self._deaf_for > 0 and command == NextPhase()
        self._deaf_for = PAUSE if is_stray else 0
        return is_stray
