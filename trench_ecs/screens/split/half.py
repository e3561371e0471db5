"""The layout of one player's half of a split screen."""

import math
from collections.abc import Sequence
from dataclasses import replace

from components import Command, Event, Phrase, View
from components.inputs import Action
from components.theme import KeySet
from systems.frontend.commanders import follow, place_of
from systems.frontend.interface.fitting import room, scroll
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import button, column, row, space
from systems.queries.turns import is_open
from trench_ecs.screens.battle import rails
from trench_ecs.screens.battle.battle import Battle
from trench_ecs.screens.battle.compact import GAP, fitted, flowed, share, sized
from trench_ecs.screens.battle.hud import BUTTON, CARD, EDGE, LEAST_CARD, SCROLL_BAR, Hud, board_view
from trench_ecs.screens.battle.parts import Layout
from trench_ecs.screens.battle.top_bar import plate_height, side_plate, turn_plate
from trench_ecs.screens.screen import Screen

WIDE, RAIL, TOOLS = 560, 170, 72
"""Widths. A half that is less than wide has its tools beside the board, and its buttons in one line."""
OFFERS = 40
KEY_SETS: tuple[KeySet, KeySet] = "left_keys", "right_keys"
NEAR = 0.25
"""In tiles: the other commander runs to where its own half has it, unless it is this close."""


