"""The results of a battle: who won and how, each player's tally, and where it turned."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from components import Chronicle, Owner, Phrase, Tally, View
from components.inputs import Action
from components.screen import Image, Plot
from systems.frontend.interface.fitting import is_small, room, scroll
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import button, column, icon, row, space, stat, text
from systems.queries.sides import winners
from systems.queries.words import joined, phrase, team_name
from trench_ecs.screens.battle.choices import Choices, action_of_choice, choice_buttons, choose
from trench_ecs.screens.battle.history.entries import briefly
from trench_ecs.screens.battle.history.lines import entry_line
from trench_ecs.screens.battle.history.record import Record
from trench_ecs.screens.battle.history.story import TurningPoint, ending, turning_point
from trench_ecs.screens.screen import Panel, Screen
from trench_ecs.screens.seats import HUMAN, commander_of, seat_name

COLUMNS = {"score": "trophy", "kills": "attack", "losses": "skull", "spent": "gold"}
CHARTS = ("army", 1), ("hq", 2)
WIDTH, MOST_IN_A_ROW = 860, 4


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
    record: Record | None = None
    replay: Callable[[int], None] | None = None
    """Opens the replay after so many commands."""
    tallies: bool = True
    refereed: bool = False
    """Whether a referee ended the match, by putting a player out."""
    conceded: Phrase | None = None
    """Why that was, if the source knows."""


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
        self._lost = HUMAN in players and not any(players[seat] == HUMAN for seat in won if seat is not None)
        self._turning: TurningPoint | None = None
        screen.cues.sounds.append("defeat" if self._lost else "victory")

    def opened(self) -> None:
        """A gamepad starts on the first way on, and not on the button within the story."""
        if (focus := self.screen.focus).by_pad:
            first = next(iter(self._report().choices))
            focus.control, focus.by_keys = action_of_choice(self.screen, first), True

    def build(self) -> Node:
        view, report, small = self._view, self._report(), is_small()
        self._players = report.players
        record, gap = report.record, 6 if small else 8
        self._turning = turning_point(view, record) if record and report.charts else None
        charts = [_chart(view, *one, self._turning) for one in CHARTS if report.charts]
        figures = (
            [row(self._table(narrow=True), charts, gap=gap, align="stretch")]
            if small and charts
            else [self._table(narrow=False), *([row(charts, gap=gap, align="stretch")] if charts else [])]
        )
        notes = [text("guide", note) for note in report.notes if note != self._ending(report)]
        buttons = choice_buttons(report.choices, grow=1)
        rows = [buttons] if len(buttons) <= MOST_IN_A_ROW else [buttons[:-3], buttons[-3:]]
        panel = node(
            "panel",
            self._headline(report.achievement or report.verdict),
            scroll(
                "results", self._story(report), report.summary, report.tallies and figures, notes, gap=gap
            ),
            [row(some) for some in rows],
            width=min(WIDTH, room()[0]),
            gap=gap,
            padding=(18, 10) if small else (24, 14),
        )
        return node("shade", panel)

    def on_turning_point(self) -> None:
        if self._turning and (replay := self._report().replay):
            replay(self._turning.position)

    def act(self, action: Action) -> None:
        if not choose(self.screen, self._report().choices, action):
            super().act(action)

    def _ending(self, report: Report) -> Phrase | None:
        end = ending(self._view, report.record, report.refereed) if report.record else None
        return report.conceded or end if end and end.key in ("ending.gave_up", "ending.resigned") else end

    def _story(self, report: Report) -> Node | None:
        parts, turning = [], self._turning
        if end := self._ending(report):
            parts.append(_titled("ending.title", text("account", end)))
        if turning:
            deeds = [entry_line(entry, words=briefly(entry, self._view)) for entry in turning.entries]
            watch = report.replay and button("turning_point")
            parts.append(row(_titled("turning.title", text("account", turning.words), deeds), watch))
        return node("well", parts, gap=4, padding=(12, 6 if is_small() else 8)) if parts else None

    def _headline(self, verdict: Phrase | None) -> Node:
        winner, rounds = self._winner, self._view.turn.round
        if winner is None:
            return text(
                "title",
                phrase("results.draw", round=rounds) if self._view.outcome or not verdict else verdict,
            )
        face = Image(commander_of(self._players, winner, self.screen.resources, self._view).portrait)
        words = text("banner", verdict or self._verdict(winner, rounds))
        side = 36 if is_small() else 56
        return node(
            "team_banner",
            Owner(winner),
            node("portrait", face, Owner(winner), width=side, height=side),
            words,
            icon("skull" if verdict and self._lost else "trophy", "portrait")._replace(
                layout={"width": side, "height": side}
            ),
            gap=24,
            padding=(14, 5),
        )

    def _verdict(self, winner: int, rounds: int) -> Phrase:
        side = sorted(winners(self._view)) or [winner]
        if len(side) > 1:
            return phrase("results.winners", teams=joined("and", [team_name(seat) for seat in side]))
        at_limit = self._view.outcome and self._view.outcome.at_limit
        return phrase(
            "results.at_limit" if at_limit else "results.winner", team=team_name(winner), round=rounds
        )

    def _table(self, narrow: bool) -> Node:
        width = 66 if narrow else 140
        heads = [
            column(icon(picture), text("tiny", phrase(f"results.{key}")), width=width, align="centre", gap=0)
            if narrow
            else stat(picture, phrase(f"results.{key}"), "label", width=width, justify="centre")
            for key, picture in COLUMNS.items()
        ]
        style = "label" if is_small() or len(self._players) > 2 else "heading"
        lines = [
            row(
                text(style, seat_name(self._players, seat, self.game.resources), Owner(seat), grow=1),
                [text("value", getattr(player[Tally], key), width=width, grow=0) for key in COLUMNS],
                gap=0,
            )
            for seat, player in enumerate(self._view.players)
        ]
        layout = {"grow": 5} if narrow else {}
        return node("well", row(space(), heads, gap=0), lines, padding=(12, 6), gap=2, **layout)


def marked(widget: Node, share: float, padding: tuple[int, int] = (0, 0)) -> Node:
    """The widget with an upright line over it, at this share of its width."""
    before = min(99, max(1, round(100 * share)))
    parts = node("space", grow=before), node("chart_mark"), node("space", grow=100 - before)
    line = row(*parts, align="stretch", gap=0, padding=padding)
    return column(widget, line, flow="stack")


def _titled(title: str, *items: object) -> Node:
    heading = text("log_title", phrase(title), width=112)
    return row(heading, column(*items, gap=0, grow=1), align="start", grow=int(len(items) > 1))


def _chart(view: View, subject: str, index: int, turning: TurningPoint | None) -> Node:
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
    chart = node("chart", Plot(lines), height=64 if is_small() else 96)
    if turning and last > first:
        chart = marked(chart, (turning.round - first) / (last - first))
    plot = row(scale, column(chart, grow=1, padding=(4, 6)), align="stretch", gap=4)
    title = text("tiny" if is_small() else "label", phrase(f"results.{subject}"))
    if turning and not is_small():
        key = node("chart_mark", height=14), text("tiny", phrase("results.round", round=turning.round))
        title = row(title, space(), *key, gap=4)
    return node("well", title, plot, rounds, grow=2, gap=2, padding=(10, 6))
