"""A battle that has the whole window. Its panels go where they leave the board the most room.

A wide board has the plates above it, the card below it, and a rail on its right.
A squarish one has the full height, and all of these in one sidebar.
"""

from components import Purse, View
from components.hud import NoticeSpot
from components.inputs import Action
from systems.frontend.interface.fitting import room
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import column, key_cap, row, space, stat, text
from systems.queries.turns import is_open
from systems.queries.words import phrase
from trench_ecs.screens.battle import rails
from trench_ecs.screens.battle.battle import Battle
from trench_ecs.screens.battle.compact import GAP, control_of, flowed, gap, size_of, sized
from trench_ecs.screens.battle.hints import guide_words
from trench_ecs.screens.battle.hud import (
    BUTTON,
    CARD,
    EDGE,
    LEAST_CARD,
    SCROLL_BAR,
    Hud,
    board_view,
    scrolled,
)
from trench_ecs.screens.battle.parts import Layout
from trench_ecs.screens.battle.top_bar import plate_grid, plate_height, plate_widths, top_bar

RAIL, SIDEBAR = 250, 366
WIDEST_CARD, ACTIONS = 720, 330
GUIDE = 36
TALL = 640
"""A window lower than this has no sidebar, and lower rows in its rail."""
ONE_LINE = 800
"""The width from which the guide needs no second line."""
LEAST_LOG = 200
"""With less height than this, the log takes the shop's as well."""


