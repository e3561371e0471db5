"""Choosing a seat's commander, in a ruleset in which commanders take part."""

from collections.abc import Callable, Sequence

from components import Commander, Owner, Phrase, Rules
from components.inputs import Action
from components.screen import Control, Image
from systems.frontend.interface.fitting import dialog_room, is_small, leaves, rows_that_fit
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import Pages, button, column, dialog, line, row, space, text
from systems.frontend.resources import Resources
from systems.queries.words import description_of, joined, name_of, phrase, team_name
from systems.world import single
from trench_ecs.content.offering import RANDOM
from trench_ecs.screens.menus.commander_card import card_sections
from trench_ecs.screens.screen import Panel, Screen

ACROSS, DOWN = 3, 3
CARD = 152, 150
LEAF = 540, 330
"""The room for what a commander brings, below the portrait."""
LIST = 210
"""The width of the list that takes the place of the cards on a small screen."""


def portrait(commander: Commander | None, seat: int, side: int) -> Node:
    """Dice stand for a random commander, and the first face for one whose pictures this game lacks."""
    resources = single(Resources)
    if commander is None:
        dice = node(
            "portrait", resources.icon_of("button_new_seed"), width=side * 2 // 3, height=side * 2 // 3
        )
        return row(dice, width=side, height=side, justify="centre")
    own = resources.catalog.find(Commander, commander.id) or resources.catalog.all(Commander)[0]
    return node("portrait", Image(own.portrait), Owner(seat), width=side, height=side)


def title_of(commander: Commander | None) -> Phrase:
    return name_of(commander) if commander else phrase("commander.random")


def commander_button(commander: Commander | None, seat: int, width: int | None) -> Node:
    """Asks for `commander` with the seat. With no width it is only the face, and its tooltip has the name."""
    action, about = Action("commander", seat), [not width and title_of(commander), _motto(commander)]
    said = [one for one in about if one]
    return line(
        action,
        Control(action, tooltip=joined("lines", said) if said else None),
        portrait(commander, seat, 32),
        width and text("label", title_of(commander), grow=1),
        width=width,
        height=40,
    )


class CommanderPicker(Panel):
    """A click on a portrait shows what that commander brings. A second one chooses."""

    def __init__(
        self,
        screen: Screen,
        offered: Sequence[Commander],
        rules: Rules,
        seat: int,
        now: str,
        then: Callable[[str], object] | None,
    ) -> None:
        """`rules` must have all who are offered. Without `then`, it is only for reading."""
        super().__init__(screen)
        self._offered: dict[str, Commander | None] = {**{one.id: one for one in offered}, RANDOM: None}
        self._rules, self._seat, self._then = rules, seat, then
        self._shown = now if now in self._offered else RANDOM
        self._pages, self._leaves = Pages(ACROSS * DOWN), Pages(1)
        self._pages.page = list(self._offered).index(self._shown) // self._pages.size

    def opened(self) -> None:
        self.screen.focus.control = Action("candidate", self._shown)

    def build(self) -> Node:
        gallery = self._list() if is_small() else self._grid()
        return dialog(
            phrase("commander.title", team=team_name(self._seat)),
            row(gallery, self._sheet(), align="stretch", height=DOWN * (CARD[1] + 6) + 42, gap=16),
            buttons=[button("choose") if self._then else None, button("back")],
            width=1120,
        )

    def on_candidate(self, id: str) -> None:
        if id == self._shown:
            self.on_confirm()
        self._shown, self._leaves.page = id, 0

    def on_confirm(self) -> None:
        if self._then:
            self.on_back()
            self._then(self._shown)

    def on_back(self) -> None:
        self.screen.pop()
        self.screen.focus.control = Action("commander", self._seat)

    def on_page(self, step: int) -> None:
        self._pages.turn(step)

    def on_leaf(self, step: int) -> None:
        self._leaves.turn(step)

    def _page(self, size: int) -> Sequence[str]:
        ids = list(self._offered)
        if size != self._pages.size:
            self._pages.size, self._pages.page = size, ids.index(self._shown) // size
        return self._pages.of(ids)

    def _grid(self) -> Node:
        cards = [self._card(id) for id in self._page(ACROSS * DOWN)]
        grid = [row(cards[start : start + ACROSS], gap=6) for start in range(0, len(cards), ACROSS)]
        return column(grid, space(), self._pages.chooser(), width=ACROSS * (CARD[0] + 6) - 6, gap=6)

    def _list(self) -> Node:
        count = len(self._offered)
        size = count if rows_that_fit(40, count) == count else rows_that_fit(40, count, besides=40)
        lines = [
            line(
                Action("candidate", id),
                portrait(self._offered[id], self._seat, 32),
                text("label", title_of(self._offered[id]), grow=1),
                chosen=id == self._shown,
                height=38,
            )
            for id in self._page(size)
        ]
        return column(lines, space(), self._pages.chooser(), width=LIST, gap=2)

    def _card(self, id: str) -> Node:
        return line(
            Action("candidate", id),
            portrait(self._offered[id], self._seat, 96),
            text("small", title_of(self._offered[id])),
            chosen=id == self._shown,
            flow="column",
            justify="centre",
            padding=(6, 0),
            width=CARD[0],
            height=CARD[1],
        )

    def _sheet(self) -> Node:
        commander = self._offered[self._shown]
        sections = list(card_sections(commander, self._rules)) if commander else []
        (width, height), small = dialog_room(), is_small()
        size = (min(width, 1072) - LIST - 48, min(height - 138, LEAF[1])) if small else LEAF
        [leaf] = self._leaves.of(leaves(sections, *size, 2, self.screen.resources))
        motto = _motto(commander)
        heading = row(
            node("well", portrait(commander, self._seat, 64 if small else 96), padding=(6, 6)),
            column(text("heading", title_of(commander)), motto and text("detail", motto), grow=1, gap=4),
            gap=16,
        )
        turner = self._leaves.chooser("leaf")
        return node(
            "sheet", heading, leaf, space(), turner, grow=1, padding=(16, 10) if small else (22, 16), gap=2
        )


def _motto(commander: Commander | None) -> Phrase | None:
    if commander is None:
        return phrase("commander.random_about")
    return description_of(commander) if commander.description else None
