"""The results of a mission that its goals decided: why it ended, and the medals."""

from typing import TYPE_CHECKING

from components import Phrase
from systems.frontend.interface.nodes import Node, node
from systems.queries.goals import holds, medals_earned, operation_of
from systems.queries.words import name_of, phrase
from trench_ecs.screens.battle.results import Results
from trench_ecs.screens.campaign.briefing import Debriefing
from trench_ecs.screens.campaign.goals import medal_icon, words
from trench_ecs.screens.parts import button, column, row, text

if TYPE_CHECKING:
    from trench_ecs.screens.battle.mission import MissionBattle


class MissionReport(Results):
    def __init__(self, battle: "MissionBattle") -> None:
        title = phrase("mission.complete", name=name_of(battle.mission)) if battle.won else None
        super().__init__(battle, title)
        self._fought = battle

    def build(self) -> Node:
        battle = self._fought
        notes = [text("guide", note) for note in battle.consequences()]
        actions = ["carry_on"] if battle.won else ["try_again"] * battle.can_try_again + ["withdraw"]
        buttons = row([button(name, grow=1) for name in (*actions, "replay", "look")])
        middle = (
            self._medals() if battle.won else node("well", text("value", self._cause()), padding=(16, 16))
        )
        return node(
            "shade", node("panel", self._headline(), middle, self._table(), notes, buttons, width=860)
        )

    def on_next_phase(self) -> None:
        battle, mission = self._fought, self._fought.mission
        if mission.debriefing:
            self.screen.push(Debriefing(self.screen, mission, mission.debriefing, battle.withdraw))
        else:
            battle.withdraw()

    def on_rematch(self) -> None:
        self._fought.try_again()

    def on_leave(self) -> None:
        self._fought.withdraw()

    def _verdict(self, winner: int, rounds: int) -> Phrase:
        return phrase("mission.failed", name=name_of(self._fought.mission))

    def _medals(self) -> Node | None:
        operation, earned = operation_of(self._view), medals_earned(self._view)
        if operation is None or not operation.medals:
            return None
        medals = [
            column(
                medal_icon(index in earned, 64),
                text("citation" if index in earned else "missed", words(medal.text)),
                align="centre",
                grow=1,
            )
            for index, medal in enumerate(operation.medals)
        ]
        return node("well", row(medals, align="start"), padding=(16, 14))

    def _cause(self) -> Phrase:
        operation, outcome = operation_of(self._view), self._view.outcome
        if operation and (broken := [duty for duty in operation.duties if not holds(operation, duty)]):
            return phrase("mission.broken", duty=words(broken[0].text))
        return phrase("mission.late" if outcome and outcome.at_limit else "mission.beaten")