class WholeLayout(Layout[Battle]):
    _hud: Hud | None = None
    _had_tray = _in_sidebar = False

    def build(self, view: View, shown: View) -> Node:
        """The board's area depends on the window and the match, and on nothing that changes in play."""
        self.board_width = room()[0] - (SIDEBAR if _sidebar_is_better(shown) else RAIL) - 3 * EDGE
        self.news_room = 0, 0
        self._hud = hud = Hud(self.battle, view, shown)
        # The tray of a replay or the sandbox needs the window's width.
        self._had_tray |= hud.tray is not None
        self._in_sidebar = not self._had_tray and _sidebar_is_better(hud.shown)
        panels = self._with_sidebar(hud) if self._in_sidebar else self._with_rail(hud)
        return node("centred", panels, flow="stack", align="stretch")

    def presses(self, action: Action) -> bool:
        return self._hud is not None and self._hud.presses(action)

    def place_banner(self, banner: Node | None) -> Node:
        """Over the plate of the turn."""
        if self._in_sidebar:
            return node(
                "centred", column(banner, width=SIDEBAR), align="end", justify="start", padding=(EDGE, 2)
            )
        view = self.battle.view
        each = plate_widths(len(view.players), room()[0] - 2 * EDGE)[1]
        if banner and banner.prefab == "team_banner":
            banner = sized(banner, height=plate_height(each))
        # With three sides, that plate has two on its left and one on its right.
        shift = gap((each + GAP) * (len(view.players) % 2), 0)
        return node("centred", banner and row(shift, banner, gap=0), justify="start", padding=(0, 2))

    def _with_rail(self, hud: Hud) -> list[Node]:
        battle, (width, height) = self.battle, room()
        across = width - RAIL - 3 * EDGE
        top, below = _bands(hud.shown)
        bar = top_bar(hud.shown, battle.source.players, battle.resources, width - 2 * EDGE)
        tray = hud.tray and column(NoticeSpot(), sized(hud.tray, height=below, padding=(16, 4), gap=1))
        left = column(hud.strips, board_view(), not tray and self._dock(hud, across, below), gap=0, grow=1)
        down = height - top - EDGE - (below if tray else 0)
        rail = self._rail(hud, RAIL, down, [], [self._powers(hud, RAIL), self._ending(hud, RAIL)])
        panels = node(
            "whole_screen",
            column(bar, height=top, padding=(EDGE, 2)),
            row(left, rail, align="stretch", grow=1, gap=EDGE, padding=(EDGE, 0)),
            tray,
        )
        return [
            panels,
            node("centred", hud.speech(across), align="start", justify="end", padding=(EDGE, EDGE)),
        ]

    def _dock(self, hud: Hud, width: int, height: int) -> Node:
        """Below the board: the guide, and the card with the unit's buttons or else the offers of Buy."""
        if hud.in_buy_phase:
            columns = max(len(hud.offers), 5)
            items = [hud.offer_grid(min(width, 210 * columns), CARD, columns)]
        else:
            buttons = min(ACTIONS, width - LEAST_CARD - GAP)
            items = [
                hud.card(min(WIDEST_CARD, width - buttons - GAP)),
                gap(GAP, 0),
                hud.action_grid(buttons, CARD),
            ]
        guide = hud.guide(width, height - CARD - EDGE - 3)
        return column(gap(0, 0), guide, row(items, gap=0), gap=1, height=height)

    def _with_sidebar(self, hud: Hud) -> list[Node]:
        battle, height = self.battle, room()[1]
        plates = plate_grid(hud.shown, battle.source.players, battle.resources, SIDEBAR)
        has_card = not (hud.in_buy_phase or hud.picks_doctrine)
        if has_card and (news := self._news(hud)):
            below = [news]
        else:
            below = [hud.guide(SIDEBAR, GUIDE)]
            below += [hud.card(SIDEBAR), hud.action_grid(SIDEBAR, 2 * BUTTON + GAP)] if has_card else []
        ending = 150 if hud.powers or hud.charge_notes else SIDEBAR
        if is_open(hud.view):
            powers = ending < SIDEBAR and self._powers(hud, SIDEBAR - ending - GAP)
            below.append(row(powers, self._ending(hud, ending), gap=GAP, align="end"))
        else:
            below += [self._powers(hud, SIDEBAR), self._ending(hud, SIDEBAR)]
        sidebar = self._rail(hud, SIDEBAR, height - 2 * EDGE, [plates], below)
        left = column(hud.strips, board_view(), gap=0, grow=1)
        speech = column(gap(0, size_of(plates, SIDEBAR)[1] + 40), hud.speech(SIDEBAR), gap=GAP)
        return [
            row(left, sidebar, align="stretch", gap=EDGE, padding=(EDGE, EDGE)),
            node("centred", speech, align="end", justify="start", padding=(EDGE, EDGE)),
        ]

    def _news(self, hud: Hud) -> Node | None:
        """In just the room of the guide, the card and its buttons, so that nothing moves when it goes."""
        self.news_room = SIDEBAR, (height := GUIDE + CARD + 2 * BUTTON + 3 * GAP)
        news = next(filter(None, (part.news() for part in self.battle.parts)), None)
        if news and self.battle.guide() == guide_words(hud.view, True):
            return column(NoticeSpot(), sized(news, grow=1), width=SIDEBAR, height=height, align="stretch")
        self.news_room = 0, 0
        return None

    def _rail(self, hud: Hud, width: int, height: int, above: list[Node], below: list[Node]) -> Node:
        """Buttons hang from its top or stand on its bottom. The notes or the log have what is between."""
        inputs = hud.tools, hud.buying, hud.side_notes, above, below
        return self.battle.kept("rail", lambda: self._new_rail(hud, width, height, above, below), *inputs)

    def _new_rail(self, hud: Hud, width: int, height: int, above: list[Node], below: list[Node]) -> Node:
        tall = room()[1] >= TALL
        above = [*above, hud.tool_grid(width, 2 if tall and width == RAIL else 1)]
        free = height - sum(size_of(one, width)[1] + GAP for one in (*above, *below))
        shop = self._shop(hud, width, tall and not self.battle.log_open) if hud.shops else None
        left = free - (size_of(shop, width)[1] + GAP if shop else 0)
        if hud.picks_doctrine:
            spare = LEAST_LOG + GAP if self.battle.log_open else 150
            shop = hud.doctrine_grid(width, max(free - spare, min(free, 234 if width == SIDEBAR else 270)))
            left = free - size_of(shop, width)[1] - GAP
        if self.battle.log_open and left < LEAST_LOG:
            shop, left = None, free
        middle, has_synergies = (
            (hud.log(width, left), True) if self.battle.log_open else self._notes(hud, width, left)
        )
        if hud.shops and not has_synergies:
            shop = self._shop(hud, width, tall, with_synergies=True)
        return node("hud_rail", above, middle, shop, below, gap=GAP, width=width)

    def _notes(self, hud: Hud, width: int, height: int) -> tuple[Node, bool]:
        """The notes, and whether the synergies are among them.

        With little room, those lose their names, or give way to news. With less, the notes scroll.
        """
        # A box that fits itself to the room gets what the goals and the counters leave of it.
        self.note_room = 0, 0
        lasting = hud.notes(rails.counter_box(hud.side_notes, width))
        self.note_room = width - SCROLL_BAR, height - sum(size_of(box, width)[1] + GAP for box in lasting)
        for inner, named in ((width, True), (width, False), (width - SCROLL_BAR, False)):
            boxes = hud.notes(rails.counter_box(hud.side_notes, inner))
            synergies = rails.synergy_box(hud.shown, hud.player, inner, named)
            if rails.have_room([*boxes, *synergies], inner, height):
                return scrolled([*boxes, *synergies], width, height), True
            if not named and len(boxes) > len(lasting):
                return scrolled(boxes, width, height), False
        return scrolled([*boxes, *synergies], width, height), True

    def _shop(self, hud: Hud, width: int, tall: bool, with_synergies: bool = False) -> Node:
        """The offers, unless the dock has them, and the buttons."""
        inner, count, view = width - 12, len(hud.offers), hud.view
        if width == SIDEBAR:
            offers = hud.offer_grid(inner, CARD if hud.in_buy_phase and count <= 6 else 42, 3)
        elif hud.in_buy_phase or not count:
            offers = None
        elif count <= 5:
            offers = hud.offer_grid(inner, 32 if tall else 24, 1)
        else:
            offers = hud.offer_grid(inner, 38, 2 if tall else 3)
        purse, odds = view.players[view.turn.player].get(Purse), rails.odds_line(view)
        aside = odds or (purse and stat("gold", purse.gold, "coins"))
        if with_synergies and (lines := rails.synergy_lines(hud.shown, hud.player, named=False)):
            aside = row(flowed(lines, inner - 60, 6)[0], gap=6)
        heading = row(text("gold", phrase("hud.shop")), space(), aside, gap=4, height=20)
        if offers is None:
            return column(node("hud_panel", heading), hud.cells(hud.buying, width, BUTTON, 2), gap=GAP)
        columns = 2 if tall and width == RAIL else 3
        return node("hud_panel", heading, offers, hud.cells(hud.buying, inner, BUTTON, columns), gap=GAP)

    def _powers(self, hud: Hud, width: int) -> Node:
        """The side's powers, below the gauges that pay for them."""
        if not (hud.powers or hud.charge_notes):
            return gap(0, 0)
        usable = any(control and not control.refusal for control in map(control_of, hud.powers))
        cap = key_cap("power") if usable and len(hud.powers) == 1 else None
        free = width - 12 - (size_of(cap)[0] + GAP if cap else 0)
        columns = -(-len(hud.powers) // 2)
        buttons = bool(hud.powers) and row(hud.cells(hud.powers, free, 28, columns), cap, gap=GAP)
        gauges = [_gauge(chip) for chip in hud.charge_notes]
        return node("hud_panel", gauges, buttons, width=width, padding=(6, 4), gap=1)

    def _ending(self, hud: Hud, width: int) -> Node:
        """The main button is last, in the window's corner."""
        *others, main = hud.ending or [gap(0, 0)]
        if width == SIDEBAR:
            return hud.cells(hud.ending, width, 36)
        last = bool(hud.ending) and hud.cells([main], width, 44 if room()[1] >= TALL else 36)
        return column(bool(others) and hud.cells(others, width, BUTTON), last, gap=GAP)


def _gauge(chip: Node) -> Node:
    """A counter's chip without its frame, and with a bar that fills the line."""
    items = [
        sized(one, width=None, grow=1, height=10) if one.prefab == "progress_bar" else one
        for one in chip.children
    ]
    return row(*chip.parts, items, gap=5, height=20, padding=(2, 0))


def _bands(view: View) -> tuple[int, int]:
    """The heights above and below a board that has a rail."""
    width = room()[0]
    top = plate_height(plate_widths(len(view.players), width - 2 * EDGE)[1]) + 4
    return top, CARD + EDGE + 3 + (20 if width - RAIL >= ONE_LINE else 36)


def _sidebar_is_better(view: View) -> bool:
    (width, height), board = room(), view.board
    with_rail = min((width - RAIL - 3 * EDGE) / board.width, (height - sum(_bands(view))) / board.height)
    with_sidebar = min((width - SIDEBAR - 3 * EDGE) / board.width, (height - 2 * EDGE) / board.height)
    return height >= TALL and with_sidebar > with_rail
