"""The sandbox: an add-on with which any unit can be put down for either side."""

from components import Headquarters, Owner, Prefab, Tile
from components.inputs import Action
from systems.frontend.interface.fitting import room
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import Pages, button, chooser, column, line, row, text
from systems.queries.board import can_be_put, is_vacant
from systems.queries.refusals import about_unit
from systems.queries.words import name_of, phrase, team_name
from trench_ecs.engine.editing import with_unit, without_unit
from trench_ecs.mods.loading import load_catalog
from trench_ecs.screens.battle.battle import Battle
from trench_ecs.screens.battle.local_source import LocalSource
from trench_ecs.screens.battle.parts import AddOn
from trench_ecs.screens.battle.tray import tray

MOST_CARDS, CARD, CHOICES = 7, 136, 230


class SandboxTools(AddOn[Battle]):
    def opened(self) -> None:
        self._source = self.battle.part(LocalSource)
        self.battle.selection.free = True
        self._pages, self._side = Pages(MOST_CARDS), 0
        self._chosen = self._units()[0].id

    def tools(self, buttons: list[Node]) -> list[Node]:
        return [button("try" if self.battle.selection.free else "place"), *buttons]

    def tray(self) -> Node | None:
        if not self.battle.selection.free:
            return None
        self._pages.size = max(1, min(MOST_CARDS, (room()[0] - CHOICES - 40) // (CARD + 4)))
        cards = [self._card(unit) for unit in self._pages.of(self._units())]
        choices = column(
            chooser("side", team_name(self._side)),
            self._pages.chooser(),
            width=CHOICES,
            justify="centre",
            gap=4,
        )
        return tray(phrase("guide.sandbox"), row(cards, align="stretch", grow=1, gap=4), choices)

    def on_place(self) -> None:
        self.battle.selection.free = not self.battle.selection.free

    def on_choose(self, unit: str) -> None:
        self._chosen = unit

    def on_side(self, step: int = 1) -> None:
        self._side = (self._side + step) % len(self._source.players)

    def on_page(self, step: int) -> None:
        self._pages.turn(step)

    def on_tile(self, tile: Tile) -> None:
        there, prefab = (
            self.battle.view.occupants.get(tile),
            self.battle.resources.catalog.find(Prefab, self._chosen),
        )
        truth = self._source.match.snapshot
        if there and Headquarters in there:
            self.battle.refuse(phrase("refusal.occupied"))
        elif there:
            self._source.edit(without_unit(truth, there))
        elif prefab and prefab.kind == "unit":
            placed = with_unit(truth, self.battle.resources.catalog, prefab.id, self._side, tile)
            unit = placed.entities[min(placed.entities.keys() - truth.entities.keys())]
            if can_be_put(placed, unit, tile) and is_vacant(truth, unit, tile):
                self._source.edit(placed)
            else:
                self.battle.refuse(about_unit(placed, unit, "refusal.does_not_fit"))

    def _units(self) -> list[Prefab]:
        """The units of mods come first, then those of this ruleset."""
        shipped, roster = load_catalog().definitions, self.battle.view.rules.rosters[0]
        return sorted(
            self.battle.resources.catalog.prefabs("unit"),
            key=lambda unit: (unit.id in shipped, unit.id not in roster),
        )

    def _card(self, unit: Prefab) -> Node:
        return line(
            Action("choose", unit.id),
            node(
                "portrait",
                self.battle.resources.portrait(unit.id, self._side),
                Owner(self._side),
                width=52,
                height=52,
            ),
            text("small", name_of(unit)),
            chosen=unit.id == self._chosen,
            flow="column",
            height=None,
            width=CARD,
            justify="centre",
            gap=0,
        )
