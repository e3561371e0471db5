"""The start of a run: a commander, a rank and a seed, or the march of the day."""

from secrets import randbelow

from components import Commander, MarchRules, Phrase
from components.inputs import Action
from components.screen import Control
from systems.frontend.interface.fitting import is_small, scroll
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import (
    button,
    checkbox,
    chooser,
    column,
    icon,
    line,
    row,
    space,
    stepped,
    text,
    text_field,
)
from systems.frontend.resources import Resources
from systems.queries.words import description_of, joined, name_of, phrase
from trench_ecs.march.playing import begin, begin_daily
from trench_ecs.march.seeds import daily, tidy_seed, today
from trench_ecs.march.stored import day_result, open_rank
from trench_ecs.march.words import Line, rank_name, rank_rule
from trench_ecs.screens.march.commander_sheet import commander_sheet
from trench_ecs.screens.march.lines import toned
from trench_ecs.screens.march.storing import certain_marches, marches_of, store_new_run
from trench_ecs.screens.menus.commanders import portrait
from trench_ecs.screens.screen import Game, Screen

SIDE, SMALL_SIDE, CARD = 340, 280, (136, 140)


class MarchStart(Screen):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.cues.music = "music_title"
        self._marches, self._day = marches_of(game), today()
        self._is_daily, self._seed = False, _fresh_seed()
        last = self._marches.run
        self._commander = last.commander if last else self.resources.settings.commander
        self._turn_to(last.march if last else "")

    @property
    def _terms(self) -> tuple[str, int, str]:
        """The commander, the rank and the seed."""
        if self._is_daily:
            fixed = daily(self._march, self._day)
            return fixed.commander, fixed.rank, fixed.seed
        return self._commander, self._rank, self._seed

    def build(self) -> Node:
        sheet = self.kept("sheet", lambda: commander_sheet(self._march, self._terms[0], self.resources))
        padding = (12, 10) if is_small() else (18, 16)
        who = node("panel", self._commanders(), sheet, flow="row", grow=1, padding=padding, gap=14)
        below = row(who, self._side(padding), align="stretch", gap=0, grow=1)
        return node("whole_screen", self._bar(), below)

    def adopt(self, resources: Resources) -> None:
        changed = resources.catalog is not self.resources.catalog
        super().adopt(resources)
        if changed:
            self._turn_to(self._march.id)

    def on_march(self, step: int) -> None:
        self._turn_to(
            stepped([one.id for one in self.resources.catalog.all(MarchRules)], self._march.id, step)
        )

    def on_candidate(self, id: str) -> None:
        self._commander, self._is_daily = id, False

    def on_rank(self, rank: int) -> None:
        self._rank, self._is_daily = rank, False

    def on_seed(self, typed: str) -> None:
        self._seed, self._is_daily = typed, False

    def on_new_seed(self) -> None:
        self.on_seed(_fresh_seed())

    def on_daily(self) -> None:
        self._is_daily, self._day = not self._is_daily, today()

    def on_next_phase(self) -> None:
        with self.game.telling():
            if certain_marches(self.game).under_way:
                self.ask(phrase("run.ask_new"), phrase("run.ask_new_detail"), self._begin)
            else:
                self._begin()

    def on_last_march(self) -> None:
        self.game.open.march(resume=True)

    def on_back(self) -> None:
        self.game.open.march() if self._marches.under_way else self.game.leave()

    def _begin(self) -> None:
        (commander, rank, seed), catalog = self._terms, self.resources.catalog
        if self._is_daily:
            run = begin_daily(self._march, catalog, self._day)
        else:
            run = begin(self._march, catalog, commander, rank, tidy_seed(seed) or _fresh_seed())
        store_new_run(self.game, run)
        self.game.open.march()
        self.game.screen.cues.sounds.append("drums")

    def _turn_to(self, id: str) -> None:
        catalog = self.resources.catalog
        self._march = catalog.find(MarchRules, id) or catalog.all(MarchRules)[0]
        self._rank = open_rank(self._marches, self._march)
        if self._commander not in self._march.companies:
            self._commander = next(iter(self._march.companies))

    def _bar(self) -> Node:
        march, small, last = self._march, is_small(), self._marches.run
        many = len(self.resources.catalog.all(MarchRules)) > 1
        name = chooser("march", name_of(march), width=380) if many else text("page", name_of(march))
        about = not small and bool(march.description) and text("aside", description_of(march))
        return node(
            "strip",
            column(name, about, align="start", gap=0, grow=1),
            last and last.over and button("last_march"),
            button("back"),
            height=52 if small else 76,
            padding=(20, 4),
        )

    def _commanders(self) -> Node:
        small, across = is_small(), 2
        cards = [self._card(self.resources.catalog.get(Commander, id), small) for id in self._march.companies]
        rows = [row(cards[at : at + across], gap=6) for at in range(0, len(cards), across)]
        return scroll("commanders", rows, gap=6)

    def _card(self, commander: Commander, small: bool) -> Node:
        """A trophy shows the highest rank that this commander has won."""
        own = (
            one
            for one in self._marches.results
            if (one.march, one.commander) == (self._march.id, commander.id)
        )
        best = max((one.rank for one in own if one.wins), default=0)
        trophy = best > 0 and node("rank_plate", icon("trophy"), text("coins", best))
        action, tip = Action("candidate", commander.id), [name_of(commander)] * small
        tip += [phrase("run.won_at", rank=rank_name(self._march, best))] * (best > 0)
        return line(
            action,
            Control(action, tooltip=joined("lines", tip) if tip else None),
            row(
                portrait(commander, 0, 48 if small else 96), trophy, flow="stack", align="end", justify="end"
            ),
            not small and text("tiny", name_of(commander)),
            chosen=commander.id == self._terms[0],
            flow="column",
            justify="centre",
            padding=(4, 0),
            gap=4,
            width=62 if small else CARD[0],
            height=66 if small else CARD[1],
        )

    def _side(self, padding: tuple[int, int]) -> Node:
        (_, rank, seed), march, small = self._terms, self._march, is_small()
        numbers = range(1, len(march.ranks) + 1)
        ranks = [self._rank_button(number, number == rank) for number in numbers]
        rules = [
            line for number in numbers[:rank] for line in rank_rule(march, number, self.resources.catalog)
        ]
        terms = scroll(
            "terms",
            text("gold", phrase("run.rank", number=rank, name=rank_name(march, rank))),
            row(ranks, gap=4, wrap=True) if small else column(ranks, gap=2),
            node("well", toned([self._strength(rank), *rules]), gap=2),
            space(),
            row(
                text(
                    "gold", phrase("setup.seed"), Control(Action("about"), tooltip=phrase("run.seed_about"))
                ),
                text_field("seed", seed, phrase("commander.random"), grow=1),
                button("new_seed"),
                gap=6,
            ),
            checkbox(Action("daily"), self._is_daily, text("label", phrase("run.daily"))),
            text("faded", self._day_words()),
            gap=4 if small else 8,
            grow=1,
        )
        begin = button("begin_march", height=40 if small else 56)
        return node("panel", terms, begin, width=SMALL_SIDE if small else SIDE, padding=padding, gap=8)

    def _rank_button(self, rank: int, chosen: bool) -> Node:
        march, action = self._march, Action("rank", rank)
        locked = rank > open_rank(self._marches, march)
        refusal = phrase("refusal.rank_locked", rank=rank_name(march, rank - 1)) if locked else None
        rule = [self._strength(rank), *rank_rule(march, rank, self.resources.catalog)]
        tip = joined("lines", [rank_name(march, rank), *(one.words for one in rule)])
        face = icon("lock") if locked and not chosen else text("label", rank)
        control = Control(action, None, refusal, tip)
        if is_small():
            return line(action, control, face, chosen=chosen, width=46, justify="centre")
        name = text("label", rank_name(march, rank), grow=1)
        return line(action, control, row(face, width=20, justify="centre"), name, chosen=chosen, height=32)

    def _strength(self, rank: int) -> Line:
        terms = self._march.ranks[rank - 1]
        if (terms.strength, terms.score) == (100, 100):
            return Line(phrase("run.rank_plain", lives=self._march.company.lives))
        return Line(phrase("run.rank_terms", strength=terms.strength, score=terms.score))

    def _day_words(self) -> Phrase:
        result = day_result(self._marches, self._march.id, self._day.isoformat())
        if result is None:
            return phrase("run.daily_about")
        return phrase("run.daily_won" if result.ending == "won" else "run.daily_lost", score=result.score)


def _fresh_seed() -> str:
    return str(100_000 + randbelow(900_000))
