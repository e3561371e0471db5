"""Choosing each seat's commander, in a ruleset in which commanders take part."""

from components import Catalog, Commanded, Commander, Owner, View
from components.inputs import Action
from components.screen import Control, Image
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import chooser, row, stepped
from systems.frontend.resources import Resources
from systems.queries.words import joined, name_of
from trench_ecs.content.rules import active_commanders
from trench_ecs.screens.menus.rulebook import commander_words


class CommanderChoice:
    def __init__(self) -> None:
        self._by_seat: dict[int, str] = {}

    def chosen(self, catalog: Catalog, seats: int) -> tuple[str | None, ...]:
        """What was chosen, unless a reload has taken it away."""
        ids = (self._by_seat.get(seat, "") for seat in range(seats))
        return tuple(id if catalog.find(Commander, id) else None for id in ids)

    def step(self, catalog: Catalog, opening: View, seat: int, step: int) -> None:
        """Only those who bring something are on offer."""
        ids = active_commanders(catalog)
        self._by_seat[seat] = stepped(ids, opening.players[seat][Commanded].commander, step)

    def widgets(self, resources: Resources, opening: View, seat: int) -> Node | None:
        """The tooltip of the portrait and of the name tells what the commander brings."""
        if (led := opening.players[seat].get(Commanded)) is None:
            return None
        leader = resources.catalog.get(Commander, led.commander)
        lines = commander_words(leader, opening.rules) or [name_of(leader)]
        about = Control(Action("about", seat), tooltip=joined("lines", lines))
        face = node("portrait", Image(leader.portrait), Owner(seat), width=36, height=36)
        on_name = Control(Action("about", ("name", seat)), tooltip=about.tooltip)
        choice = chooser("commander", name_of(leader), seat, on_name, grow=1)
        return row(row(about, face), choice, gap=6, width=320)
