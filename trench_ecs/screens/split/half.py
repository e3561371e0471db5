"""The layout of one player's half of a split screen."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from components import Command, Event, Phrase, View
from components.screen import BoardView
from components.theme import KeySet
from systems.frontend.commanders import follow, place_of
from systems.frontend.interface.nodes import Node, node
from trench_ecs.screens.battle.battle import Battle
from trench_ecs.screens.battle.parts import Layout
from trench_ecs.screens.screen import Screen
from trench_ecs.screens.split.panels import header, narrow_tray, notes_bar, tool_bar

KEY_SETS: tuple[KeySet, KeySet] = "left_keys", "right_keys"
NEAR = 0.25
"""In tiles: the other commander runs to where its own half has it, unless it is this close."""


class HalfLayout(Layout[Battle]):
    seat: int
    speech_width = 600

    def __init__(self, window: Screen, seat: int) -> None:
        self.window, self.seat = window, seat
        self.key_set, self.span = KEY_SETS[seat], (seat / 2, (seat + 1) / 2)
        self._refusal: Phrase | None = None
        self._refusal_seconds = 0.0

    def build(self, view: View, shown: View) -> Node:
        battle, resources, barred = self.battle, self.battle.resources, self.battle.barred
        extras: list[Node] = reduce(lambda nodes, part: part.tools(part.notes(nodes)), battle.add_ons, [])
        beside, width = ([battle.log.build(resources)], 230) if battle.log_open else (extras, 160)
        rail = bool(beside) and node("column", beside, width=width, padding=(4, 4))
        return node(
            "whole_screen",
            header(shown, battle.source.players, self.seat, resources),
            tool_bar(battle.source.why_not, shown, self.seat, barred),
            node("row", node("space", BoardView()), rail, align="stretch", grow=1, gap=0),
            notes_bar(shown, self.seat),
            battle.tray(lambda: narrow_tray(view, battle.guide(), self._refusal, barred, resources)),
        )

    def guide(self, usual: Phrase) -> Phrase:
        return replace(usual, key="split.waiting") if usual.key == "guide.waiting" else usual

    def headline(self, banner: Node | None) -> Node | None:
        """No banner interrupts the one who is studying the board."""
        return node("column", banner, padding=(0, 40)) if banner and self.battle.source.commanding else None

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
