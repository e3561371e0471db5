"""The victory screen: who won, each player's tally, and how the battle went."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from components import Chronicle, Owner, Phrase, Tally, View
from components.screen import Image, Plot
from systems.frontend.interface.nodes import Node, node
from systems.queries.sides import winners
from systems.queries.words import joined, phrase, team_name
from trench_ecs.screens.battle.seats import HUMAN, commander_of, seat_name
from trench_ecs.screens.parts import button, column, icon, row, space, stat, text
from trench_ecs.screens.screen import Panel

if TYPE_CHECKING:
    from trench_ecs.screens.battle.battle import Battle

COLUMNS = {"score": "trophy", "kills": "attack", "losses": "skull", "spent": "gold"}


class Results(Panel):
    def __init__(
        self, battle: "Battle", achievement: Phrase | None = None, onward: Callable[[], None] | None = None
    ) -> None:
        """An achievement is a win for the first human, whatever the rules say of the match."""
        super().__init__(battle)
        self._battle, self._view, self._achievement = battle, battle.match.snapshot, achievement
        self._onward = onward
        players, outcome = battle.players, battle.view.outcome
        self._winner = outcome.winner if outcome else None
        if achievement and HUMAN in players:
            self._winner = players.index(HUMAN)
        won = {*winners(self._view), self._winner}
        lost = HUMAN in players and not any(players[seat] == HUMAN for seat in won if seat is not None)
        battle.cues.sounds.append("defeat" if lost else "victory")

    def build(self) -> Node:
        view = self._view
        charts = row(_chart(view, "army", 1), _chart(view, "hq", 2), gap=12)
        buttons = row(
            [
                button(name, grow=1)
                for name in ("onward" if self._onward else "rematch", "replay", "look", "leave")
            ]
        )
        return node("shade", node("panel", self._headline(), self._table(), charts, buttons, width=860))

    def on_rematch(self) -> None:
        self.game.show(self._battle.rematch())

    def on_onward(self) -> None:
        if self._onward:
            self._onward()

    def on_replay(self) -> None:
        from trench_ecs.screens.battle.opening import open_replay

        with self.game.telling():
            open_replay(self.game, self._battle.match, self._battle.details)

    def on_leave(self) -> None:
        self.game.leave()

    def _headline(self) -> Node:
        winner, rounds = self._winner, self._view.turn.round
        if winner is None:
            return text("title", phrase("results.draw", round=rounds))
        face = Image(commander_of(self._battle.players, winner, self.game.kit).portrait)
        words = text("banner", self._achievement or self._verdict(winner, rounds))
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
                text("heading", seat_name(self._battle.players, seat, self.game.kit), Owner(seat), grow=1),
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
