"""The part of every battle that opens a card's numbers, a tile's explanation and the panel about a side."""

from typing import Any

import esper

from components import Command, Entity, Tile, View
from components.pinning import Pin
from components.screen import Floating
from systems.frontend.commanders import walk_to
from systems.frontend.handlers.controls import control_for
from systems.frontend.handlers.orders import selected
from systems.frontend.interface.floating import overlap
from systems.frontend.interface.nodes import Node, node
from systems.frontend.planning.pointing import plan_in_hand
from systems.queries.board import is_unit
from systems.queries.words import phrase
from trench_ecs.screens.battle.details import panel_rects
from trench_ecs.screens.battle.explanation import Explanation, fog_note, number_table
from trench_ecs.screens.battle.parts import AddOn
from trench_ecs.screens.battle.pinning import follow_pointer, pinned, subject
from trench_ecs.screens.battle.side_panel import SidePanel
from trench_ecs.screens.battle.unit_facts import numbers_of

TIP_WIDTH = 290


class Explaining(AddOn[Any]):
    def __init__(self) -> None:
        self._pin = Pin()
        self._pinned_for: tuple[object, ...] = ()

    def opened(self) -> None:
        with self.battle.world:
            esper.create_entity(self._pin)

    def tick(self, dt: float) -> None:
        """A command, or another selection, takes the pin out."""
        if (now := (self.battle.situation.view, self.battle.selection.unit)) != self._pinned_for:
            self._pinned_for, self._pin.tile, self._pin.seconds = now, None, 0
        follow_pointer(self._pin, self.battle.view, dt)

    def watched(self) -> tuple[object, ...]:
        """While the pointer is on the pinned tile, the card is the same with the pin as without."""
        return (self._pin.tile in self.battle.view.occupants and self._pin.tile,)

    def overlays(self) -> list[Node]:
        """The parts of the number that is pointed at."""
        action, view = self.battle.focus.control, self.battle.view
        found = control_for(action) if action and action.name == "number" else None
        piece = self._subject()[0] if found else None
        if not (found and piece and (number := numbers_of(view, piece).get(action.value))):
            return [node("centred")]
        card = tuple(rect for rect in panel_rects() if overlap(rect, found.rect))
        place = Floating(found.rect, clear_of=card)
        lines = [*number_table(view, piece, number), fog_note(view, piece)]
        return [
            node(
                "centred",
                node("tooltip", place, lines, width=TIP_WIDTH, align="stretch", gap=1),
            )
        ]

    def on_explain(self) -> None:
        battle, view = self.battle, self.battle.view
        piece, tile = self._subject()
        if tile is None:
            battle.refuse(phrase("refusal.nothing_to_explain"))
            return
        if battle.selection.cursor and not battle.focus.control:
            piece = view.occupants.get(tile)
        orders, self._pin.tile = self._orders(), battle.selection.cursor or self._pin.tile
        battle.push(Explanation(battle, view, tile, piece, orders))

    def on_number(self, name: object) -> None:
        self.on_explain()

    on_rule, on_ground = on_number, on_explain

    def on_walk(self, point: tuple[float, float]) -> None:
        """A right click on a unit asks about it, and one on the ground sends the commander there."""
        there = self.battle.view.occupants.get(self.battle.selection.cursor)
        if there and is_unit(there):
            self.on_explain()
        else:
            walk_to(*point)

    def on_about_side(self, seat: int) -> None:
        self.battle.push(SidePanel(self.battle, self.battle.source.players, seat))

    def on_about(self, subject: object) -> None:
        """A click on any part of a side's plate is a click on the plate."""
        match subject:
            case (str(part), int(seat)) if part != "medal":
                self.on_about_side(seat)

    def on_sides(self) -> None:
        """It begins with the other side that is pointed at, or else with the one after the viewer's."""
        battle = self.battle
        piece = battle.view.occupants.get(battle.selection.cursor)
        own = battle.source.viewer if battle.layout.seat is None else battle.layout.seat
        self.on_about_side(
            piece.player if piece and piece.player != own else (own + 1) % len(battle.view.players)
        )

    def _subject(self) -> tuple[Entity | None, Tile | None]:
        battle = self.battle
        acting = battle.view.entities.get(battle.situation.acting or -1) if battle.barred else None
        return subject(battle.view, battle.selection.cursor, selected() or acting)

    def _orders(self) -> list[tuple[View, Command]]:
        """What a click would do, though the pointer may have left the board for the card."""
        selection = self.battle.selection
        cursor, selection.cursor = selection.cursor, selection.cursor or pinned()
        plan = plan_in_hand() if self.battle.source.takes_commands else None
        selection.cursor = cursor
        return [(step.view, step.preview.command) for step in reversed(plan.steps)] if plan else []
