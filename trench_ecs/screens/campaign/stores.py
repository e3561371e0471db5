"""The panel in which a campaign's medals are spent on kit, and taken back."""

from collections.abc import Callable
from functools import partial

from components import Campaign
from components.inputs import Action
from components.screen import Control
from systems.frontend.interface.fitting import dialog_room
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import button, column, dialog, emblem, row, text
from systems.queries.words import phrase
from trench_ecs.missions.careers import Career
from trench_ecs.missions.stores import medals_left, with_bought, with_returned
from trench_ecs.screens.campaign.goals import medal_icon, tick_box
from trench_ecs.screens.company.facts import carried_tip, carried_words, title_of
from trench_ecs.screens.screen import Panel, Screen

WIDEST, NARROWEST_CARD, GAP = 1160, 340, 6


class Stores(Panel):
    def __init__(
        self,
        screen: Screen,
        campaign: Campaign,
        career: Callable[[], Career],
        change: Callable[[Callable[[Career], Career]], None],
        to_company: Callable[[], None],
    ) -> None:
        super().__init__(screen)
        self._campaign, self._career, self._change, self._to_company = campaign, career, change, to_company

    def build(self) -> Node:
        left = medals_left(self._campaign, self._career(), self.game.resources.catalog)
        width = min(WIDEST, dialog_room()[0])
        across = max(1, width // NARROWEST_CARD)
        each = (width - 24 + GAP) // across - GAP
        cards = [
            self._card(id, left, each)
            for id in sorted(self._campaign.stores, key=self._campaign.stores.__getitem__)
        ]
        rows = [row(cards[at : at + across], gap=GAP, align="stretch") for at in range(0, len(cards), across)]
        purse = row(medal_icon(True, 24), text("gold", phrase("stores.left", count=max(0, left))), gap=4)
        return dialog(
            phrase("stores.title"),
            row(purse, text("faded", phrase("stores.guide"), grow=1), gap=20),
            column(rows, gap=GAP),
            buttons=[button("back"), button("campaign_company")],
            width=width + 48,
        )

    def on_kit(self, id: str) -> None:
        if id in self._career().bought:
            self._change(partial(with_returned, kit=id))
        else:
            self._change(
                partial(with_bought, kit=id, campaign=self._campaign, catalog=self.game.resources.catalog)
            )

    def on_company(self) -> None:
        self.screen.pop()
        self._to_company()

    def _card(self, id: str, left: int, width: int) -> Node:
        price, is_bought = self._campaign.stores[id], id in self._career().bought
        short = 0 if is_bought else max(0, price - left)
        refusal = phrase("refusal.few_medals" if short > 1 else "refusal.one_medal_short", count=short)
        control = Control(Action("kit", id), refusal=refusal if short else None, tooltip=carried_tip(id))
        cost = tick_box(True) if is_bought else row(medal_icon(not short), text("strong", price), gap=2)
        about = [text("fine", one) for one in carried_words(id)[:1]]
        words = column(row(text("strong", title_of(id), grow=1), cost), about, gap=0, grow=1)
        look = "soldier_card_lit" if is_bought else "soldier_card"
        return node(look, control, emblem(id, 32), words, width=width, gap=8, padding=(10, 7))
