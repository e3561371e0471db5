"""The results of a battle: who won, each player's tally, and how it went."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from components import Chronicle, Owner, Phrase, Tally, View
from components.inputs import Action
from components.screen import Image, Plot
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import column, icon, row, space, stat, text
from systems.queries.sides import winners
from systems.queries.words import joined, phrase, team_name
from trench_ecs.screens.battle.choices import Choices, choice_buttons, choose
from trench_ecs.screens.screen import Panel, Screen
from trench_ecs.screens.seats import HUMAN, commander_of, seat_name

COLUMNS = {"score": "trophy", "kills": "attack", "losses": "skull", "spent": "gold"}


class Report(NamedTuple):
    view: View
    players: tuple[str, ...]
    choices: Choices
    achievement: Phrase | None = None
    """A win for the first human, whatever the rules say of the match."""
    verdict: Phrase | None = None
    """What to say in place of who has won."""
    summary: Node | None = None
    charts: bool = True
    notes: Sequence[Phrase] = ()


class Results(Panel):
    def __init__(self, screen: Screen, report: Callable[[], Report]) -> None:
        super().__init__(screen)
        self._report = report
        self._view, self._players, _, achievement, *_ = report()
        players, outcome = self._players, self._view.outcome
        self._winner = outcome.winner if outcome else None
        if achievement and HUMAN in players:
            self._winner = players.index(HUMAN)
        won = {*winners(self._view), self._winner}
        lost = HUMAN in players and not any(players[seat] == HUMAN for seat in won if seat is not None)
        screen.cues.sounds.append("defeat" if lost else "victory")

    def build(self) -> Node:
        view, report = self._view, self._report()
        charts = report.charts and row(_chart(view, "army", 1), _chart(view, "hq", 2), gap=12)
        notes, buttons = (
            [text("guide", note) for note in report.notes],
            row(choice_buttons(report.choices, grow=1)),
        )
        headline = self._headline(report.achievement or report.verdict)
        return node(
            "shade", node("panel", headline, report.summary, self._table(), charts, notes, buttons, width=860)
        )

    def act(self, action: Action) -> None:
        if not choose(self.screen, self._report().choices, action):
            super().act(action)

    def _headline(self, verdict: Phrase | None) -> Node:
        winner, rounds = self._winner, self._view.turn.round
        if winner is None:
            return text("title", phrase("results.draw", round=rounds))
        face = Image(commander_of(self._players, winner, self.game.resources, self._view).portrait)
        words = text("banner", verdict or self._verdict(winner, rounds))
        return node(
            "team_banner",
            Owner(winner),
            node("portrait", face, Owner(winner)),
            words,
            icon("trophy", "portrait"),
            gap=24,
            padding=(14, 8),
        )

    def _verdict(self, winner: int, rounds: int) -> Phrase:
        side = sorted(winners(self._view)) or [winner]
        if len(side) > 1:
            return phrase("results.winners", teams=joined("and", [team_name(seat) for seat in side]))
        at_limit = self._view.outcome and self._view.outcome.at_limit
        return phrase(
            "results.at_limit" if at_limit else "results.winner", team=team_name(winner), round=rounds
        )

    def _table(self) -> Node:
        heads = [
            stat(picture, phrase(f"results.{key}"), "label", width=140, justify="centre")
            for key, picture in COLUMNS.items()
        ]
        lines = [
            row(
                text("heading", seat_name(self._players, seat, self.game.resources), Owner(seat), grow=1),
                [text("value", getattr(player[Tally], key), width=140, grow=0) for key in COLUMNS],
            )
            for seat, player in enumerate(self._view.players)
        ]
        return node("well", row(space(), heads), lines, padding=(16, 10))


def _chart(view: View, subject: str, index: int) -> Node:
    """One figure of each player's chronicle, by round."""
    chronicles = [player[Chronicle].rounds or ((view.turn.round, 0, 0),) for player in view.players]
    first, last = chronicles[0][0][0], chronicles[0][-1][0]
    top = max(1, *(standing[index] for rounds in chronicles for standing in rounds))
    lines = tuple(
        tuple(((at[0] - first) / (last - first) if last > first else 0.5, at[index] / top) for at in rounds)
        for rounds in chronicles
    )
    scale = column(text("tiny", top), space(), text("tiny", 0), align="end", gap=0)
    rounds = row(
        text("tiny", phrase("results.round", round=first)),
        space(),
        text("tiny", phrase("results.round", round=last)),
    )
    plot = row(scale, column(node("chart", Plot(lines)), grow=1, padding=(4, 6)), align="stretch")
    return node("well", text("label", phrase(f"results.{subject}")), plot, rounds, grow=1, gap=2)
