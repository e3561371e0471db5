"""How often each seat wins, while the games are still being played."""

from components import Map, Owner, Phrase, Ruleset
from components.screen import Fill
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import button, column, dialog, row, text
from systems.queries.words import joined, name_of, phrase, team_name, verbatim
from trench_ecs.content.problems import BadInput
from trench_ecs.screens.editor.fairness_games import Trial
from trench_ecs.screens.screen import Panel, Screen

BAR = 380
FEWEST_GAMES = 10
"""For a verdict."""


class Fairness(Panel):
    def __init__(self, screen: Screen, layout: Map, ruleset: Ruleset) -> None:
        super().__init__(screen)
        self._seats, self._ruleset = range(len(layout.sides)), ruleset
        self.trial = Trial(layout, ruleset, self.game.resources.catalog)
        self.trial.play_more()
        self.poll, self.stop = self.trial.poll, self.trial.stop

    @property
    def progress(self) -> tuple[int, int]:
        return len(self.trial.results), self.trial.total

    def build(self) -> Node:
        (played, total), draws = self.progress, sum(one.winner is None for one in self.trial.results)
        progress = row(
            node("progress_bar", Fill(played / max(1, total)), grow=1),
            text("small", phrase("editor.fair.progress", played=played, total=total, draws=draws), width=240),
        )
        return dialog(
            phrase("editor.fair.title"),
            text("faded", phrase("editor.fair.about", ruleset=name_of(self._ruleset))),
            node("well", [self._seat(seat) for seat in self._seats], padding=(16, 12), gap=10),
            progress,
            column(text("prose", self._verdict()), height=64),
            buttons=[button("editor_stop" if self.trial.running else "editor_more"), button("back")],
            width=760,
        )

    def on_stop(self) -> None:
        self.trial.stop()

    def on_more(self) -> None:
        with self.game.telling():
            self.trial.play_more()

    def on_back(self) -> None:
        self.trial.stop()
        super().on_back()

    def _seat(self, seat: int) -> Node:
        rate = self.trial.rate(seat)
        share, (low, high) = rate.rate or 0, rate.interval
        whisker = row(
            column(width=round(low * BAR)), node("editor_whisker", width=round((high - low) * BAR)), gap=0
        )
        percents = {name: round(100 * one) for name, one in (("rate", share), ("low", low), ("high", high))}
        return row(
            text("heading", team_name(seat), Owner(seat), width=90),
            column(node("progress_bar", Fill(share), Owner(seat), height=20), whisker, width=BAR + 1, gap=2),
            text("label", phrase("editor.fair.rate", **percents) if rate.games else "–"),
            gap=16,
        )

    def _verdict(self) -> Phrase:
        trial = self.trial
        if trial.failure:
            return (
                verbatim(trial.failure) if isinstance(trial.failure, BadInput) else phrase("editor.fair.died")
            )
        if len(trial.results) < FEWEST_GAMES:
            return phrase("editor.fair.early")
        if 2 * sum(one.winner is None for one in trial.results) > len(trial.results):
            return phrase("editor.fair.drawn")
        if favoured := [team_name(seat) for seat in self._seats if trial.is_favoured(seat)]:
            return phrase("editor.fair.favours", teams=joined("and", favoured))
        return phrase("editor.fair.even")
