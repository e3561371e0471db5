"""What the results of a mission say: the medals, or why it was lost."""

from components import Phrase, View
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import column, row, text
from systems.missions.queries import holds, medals_earned, operation_of
from systems.queries.words import phrase
from trench_ecs.screens.campaign.goals import medal_icon, words


def medals_won(view: View) -> Node | None:
    operation, earned = operation_of(view), medals_earned(view)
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


def cause_of_defeat(view: View) -> Phrase:
    operation, outcome = operation_of(view), view.outcome
    if operation and (broken := [duty for duty in operation.duties if not holds(operation, duty)]):
        return phrase("mission.broken", duty=words(broken[0].text))
    if operation and operation.ending and operation.ending.text:
        return words(operation.ending.text)
    return phrase("mission.late" if outcome and outcome.at_limit else "mission.beaten")