class HalfLayout(Layout[Battle]):
    _hud: Hud | None = None
    seat: int
    _has_rail, _page = False, 0

    def __init__(self, window: Screen, seat: int) -> None:
        self.window, self.seat = window, seat
        self.key_set, self.span = KEY_SETS[seat], (seat / 2, (seat + 1) / 2)
        self._refusal: Phrase | None = None
        self._refusal_seconds = 0.0

    def build(self, view: View, shown: View) -> Node:
        battle = self.battle
        self.board_width = width = room()[0] - 2 * EDGE
        self._hud = hud = Hud(battle, view, shown)
        wide = width >= WIDE
        middle = 200 if wide else 132
        plate = side_plate(
            hud.shown, battle.source.players, self.seat, battle.resources, width - middle - GAP
        )
        # The turn is shown towards the middle of the window, and the player towards its edge.
        plates = [plate, turn_plate(hud.shown, middle, plate_height(width - middle - GAP))]
        # The rail stays once it is there, so that the board does.
        boxes = hud.notes([])
        self._has_rail |= bool(boxes)
        rail = self._has_rail and row(
            scroll("notes", boxes, gap=GAP, width=RAIL - SCROLL_BAR), align="stretch"
        )
        if wide:
            tools, beside = hud.tool_grid(width, 1), rail and sized(rail, width=RAIL)
        elif rail:
            tools, beside = None, column(hud.tool_grid(RAIL, 2), sized(rail, grow=1), gap=GAP, width=RAIL)
        else:
            tools, beside = None, hud.tool_grid(TOOLS, -(-len(hud.tools) // 2))
        panels = column(
            row(plates[::-1] if self.seat else plates, gap=GAP),
            tools,
            hud.strips,
            row(board_view(), beside, align="stretch", grow=1, gap=GAP),
            self._notes(hud, width),
            hud.guide(width, 36, self._refusal),
            self._middle(hud, width, wide),
            self._buttons(hud, width, wide),
            gap=2,
            padding=(EDGE, EDGE),
        )
        speech = node("centred", hud.speech(width), justify="end", padding=(EDGE, EDGE + BUTTON + 2))
        return node("centred", panels, speech, flow="stack", align="stretch")

    def presses(self, action: Action) -> bool:
        return self._hud is not None and self._hud.presses(action)

    def place_banner(self, banner: Node | None) -> Node:
        return node("centred", banner, justify="start", padding=(0, EDGE))

    def on_more_notes(self) -> None:
        self._page += 1

    def _notes(self, hud: Hud, width: int) -> Node:
        """One line of counters and synergies. A button shows those that have no room in it."""
        items = [rails.bare(chip, width) for chip in hud.side_notes]
        items += rails.synergy_lines(hud.shown, self.seat, named=False)
        items += (rails.bare(chip, width) for chip in hud.charge_notes)
        items += filter(None, [rails.odds_line(hud.view) if hud.shops else None])
        if len(lines := flowed(items, width - 20, 8)) > 1:
            lines = flowed(items, width - 56, 8)
        more = len(lines) > 1 and fitted(button("more_notes"), 28, 22)
        line = bool(lines) and node("hud_line", lines[self._page % len(lines)], gap=8, height=22)
        return row(line, space(), more, height=22, gap=0)

    def _middle(self, hud: Hud, width: int, wide: bool) -> Node:
        """The shop and the card, or else the log or the doctrines. It is always as high."""
        has_row = is_open(hud.view) and hud.view.ruleset.shop is not None
        height = CARD + (OFFERS + 2) * has_row + (BUTTON + 2) * wide
        count = max(5, len(hud.offers))
        if self.battle.log_open:
            return hud.log(width, height)
        if hud.picks_doctrine:
            return column(hud.doctrine_grid(width, height, len(hud.doctrines)), height=height)
        if hud.in_buy_phase:
            items = [hud.offer_grid(width, CARD if share(width, count) >= 108 else OFFERS + 8, count)]
        else:
            beside = wide and hud.action_grid(width - LEAST_CARD - GAP, CARD)
            card = row(hud.card(LEAST_CARD if wide else width), beside, gap=GAP)
            items = [hud.offer_grid(width, OFFERS, count), card] if hud.shops and has_row else [card]
        if wide:
            buying = hud.cells(hud.buying if hud.shops else [], width, BUTTON, max(4, len(hud.buying)))
            items.insert(1 if hud.in_buy_phase else -1, sized(buying, height=BUTTON))
        return column(items, gap=2, height=height, justify="end")

    def _buttons(self, hud: Hud, width: int, wide: bool) -> Node:
        """The last line. In a narrow half it also has the buttons of the shop and of the unit, as icons."""
        ending = 2 * width // 5 if wide else 50 * len(hud.ending) + 10
        others = hud.powers if wide else [*hud.buying, *hud.actions, *hud.powers]
        cells = hud.cells(others, width - ending - GAP, BUTTON, max(2, len(others)))
        return row(cells, space(), hud.cells(hud.ending, ending, BUTTON), gap=0, height=BUTTON)

    def guide(self, usual: Phrase) -> Phrase:
        return replace(usual, key="split.waiting") if usual.key == "guide.waiting" else usual

    def headline(self, banner: Node | None) -> Node | None:
        """No banner interrupts the one who is studying the board."""
        return banner if self.battle.source.commanding else None

    def watched(self) -> tuple[object, ...]:
        return (self._refusal,)

    def shows_refusal(self, reason: Phrase) -> bool:
        self._refusal, self._refusal_seconds = reason, self.battle.resources.theme.pace.notice / 1000
        self.battle.cues.sounds.append("refusal")
        return True

    def intercepts(self, command: Command) -> bool:
        return (barred := self.battle.barred) is not None and self.shows_refusal(barred)

    def played(self, events: Sequence[Event]) -> None:
        self._refusal = None

    def tick(self, dt: float) -> None:
        pass_on_sounds(self.battle, self.battle.peers[0])
        self._refusal_seconds -= dt
        if self._refusal_seconds <= 0:
            self._refusal = None
        other = 1 - self.seat
        with self.battle.peers[other].world:
            there = place_of(other)
        if math.dist(place_of(other), there) > NEAR:
            follow(other, *there)


def pass_on_sounds(source: Screen, heard: Screen) -> None:
    sounds, source.cues.sounds = source.cues.sounds, []
    heard.cues.sounds += sounds
