"""The choice of a perk at a new level."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from components.inputs import Action
from components.screen import Control
from systems.frontend.interface.fitting import dialog_room, is_small
from systems.frontend.interface.nodes import Node
from systems.frontend.interface.widgets import button, column, dialog, row, text
from systems.queries.words import joined, phrase
from trench_ecs.missions.veterans import Veteran
from trench_ecs.screens.company.cards import carried_card, soldier_card
from trench_ecs.screens.company.facts import AnyRuleset, called, growth_words, record_words, title_of
from trench_ecs.screens.screen import Panel, Screen

WIDTH, GAP = 860, 10


class PerkChoice(Panel):
    """It closes, and then calls `pick` with the perk's id. Back leaves the choice for later."""

    def __init__(
        self,
        screen: Screen,
        veteran: Veteran,
        choices: Sequence[str],
        pick: Callable[[str], object],
        ruleset: AnyRuleset = None,
    ) -> None:
        super().__init__(screen)
        self._veteran, self._choices, self._pick, self._ruleset = veteran, choices, pick, ruleset

    def opened(self) -> None:
        self.screen.cues.sounds.append("promotion")

    def build(self) -> Node:
        veteran, ruleset = self._veteran, self._ruleset
        level, width = len(veteran.perks) + 2, min(WIDTH, dialog_room()[0]) - 12
        each = (width + GAP) // max(1, len(self._choices)) - GAP
        cards = [carried_card(id, Control(Action("perk", id)), ruleset, width=each) for id in self._choices]
        growth = growth_words(replace(veteran, level=level - 1), replace(veteran, level=level), ruleset)
        has = [title_of(id) for id in (*veteran.perks, *veteran.kit)]
        facts = column(
            text("label", phrase("perk.choose")),
            text("small", joined("dotted", growth or [record_words(veteran)])),
            bool(has) and text("faded", phrase("perk.has", things=joined("list", has))),
            gap=2,
            grow=1,
        )
        return dialog(
            phrase("perk.title", name=called(veteran), level=level),
            row(soldier_card(veteran, None, ruleset), facts, gap=16),
            row(cards, gap=GAP, align="stretch", justify="centre"),
            buttons=[button("choose_later")],
            width=width + 48 + 12 * is_small(),
        )

    def on_perk(self, id: str) -> None:
        self.screen.pop()
        self._pick(id)
